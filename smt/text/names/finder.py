"""Chooses among the names that a text may hold, and joins those that make one name or address."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from smt.text.names.addresses import join_addresses
from smt.text.names.evidence import CERTAIN, POSSIBLE, Candidate, Run
from smt.text.names.foreign import MAX_LENGTH, ForeignNames
from smt.text.names.lexicon import Lexicon
from smt.text.names.people import ChineseNames
from smt.text.names.places import PlaceNames
from smt.text.names.titles import with_title
from smt.text.normalise import HAN, HAN_RUN
from smt.text.patterns import regex
from smt.text.pinyin import Pinyin
from smt.text.segment import Segmenter
from smt.text.tokens import Slot, Span, without_overlaps

_DOTTED = regex(f"(?<![{HAN}])[{HAN}]+(?:·(?:[A-Z]\\.?·?)?[{HAN}]+)+")
_DOTTED_PIECE = regex("[A-Z]|[^·.A-Z]+")


class NameFinder:
    def __init__(self, folder: Path, segmenter: Segmenter, pinyin: Pinyin) -> None:
        self._lexicon = lexicon = Lexicon(folder)
        self._segmenter = segmenter
        self._chinese = ChineseNames(lexicon, pinyin)
        self._foreign = ForeignNames(lexicon, pinyin)
        self._places = PlaceNames(lexicon, pinyin)

    def find(self, text: str) -> list[Span]:
        """The names in normalised `text`, in order and not overlapping."""
        spans = list(self._dotted(text)) if "·" in text else []
        for match in HAN_RUN.finditer(text):
            run = Run(match[0], self._segmenter)
            candidates = (*self._chinese.candidates(run), *self._foreign.candidates(run), *self._places.candidates(run))
            spans += [candidate.span(match.start()) for candidate in _best_first(candidates)]
        return join_addresses(text, without_overlaps(spans), self._places) if spans else []

    def _dotted(self, text: str) -> Iterator[Span]:
        """Names such as 约翰·史密斯. Chinese between two dots is a middle name, or the words between two names."""
        for match in _DOTTED.finditer(text):
            first, *rest = _DOTTED_PIECE.finditer(text, *match.span())
            middle: list[re.Match[str]] = []
            for piece in rest:
                if piece is not rest[-1] and (piece[0].isascii() or self._foreign.sounds_foreign(piece[0])):
                    middle.append(piece)
                    continue
                if name := self._dotted_name(first, middle, piece):
                    yield name
                first, middle = piece, []

    def _dotted_name(self, before: re.Match[str], middle: list[re.Match[str]], after: re.Match[str]) -> Span | None:
        left, right = Run(before[0], self._segmenter), Run(after[0], self._segmenter)
        size = len(left.text)
        starts = range(max(0, size - MAX_LENGTH), size)
        ends = range(1, min(MAX_LENGTH, len(right.text)) + 1)
        first = max((self._foreign.part(left, start, size) for start in starts), key=_margin)
        last = max(
            (self._foreign.part(right, 0, end) for end in ends if right.is_edge(end) or end == ends[-1]), key=_margin
        )
        if (margin := first.margin + last.margin) < POSSIBLE:
            return None
        parts = [first, *(self._middle(piece[0]) for piece in middle), last]
        english = " ".join(part.english for part in parts)
        doubt = " ".join(part.doubt for part in parts if part.doubt)
        if famous := self._lexicon.get(before.string[before.start() + first.start : after.start() + last.end]):
            english, doubt, margin = famous.english, "", max(margin, CERTAIN)
        name = with_title(replace(last, english=english, margin=margin, doubt=doubt), right)
        return replace(name.span(after.start()), start=before.start() + first.start)

    def _middle(self, part: str) -> Candidate:
        if part.isascii():
            return Candidate(0, 1, Slot.PERSON, f"{part}.", CERTAIN)
        return self._foreign.part(Run(part, self._segmenter), 0, len(part))


def _margin(candidate: Candidate) -> float:
    return candidate.margin


def _best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted((each for each in candidates if each.margin >= POSSIBLE), key=_margin, reverse=True)

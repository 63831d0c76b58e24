"""From a user's text to the sentences that the decoder translates."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from smt.text.marks import ENGLISH_MARKS, MARK, MARK_CHARACTERS, usual_form
from smt.text.names.finder import NameFinder
from smt.text.normalise import HAN, Normalised, has_chinese, normalise
from smt.text.numbers import find_quantities
from smt.text.personal import Personal
from smt.text.pinyin import Pinyin
from smt.text.segment import Segmenter
from smt.text.tokens import Sentence, Slot, Span, Token, without_overlaps
from smt.text.verbatim import add_verbatim
from smt.text.wording import MAINLAND_WORDS, MIXED_WORD, MIXED_WORDS

MAX_SENTENCE_WORDS = 60
_PIECE = re.compile(
    rf"(?P<mixed>{MIXED_WORD})|(?P<chinese>(?:(?!卡拉[Oo][Kk])[{HAN}])+)|(?P<mark>{MARK})"
    rf"|\d+(?:[.,:]\d+)+|[^\s{HAN}{re.escape(MARK_CHARACTERS)}]+"
)


class Preparer:
    def __init__(self, folder: Path) -> None:
        """`folder` is a pack's `text` folder, as `smt.train` writes it."""
        self.segmenter = Segmenter(json.loads((folder / "words.json").read_bytes()))
        self._pinyin = Pinyin(folder)
        self._names = NameFinder(folder, self.segmenter, self._pinyin)

    def spans(self, text: Normalised) -> list[Span]:
        """All that is known by rule, in order. Certain spans overlap nothing."""
        exact = add_verbatim(text, find_quantities(text.text, self.segmenter))
        # A name may hold a whole number (五道口, 望江路88号), but may not take a part of one.
        inner = {at for span in exact if span.certain for at in range(span.start + 1, span.end)}
        names = [name for name in self._names.find(text.text) if name.start not in inner and name.end not in inner]
        return without_overlaps(sorted(names + exact, key=lambda span: not span.certain))

    def tokens(self, text: Normalised, slots: Sequence[Span]) -> list[Token]:
        """The words of `text`, with each of `slots` (in order, not overlapping) as one token."""
        tokens: list[Token] = []
        position = 0
        for span in slots:
            tokens += self._words(text, position, span.start)
            tokens.append(Token(span.slot.value, *text.locate(span.start, span.end), span))
            position = span.end
        return tokens + self._words(text, position, len(text.text))

    def sentences(self, original: str, personal: Personal | None = None) -> list[Sentence]:
        """One line of a user's text, ready to be translated."""
        text = normalise(original)
        sentences: list[Sentence] = []
        pending: list[Token] = []
        tokens = self.tokens(text, [span for span in self.spans(text) if span.certain])
        for token in tokens:
            pending.append(token)
            if token.word in "。?!" or len(pending) == MAX_SENTENCE_WORDS or token is tokens[-1]:
                sentences.append(Sentence(tuple(pending), question=token.word == "?"))
                pending = []
        return sentences

    def spell(self, word: str) -> Span:
        """The last resort for a word or mark that the grammar has no rule for. The offsets are not used."""
        english, doubt = ENGLISH_MARKS.get(word) or MIXED_WORDS.get(word) or word, ""
        if has_chinese(english):
            english = self._pinyin.spell(word)
            written = "written by its sound" if self._pinyin.can_read(word) else "has no known reading, and is given"
            doubt = f"{word} is not in the dictionary. It {written} as “{english}”."
        return Span(0, len(word), Slot.TERM, english, doubt=doubt)

    def _words(self, text: Normalised, start: int, end: int) -> list[Token]:
        tokens = []
        offsets = text.offsets
        for piece in _PIECE.finditer(text.text, start, end):
            if piece["chinese"]:
                position = piece.start()
                for word in self.segmenter.cut(piece[0]):
                    first, position = offsets[position], position + len(word)
                    tokens.append(Token(MAINLAND_WORDS.get(word, word), first, offsets[position - 1] + 1))
            else:
                word = usual_form(piece[0]) if piece["mark"] else piece[0].upper() if piece["mixed"] else piece[0]
                tokens.append(Token(word, *text.locate(*piece.span())))
        return tokens

"""From a user's text to the sentences that the decoder translates."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from smt.text.address import set_off_addresses
from smt.text.marks import ENGLISH_MARKS, MARK, MARK_CHARACTERS, usual_form
from smt.text.names.finder import NameFinder
from smt.text.names.people import inside_a_part
from smt.text.normalise import HAN, HAN_RUN, Normalised, has_chinese, normalise
from smt.text.numbers import find_quantities
from smt.text.particles import spell_particles
from smt.text.patterns import regex
from smt.text.personal import Personal
from smt.text.pinyin import Pinyin
from smt.text.punctuate import punctuate
from smt.text.punctuation_model import PunctuationModel
from smt.text.segment import Segmenter
from smt.text.speech import drop_disfluencies, meaningful_spaces
from smt.text.splitting import MAX_WORDS, pair_up, split_at_enclosures, split_long, split_sentences
from smt.text.tokens import Offer, Sentence, Slot, Span, Token, without_overlaps
from smt.text.verbatim import add_verbatim, as_typed
from smt.text.word_counts import WordCounts
from smt.text.wording import MAINLAND_WORDS, MIXED_WORD, MIXED_WORDS, WORD_BREAK

_PIECE = regex(
    rf"(?P<mixed>{MIXED_WORD})|(?P<chinese>(?:(?!卡拉[Oo][Kk])[{HAN}])+)|(?P<mark>{MARK})"
    rf"|\d+(?:[.,:]\d+)+|[^\s{HAN}{re.escape(MARK_CHARACTERS)}]+"
)


class Preparer:
    def __init__(self, folder: Path) -> None:
        """`folder` is a pack's `text` folder, as `smt.train` writes it."""
        self.segmenter = Segmenter(WordCounts(folder))
        self._folder = folder
        self._pinyin = Pinyin(folder)
        self._names = NameFinder(folder, self.segmenter, self._pinyin)

    @cached_property
    def _punctuation(self) -> PunctuationModel:
        # Loaded late, because it is trained on what `spans` and `tokens` give.
        return PunctuationModel(self._folder)

    def spans(self, text: Normalised) -> list[Span]:
        """All that is known by rule, in order, none overlapping another."""
        return self._with_names(text, self._exact_spans(text))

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
        spans = self._all_spans(text, personal)
        offered = {text.locate(span.start, span.end): span for span in spans if not span.certain}
        tokens = self._tokens_for_search(text, spans)
        if personal and tokens and (english := personal.sentence(text.text)) is not None:
            return [Sentence(tuple(tokens), english=english)]

        unbroken = {at for start, end in offered for at in range(start + 1, end)}
        tokens = spell_particles(drop_disfluencies(tokens))
        tokens = punctuate(tokens, self._punctuation, meaningful_spaces(original), unbroken)
        tokens, closers = pair_up(set_off_addresses(tokens, unbroken), original)
        offer_from = {start: (end, span) for (start, end), span in offered.items()}
        sentences = []
        for whole in split_sentences(tokens, closers):
            if personal and (english := _correction(personal, original, tokens, whole)) is not None:
                if whole.stop < len(tokens) and english[-1].isalnum():  # or the next sentence would run into it
                    english += ENGLISH_MARKS.get(tokens[whole[-1]].word, "")
                sentences.append(Sentence(tuple(tokens[whole.start : whole.stop]), english=english))
                continue
            stretches = split_at_enclosures(tokens, whole)
            for part in (part for each in stretches for part in split_long(tokens, each, closers, self._punctuation)):
                own = tuple(tokens[part.start : part.stop])
                sentence = Sentence(own, tuple(_offers(own, offer_from)), _asks(own), part.start > whole.start)
                if len(own) < len(finer := tuple(self._cut_finer(own))) <= MAX_WORDS:
                    recut = replace(sentence, tokens=finer, offers=tuple(_offers(finer, offer_from)))
                    sentence = replace(sentence, recut=recut)
                sentences.append(sentence)
        return sentences

    def spell(self, word: str) -> Span:
        """The last resort for a word or mark that the grammar has no rule for. The offsets are not used."""
        english, doubt = ENGLISH_MARKS.get(word) or MIXED_WORDS.get(word) or word, ""
        if has_chinese(english):
            english = self._pinyin.spell(word)
            if self._pinyin.can_read(word):
                doubt = f"{word} is not in the dictionary. It is written by its sound, as “{english}”."
            else:
                doubt = f"{word} has no known meaning or reading. It is written as “{english}”."
        return Span(0, len(word), Slot.TERM, english, doubt=doubt)

    def _exact_spans(self, text: Normalised) -> list[Span]:
        return add_verbatim(text, find_quantities(text.text, self.segmenter))

    def _with_names(self, text: Normalised, exact: list[Span]) -> list[Span]:
        # A name may hold a whole number (五道口, 望江路88号), but may not take a part of one.
        inner = _inner_positions(exact)
        names = [name for name in self._names.find(text.text) if name.start not in inner and name.end not in inner]
        return without_overlaps(sorted(names + exact, key=lambda span: not span.certain))

    def _all_spans(self, text: Normalised, personal: Personal | None) -> list[Span]:
        """The user's terms, then what rules find, then whatever is still neither Chinese nor a mark."""
        exact = self._exact_spans(text)
        spans = self._with_names(text, exact)
        if personal:
            edges = self._word_edges(text.text, spans) - _inner_positions(exact)
            spans = without_overlaps(personal.terms(text.text, edges) + spans)
        certain = [span for span in spans if span.certain]
        cuts = [0, *(edge for span in certain for edge in (span.start, span.end)), len(text.text)]
        others = [
            as_typed(text, *piece.span())
            for start, end in zip(cuts[::2], cuts[1::2], strict=True)
            for piece in _PIECE.finditer(text.text, start, end)
            if piece.lastgroup is None
        ]
        return without_overlaps(others + spans)

    def _word_edges(self, text: str, spans: Sequence[Span]) -> set[int]:
        """The parts of a person's name are words, whatever the segmenter makes of them: 张总|是, and never 王伟|明."""
        edges = {edge for piece in _PIECE.finditer(text) for edge in piece.span()}
        for run in HAN_RUN.finditer(text):
            edges.update(accumulate(map(len, self._cut(run[0])), initial=run.start()))
        for name in (span for span in spans if span.certain and span.slot is Slot.PERSON):
            edges.difference_update(inside_a_part(text, name))
            edges.update((name.start, name.end))
        return edges

    def _tokens_for_search(self, text: Normalised, spans: Sequence[Span]) -> list[Token]:
        """Certain spans are slots. The others stay words, cut so that an offer can stand for whole ones."""
        tokens: list[Token] = []
        for token in self.tokens(text, spans):
            if token.filling is None or token.filling.certain:
                tokens.append(token)
            else:
                tokens += self._words(text, token.filling.start, token.filling.end)
        return tokens

    def _cut(self, run: str) -> list[str]:
        return [word for part in WORD_BREAK.split(run) for word in self.segmenter.cut(part)]

    def _cut_finer(self, tokens: Iterable[Token]) -> Iterator[Token]:
        for token in tokens:
            parts = self.segmenter.accidental_parts(token.word)
            if parts and token.end - token.start >= len(token.word):
                yield Token(parts[0], token.start, token.start + len(parts[0]))
                yield Token(parts[1], token.end - len(parts[1]), token.end)
            else:
                yield token

    def _words(self, text: Normalised, start: int, end: int) -> list[Token]:
        tokens = []
        offsets = text.offsets
        for piece in _PIECE.finditer(text.text, start, end):
            if piece["chinese"]:
                position = piece.start()
                for word in self._cut(piece[0]):
                    first, position = offsets[position], position + len(word)
                    tokens.append(Token(MAINLAND_WORDS.get(word, word), first, offsets[position - 1] + 1))
            else:
                word = usual_form(piece[0]) if piece["mark"] else piece[0].upper() if piece["mixed"] else piece[0]
                tokens.append(Token(word, *text.locate(*piece.span())))
        return tokens


def _inner_positions(spans: Iterable[Span]) -> set[int]:
    return {at for span in spans if span.certain for at in range(span.start + 1, span.end)}


def _correction(personal: Personal, original: str, tokens: Sequence[Token], sentence: range) -> str | None:
    """The user's English for a sentence, which they may have saved with or without its opening fillers."""
    after_last = tokens[sentence.start - 1].end if sentence.start else 0
    for start in dict.fromkeys((after_last, tokens[sentence.start].start)):
        if (english := personal.sentence(normalise(original[start : tokens[sentence[-1]].end]).text)) is not None:
            return english
    return None


def _offers(tokens: Sequence[Token], offer_from: Mapping[int, tuple[int, Span]]) -> Iterator[Offer]:
    """`offer_from` gives each uncertain span and its end by its start, in the user's own text."""
    ending_at = {token.end: index for index, token in enumerate(tokens, 1) if token.start < token.end}
    for first, token in enumerate(tokens):
        if token.start < token.end and token.start in offer_from:
            end, span = offer_from[token.start]
            if end in ending_at:
                yield Offer(first, ending_at[end], span)


def _asks(tokens: Sequence[Token]) -> bool:
    last = next((token.word for token in reversed(tokens) if token.word not in '"’)]…~'), "")
    return last == "?"

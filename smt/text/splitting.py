"""Splits a line's tokens into sentences, and a sentence that is too long to search into parts."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from smt.text.marks import ENGLISH_MARKS, SENTENCE_ENDS
from smt.text.patterns import regex
from smt.text.punctuation_model import PunctuationModel
from smt.text.tokens import Slot, Span, Token
from smt.text.verbatim import is_decoration

MAX_WORDS = 40
_MIN_WORDS = 8
_OPENING_QUOTES = "“‘「『《〈〝｢﹁﹃︽"
_STRAIGHT_QUOTES = "\"'＂＇"
_CLOSERS = {")": "(", "]": "[", '"': '"'}
_AFTER_TITLE = frozenset("是的这里中很和与,、")
_MARK_SCORES = {"。": 12.0, "?": 12.0, "!": 12.0, ";": 10.0, ":": 7.0, ",": 7.0, "…": 7.0, "—": 5.0, "、": 3.0}
_ENCLOSED_PENALTY = 4.0
_TAG = regex(r"<(/?)(\w+)[^<>]*>")


def pair_up(tokens: Sequence[Token], original: str) -> tuple[list[Token], dict[int, int]]:
    """Finds the index that closes each quote or bracket. A quotation inside another gets single quotes.

    Marks around whole sentences become slots, which `split_at_enclosures` sets apart.
    """
    result = list(tokens)
    closers: dict[int, int] = {}
    open_at: dict[str, list[int]] = {opener: [] for opener in _CLOSERS.values()}
    for index, token in enumerate(tokens):
        opens = token.word in "(["
        if token.word == '"':
            typed, quotes = original[token.start], open_at['"']
            closes_last = bool(quotes) and original[tokens[quotes[-1]].start] == typed
            opens = typed in _OPENING_QUOTES or (typed in _STRAIGHT_QUOTES and not closes_last)
        if opens:
            open_at[token.word].append(index)
        elif token.word in _CLOSERS and (stack := open_at[_CLOSERS[token.word]]):
            opener = stack.pop()
            closers[opener] = index
            if token.word == '"' and stack:
                result[opener], result[index] = replace(tokens[opener], word="‘"), replace(token, word="’")
    for opener, closer in closers.items():
        if _holds_sentences(tokens, opener, closer):
            for index in (opener, closer):
                mark = Span(0, 1, Slot.TERM, result[index].word)
                result[index] = replace(result[index], word=Slot.TERM.value, filling=mark)
    return result, closers


def _holds_sentences(tokens: Sequence[Token], opener: int, closer: int) -> bool:
    """True of reported speech, and not of a title or an aside within a sentence."""
    opens_afresh = opener == 0 or tokens[opener - 1].word in '。?!:,"'
    return opens_afresh and tokens[closer - 1].word in SENTENCE_ENDS and not _goes_on(tokens, closer)


def _goes_on(tokens: Sequence[Token], closer: int) -> bool:
    return closer + 1 < len(tokens) and tokens[closer + 1].word in _AFTER_TITLE


def split_sentences(tokens: Sequence[Token], closers: dict[int, int]) -> Iterator[range]:
    """A list's bullet, or an emoji between sentences, stands alone, so that nothing is reordered around it."""
    openers = {closer: opener for opener, closer in closers.items()}
    start = index = 0
    while index < len(tokens):
        ends = tokens[index].word in SENTENCE_ENDS or (index == start and is_decoration(tokens[index]))
        if (
            index in closers
            and closers[index] - index < MAX_WORDS
            and _is_embedded(tokens, index, closers[index], start)
        ):
            index = closers[index]
        index += 1
        if ends:
            while index < len(tokens) and index - start < 2 * MAX_WORDS and _trails(tokens, index, openers):
                index += 1
        if ends or index == len(tokens):
            yield range(start, index)
            start = index


def _is_embedded(tokens: Sequence[Token], opener: int, closer: int, start: int) -> bool:
    """True of a title or an aside, whose own ? or ! does not end the sentence around it."""
    return _goes_on(tokens, closer) or (opener > start and tokens[opener - 1].word not in ":,")


def _trails(tokens: Sequence[Token], index: int, openers: dict[int, int]) -> bool:
    return index in openers or tokens[index].word in SENTENCE_ENDS or tokens[index].word in ")]…~"


def split_at_enclosures(tokens: Sequence[Token], sentence: range) -> Iterator[range]:
    """Paired tags, and the quotes around speech, are parts of their own, so that no word moves in or out."""
    cuts = {sentence.start, sentence.stop}
    opened: dict[str, int] = {}
    for index in sentence:
        filling = tokens[index].filling
        if filling and filling.slot is Slot.TERM and filling.english in ENGLISH_MARKS:
            cuts.update((index, index + 1))
        for closing, name in _TAG.findall(filling.english) if filling else ():
            if not closing:
                opened[name] = index
            elif (opener := opened.pop(name, index)) < index:
                cuts.update((opener, opener + 1, index, index + 1))
    return (range(start, stop) for start, stop in pairwise(sorted(cuts)))


def split_long(
    tokens: Sequence[Token], sentence: range, closers: dict[int, int], model: PunctuationModel
) -> Iterator[range]:
    """Parts of at most MAX_WORDS, each ending at the strongest pause within reach."""
    start = sentence.start
    if len(sentence) > MAX_WORDS:
        scores = dict(zip(sentence, _cut_scores(tokens, sentence, closers, model), strict=False))
        while sentence.stop - start > MAX_WORDS:
            middle = start + min(MAX_WORDS * 3 // 4, (sentence.stop - start) // 2)
            reach = range(start + _MIN_WORDS - 1, min(start + MAX_WORDS, sentence.stop - _MIN_WORDS // 2))
            _, last = max((scores[index] - abs(index - middle) / 10, index) for index in reach)
            yield range(start, last + 1)
            start = last + 1
    yield range(start, sentence.stop)


def _cut_scores(
    tokens: Sequence[Token], sentence: range, closers: dict[int, int], model: PunctuationModel
) -> Iterator[float]:
    """How good a place each gap is to cut at. Among commas, the best is the one most like a sentence's end."""
    words = [index for index in sentence if tokens[index].word not in ENGLISH_MARKS]
    pauses, ends = model.gaps([tokens[index].word for index in words]) if words else ([], [])
    pause_after, end_after = dict(zip(words, pauses, strict=False)), dict(zip(words, ends, strict=False))
    enclosed_until = 0
    for index in sentence[:-1]:
        enclosed_until = max(enclosed_until, closers.get(index, 0))
        if tokens[index + 1].word in _MARK_SCORES:
            score = -20.0
        elif tokens[index].word in _MARK_SCORES:
            score = _MARK_SCORES[tokens[index].word] + end_after.get(index - 1, 0.0) / 3
        else:
            score = min(pause_after.get(index, -5.0), 2.0)
        yield score - _ENCLOSED_PENALTY * (index < enclosed_until)

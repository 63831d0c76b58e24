"""Supplies the commas and sentence ends that speech recognisers and quick typists leave out."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

from smt.text.marks import ENGLISH_MARKS, PAUSES, SENTENCE_ENDS
from smt.text.punctuation_model import PunctuationModel
from smt.text.tokens import Token
from smt.text.verbatim import is_decoration

# Logits above which a mark is supplied, chosen on the tuning sets with benchmarks/punctuation.py.
PAUSE_THRESHOLD = 0.0
END_THRESHOLD = -0.7
QUESTION_THRESHOLD = -0.5
_HINT = 5.0  # what a space or an emoji in the gap adds to a pause's logit
_MAX_CLAUSE_WORDS = 30  # a writer who punctuates is trusted up to this length
_BREAKS = PAUSES | SENTENCE_ENDS


def punctuate(tokens: Sequence[Token], model: PunctuationModel, spaces: Set[int], unbroken: Set[int]) -> list[Token]:
    """`tokens` with the marks that they lack, each with an empty span.

    `spaces` holds the original offsets of spaces that may stand for a pause, and `unbroken` those where none may go.
    """
    punctuated = any(token.word in _BREAKS for token in tokens)
    marks: dict[int, str] = {}  # by the index of the token that each follows
    for clause in _clauses(tokens):
        trusted = punctuated and len(clause) <= _MAX_CLAUSE_WORDS
        marks |= _inner_marks(tokens, clause, model, spaces, trusted)
    marks = {index: mark for index, mark in marks.items() if tokens[index].end not in unbroken}
    if (last := _unfinished_end(tokens)) is not None:
        marks[last] = "。"

    result: list[Token] = []
    words: list[str] = []
    for index, token in enumerate(tokens):
        if token.word == "。" and words[-1:] == ["吗"]:  # recognisers often write this
            token = replace(token, word="?")
        result.append(token)
        if token.word in SENTENCE_ENDS:
            words = []
        elif _is_word(token):
            words.append(token.word)
        if mark := marks.get(index):
            if mark == "。" and words:
                mark = "?" if _is_question(words, model) else mark
                words = []
            result.append(Token(mark, token.end, token.end))
    return result


def _is_question(words: Sequence[str], model: PunctuationModel) -> bool:
    if len(words) == 1 and words[0][0] in "不没":  # an answer, though at the end of more words it asks
        return False
    return words[-1] == "吗" or model.question(words) > QUESTION_THRESHOLD


def _is_word(token: Token) -> bool:
    return token.word not in ENGLISH_MARKS and not is_decoration(token)


def _clauses(tokens: Sequence[Token]) -> Iterator[list[int]]:
    """The indices of the words between one break and the next, where there are several."""
    clause: list[int] = []
    for index, token in enumerate(tokens):
        if _is_word(token):
            clause.append(index)
        if token.word in _BREAKS or index == len(tokens) - 1:
            if len(clause) > 1:
                yield clause
            clause = []


def _inner_marks(
    tokens: Sequence[Token], clause: list[int], model: PunctuationModel, spaces: Set[int], trusted: bool
) -> dict[int, str]:
    decorated = [is_decoration(tokens[index + 1]) for index in clause[:-1]]
    hinted = [emoji or tokens[index].end in spaces for index, emoji in zip(clause, decorated, strict=False)]
    if trusted and not any(hinted):
        return {}
    marks = {}
    pauses, ends = model.gaps([tokens[index].word for index in clause])
    for index, emoji, hint, pause, end in zip(clause, decorated, hinted, pauses, ends, strict=False):
        beside_mark = tokens[index + 1].word in ENGLISH_MARKS
        if (hint or not trusted) and not beside_mark and pause + _HINT * hint > PAUSE_THRESHOLD:
            marks[index] = "。" if emoji or end > END_THRESHOLD else ","
    return marks


def _unfinished_end(tokens: Sequence[Token]) -> int | None:
    """The index of the token after which the last sentence's end is missing."""
    last = len(tokens) - 1
    while last >= 0 and is_decoration(tokens[last]):
        last -= 1
    inner = last
    while inner >= 0 and tokens[inner].word in ('"', "’", ")", "]"):
        inner -= 1
    if inner < 0 or tokens[inner].word in ENGLISH_MARKS:
        return None
    for token in reversed(tokens[: inner + 1]):  # a link or a number alone is no sentence
        if token.word in SENTENCE_ENDS:
            break
        if token.filling is None and token.word not in ENGLISH_MARKS:
            return last
    return None

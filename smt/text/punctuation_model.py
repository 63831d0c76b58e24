"""Three logistic regressions over hashed words: is there a pause here, does it end a sentence, is that a question?"""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

PUNCTUATION_FILE = "punctuation.npy"
TABLE_SIZES = (1 << 19, 1 << 17, 1 << 17)  # pause, end, question; the file holds them in a row, a byte a weight
STEP = 1 / 32  # the weight that one unit of a byte stands for
PRIOR = -2.0  # added to every logit, so that a model trained on next to nothing adds nothing
PADDING = 16  # empty words before and after a text, so that every feature finds something

# A feature is (kind, one word, another), by their places counted from the word before the gap. A single word is
# paired with itself, and features of one kind share their weights.
_NEAR = [(at, at) for at in range(-2, 4)] + [(-1, 0), (0, 1), (1, 2), (-1, 1), (-2, 0), (0, 2)]
_GAP_FEATURES = np.array(
    [(kind, *places) for kind, places in enumerate(_NEAR, 3)]
    + [(1, at, at) for at in range(-8, -2)]
    + [(2, at, at) for at in range(4, 7)]
).T
_BEFORE, _AFTER = np.arange(-6, 1), np.arange(1, 8)
# Here places count back from the sentence's last word, and _OPENING is its first.
_OPENING = PADDING
_QUESTION_FEATURES = np.array(
    [(1 + (at < 5), at, at) for at in range(PADDING)]
    + [(3, at, 0) for at in range(PADDING)]
    + [(4, at, _OPENING) for at in range(PADDING)]
    + [(5, at, at + 1) for at in range(PADDING - 1)]
    + [(6, 0, 0), (7, 0, 1)]
).T

Codes = NDArray[np.uint64]


def encode(word: str) -> tuple[int, int, int]:
    """A word's hash, first character and last character. Padding is all zeros."""
    return zlib.crc32(word.encode()) + 1, ord(word[0]), ord(word[-1])


def _hash(kind: NDArray[np.int64] | int, one: Codes, other: Codes | np.uint64) -> Codes:
    mixed = one * np.uint64(0x9E3779B97F4A7C15) + other + (np.asarray(kind, np.uint64) << np.uint64(40))
    return mixed * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(32)


def gap_features(text: Codes, at: NDArray[np.intp]) -> Codes:
    """A row of hashes for the gap after each word text[at]."""
    kinds, ones, others = _GAP_FEATURES
    at = at[:, None]
    words = _hash(kinds, text[at + ones, 0], text[at + others, 0])
    characters = _hash(np.array([20, 21]), text[at + np.array([0, 1]), [2, 1]], np.uint64(0))  # those that touch it
    # A pause is unlikely just before the end, and likely after some first words.
    before, after = (np.count_nonzero(text[at + side, 0], axis=1, keepdims=True) for side in (_BEFORE, _AFTER))
    touching = text[at + np.array([0, 1, 0, 1]), 0]
    room = _hash(np.arange(22, 26), touching, np.concatenate((before, before, after, after), axis=1).astype(np.uint64))
    both = _hash(26, before.astype(np.uint64), after.astype(np.uint64))
    return np.concatenate((words, characters, room, both), axis=1)


def question_features(text: Codes, first: NDArray[np.intp], last: NDArray[np.intp]) -> Codes:
    """A row of hashes for each sentence text[first : last + 1]. A zero stands for no feature."""
    kinds, ones, others = _QUESTION_FEATURES
    at = last[:, None] - np.arange(PADDING + 1)
    at[:, _OPENING] = first
    window = text[at] * (at >= first[:, None])[:, :, None]
    words, initials = window[:, :, 0], window[:, :_OPENING, 1]
    one, other = words[:, ones], words[:, others]
    repeats = (initials[:, :-2] == initials[:, 2:]) & (initials[:, 2:] != 0)  # 去不去
    columns = (
        _hash(kinds, one, other) * ((one != 0) & (other != 0)),
        _hash(8, words[:, 1 : _OPENING - 1], np.uint64(0)) * repeats,
        _hash(9, window[:, :1, 2], np.uint64(0)),
    )
    return np.concatenate(columns, axis=1)


def table_indices(features: Codes, size: int) -> NDArray[np.intp]:
    """Index 0, whose weight stays zero, is where "no feature" falls."""
    return (features & np.uint64(size - 1)).astype(np.intp)


class PunctuationModel:
    def __init__(self, folder: Path) -> None:
        weights = np.load(folder / PUNCTUATION_FILE, allow_pickle=False)
        self._pause, self._end, self._question = np.split(weights, np.cumsum(TABLE_SIZES)[:-1])

    def gaps(self, words: Sequence[str]) -> tuple[list[float], list[float]]:
        """After each word but the last: the logit of a pause, and that of a pause there being a sentence's end."""
        features = gap_features(_padded(words), np.arange(PADDING, PADDING + len(words) - 1))
        return _logits(self._pause, features), _logits(self._end, features)

    def question(self, words: Sequence[str]) -> float:
        """The logit that these words, without their punctuation, are a question."""
        features = question_features(_padded(words), np.array([PADDING]), np.array([PADDING + len(words) - 1]))
        return _logits(self._question, features)[0]


def _padded(words: Sequence[str]) -> Codes:
    text = np.zeros((len(words) + 2 * PADDING, 3), np.uint64)
    text[PADDING:-PADDING] = [encode(word) for word in words]
    return text


def _logits(table: NDArray[np.int8], features: Codes) -> list[float]:
    logits: list[float] = (table[table_indices(features, len(table))].sum(axis=1) * STEP + PRIOR).tolist()
    return logits

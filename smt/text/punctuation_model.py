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

# Which words, counted from the one before the gap, make each feature.
_GAP_FEATURES = ((-2,), (-1,), (0,), (1,), (2,), (3,), (-1, 0), (0, 1), (1, 2), (-1, 1), (-2, 0), (0, 2))
_EARLIER, _LATER = np.arange(-8, -2), np.arange(4, 7)
_NEAR_END = 5

Codes = NDArray[np.uint64]


def encode(word: str) -> tuple[int, int, int]:
    """A word's hash, first character and last character. Padding is all zeros."""
    return zlib.crc32(word.encode()) + 1, ord(word[0]), ord(word[-1])


def _mix(kind: int, *parts: Codes) -> Codes:
    mixed = np.uint64(kind)
    for part in parts:
        mixed = (part + mixed) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return np.asarray(mixed)


def gap_features(text: Codes, at: NDArray[np.intp]) -> Codes:
    """A row of hashes for the gap after each word text[at]."""
    near = {offset: text[at + offset, 0] for offset in range(-2, 4)}
    columns = [_mix(kind << 40, *(near[offset] for offset in offsets)) for kind, offsets in enumerate(_GAP_FEATURES, 9)]
    columns += [_mix(1 << 40, text[at, 2]), _mix(2 << 40, text[at + 1, 1])]
    columns += [_mix(3 << 40, text[at[:, None] + _EARLIER, 0]), _mix(4 << 40, text[at[:, None] + _LATER, 0])]
    return np.column_stack(columns)


def question_features(text: Codes, first: NDArray[np.intp], last: NDArray[np.intp]) -> Codes:
    """A row of hashes for each sentence text[first : last + 1]. A zero stands for no feature."""
    at = last[:, None] - np.arange(PADDING)
    inside = at >= first[:, None]
    words = text[at, 0] * inside
    opening, closing = text[first, :1], words[:, :1]
    reach = (np.arange(PADDING) < _NEAR_END).astype(np.uint64)
    bags = [_mix(1 << 40, words, reach), _mix(2 << 40, words, closing), _mix(3 << 40, words, opening)]
    columns = [bag * inside for bag in bags]
    columns.append(_mix(4 << 40, words[:, :-1], words[:, 1:]) * inside[:, :-1])
    asks_both_ways = (words[:, :-2] != 0) & (text[at[:, :-2], 1] == text[at[:, 2:], 1]) & inside[:, 2:]  # 去不去
    columns.append(_mix(5 << 40, words[:, 1:-1]) * asks_both_ways)
    columns += [_mix(6 << 40, closing), _mix(7 << 40, closing, words[:, 1:2]), _mix(8 << 40, text[last, 2:])]
    return np.column_stack(columns)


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

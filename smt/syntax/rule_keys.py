"""Hashes by which training and search name a phrase pair with its annotation."""

import numpy as np
from numpy.typing import NDArray

from smt.syntax.annotation import Scheme, Spans

_BASE = 0x9E3779B97F4A7C15  # odd, so that it can be divided by
_INVERSE = pow(_BASE, -1, 2**64)
_SCATTER = np.uint64(0xBF58476D1CE4E5B9)


def hash_runs(words: NDArray, starts: NDArray, ends: NDArray) -> NDArray[np.uint64]:
    """A polynomial hash of each words[start:end], which does not depend on where the run stands."""
    powers, inverses = np.cumprod(np.full((len(words) + 1, 2), np.array([_BASE, _INVERSE], np.uint64)), axis=0).T
    sums = np.zeros(len(words) + 1, np.uint64)
    np.cumsum((words.astype(np.uint64) + 1) * powers[:-1], out=sums[1:])
    hashes: NDArray[np.uint64] = (sums.take(ends) - sums.take(starts)) * inverses.take(starts)
    return hashes


def combine(first: NDArray, second: NDArray) -> NDArray[np.uint64]:
    mixed = first * _SCATTER
    combined: NDArray[np.uint64] = ((mixed ^ mixed >> 29) + second.astype(np.uint64)) * _SCATTER
    return combined


def annotation_numbers(spans: Spans, scheme: Scheme) -> NDArray[np.int64]:
    """The head lies inside the phrase, so its place there tells the word."""
    numbers: NDArray[np.int64] = (spans.labels(scheme) * 128 + spans.tag) * 128 + spans.head
    return numbers


def stored_keys(pairs: NDArray, annotations: NDArray) -> NDArray[np.uint32]:
    """Half a hash is enough: about one absent key in 15,000 is mistaken for one that is there."""
    return (combine(pairs, annotations) >> 32).astype(np.uint32)

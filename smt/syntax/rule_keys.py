"""Hashes by which training and search name a phrase pair with its annotation."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from smt.syntax.annotation import Scheme, Spans

_BASE = 0x9E3779B97F4A7C15  # odd, so that it can be divided by
_INVERSE = pow(_BASE, -1, 2**64)
_SCATTER = np.uint64(0xBF58476D1CE4E5B9)


def hash_runs(words: NDArray, starts: NDArray, ends: NDArray) -> NDArray[np.uint64]:
    """A polynomial hash of each words[start:end], which does not depend on where the run stands."""
    powers, inverses = _powers(len(words).bit_length())
    sums = np.zeros(len(words) + 1, np.uint64)
    ((words.astype(np.uint64) + 1) * powers[: len(words)]).cumsum(out=sums[1:])
    hashes: NDArray[np.uint64] = (sums.take(ends) - sums.take(starts)) * inverses.take(starts)
    return hashes


@lru_cache(maxsize=8)
def _powers(bits: int) -> tuple[NDArray[np.uint64], ...]:
    """The first 2**bits powers of the base, and of its inverse."""
    return tuple(np.full(1 << bits, factor, np.uint64).cumprod() for factor in (_BASE, _INVERSE))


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

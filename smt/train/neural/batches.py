"""Draws the corpus into batches that need no padding."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.neural.shape import BANDS
from smt.neural.symbols import Symbols
from smt.pack.vocabulary import END
from smt.train.encoded import Corpus
from smt.train.neural.symbols import draws_per_epoch

_GROUP_WORDS = 700
_BATCH_WORDS = 5_600  # in both languages together


class Group(NamedTuple):
    """Pairs of the very same lengths. Each side ends with END."""

    chinese: NDArray[np.int64]  # (pair, word, symbol)
    english: NDArray[np.int64]  # (pair, word)


class Batches:
    def __init__(self, corpus: Corpus, symbols: Symbols) -> None:
        self._corpus = corpus
        self._spellings = symbols.spell(corpus.chinese.words)
        self._english = np.array(symbols.english.encode(corpus.english.words))
        self._lengths = np.stack([np.diff(corpus.source_offsets), np.diff(corpus.target_offsets)], axis=1)

    def english_counts(self) -> NDArray:
        """A small vocabulary is padded, so that every band has a word."""
        draws, size = draws_per_epoch(self._corpus), max(self._english.max(), BANDS[-1]) + 1
        counts = np.bincount(self._english[self._corpus.target], np.repeat(draws, self._lengths[:, 1]), size)
        counts[END] = draws.sum()
        return counts

    def plan(self, epochs: int) -> list[list[NDArray]]:
        """Batches of groups of pair numbers; always the same, so that training can resume.

        After the epochs comes a pass over the corpora that are close to speech, which settles the network's style.
        """
        draws, weights = draws_per_epoch(self._corpus), self._corpus.weights
        passes = [draws] * epochs + [draws * (weights >= min(1, weights.max()))]
        return [batch for seed, each in enumerate(passes) for batch in self._draw(each, np.random.default_rng(seed))]

    def _draw(self, mean_draws: NDArray, random: np.random.Generator) -> list[list[NDArray]]:
        draws = (mean_draws + random.random(len(self._corpus))).astype(np.int64)
        pairs = random.permutation(np.repeat(np.arange(len(self._corpus)), draws))
        pairs = pairs[np.lexsort(self._lengths[pairs].T)]
        groups = [
            group
            for alike in np.split(pairs, np.diff(self._lengths[pairs], axis=0).any(axis=1).nonzero()[0] + 1)
            for group in np.array_split(alike, -(-self._words(alike) // _GROUP_WORDS))
        ]
        batches: dict[int, list[NDArray]] = {}
        words = 0
        for at in random.permutation(len(groups)):
            batches.setdefault(words // _BATCH_WORDS, []).append(groups[at])
            words += self._words(groups[at])
        return list(batches.values())

    def read(self, batch: Sequence[NDArray]) -> list[Group]:
        corpus = self._corpus
        return [
            Group(
                self._spellings[_rows(corpus.source, corpus.source_offsets, pairs)],
                self._english[_rows(corpus.target, corpus.target_offsets, pairs)],
            )
            for pairs in batch
        ]

    def _words(self, pairs: NDArray) -> int:
        return len(pairs) * int(self._lengths[pairs[0]].sum() + 2)


def _rows(words: NDArray, offsets: NDArray, pairs: NDArray) -> NDArray:
    length = offsets[pairs[0] + 1] - offsets[pairs[0]]
    return np.pad(words[offsets[pairs, None] + np.arange(length)], [(0, 0), (0, 1)], constant_values=END)

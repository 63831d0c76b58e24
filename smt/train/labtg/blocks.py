"""The blocks of aligned sentence pairs: spans of Chinese that translate as one stretch of English."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from smt.syntax.junctions import Junctions
from smt.train.encoded import Corpus
from smt.train.pairs import DICTIONARY

_MAX_WORDS = 30
_BATCH_WORDS = 20_000


def sample_pairs(corpus: Corpus, limit: int) -> Iterator[NDArray]:
    """Up to `limit` pairs, those of the heaviest corpora first, in batches with equally many Chinese words."""
    lengths = np.diff(corpus.source_offsets)
    usable = np.random.default_rng(0).permutation(
        np.flatnonzero((corpus.origins != DICTIONARY) & (lengths <= _MAX_WORDS))
    )
    chosen = np.sort(usable[np.argsort(-corpus.weights[usable], kind="stable")[:limit]])
    for length in np.unique(lengths[chosen]).tolist():
        pairs = chosen[lengths[chosen] == length]
        yield from np.array_split(pairs, len(pairs) * length // _BATCH_WORDS + 1)


class Blocks:
    """Of one batch of `sample_pairs`. Tables are by pair, then a span's start and end."""

    def __init__(self, corpus: Corpus, pairs: NDArray) -> None:
        length = corpus.source_offsets[pairs[0] + 1] - corpus.source_offsets[pairs[0]]
        positions = corpus.source_offsets[pairs, None] + np.arange(length)
        self.words, self.links = corpus.source[positions], corpus.links[positions]
        self.english_offsets = corpus.target_offsets[pairs]

        inside = np.zeros((len(pairs), length + 1, length + 1), np.uint64)
        for start in range(length):
            inside[:, start, start + 1 :] = np.bitwise_or.accumulate(self.links[:, start:], axis=1)
        outside = inside[:, 0, :, None] | inside[:, None, :, -1]
        before, reach = ~inside & (inside - 1), inside.copy()
        for shift in (1, 2, 4, 8, 16, 32):
            reach |= reach >> shift
        self.consistent = (inside > 0) & (outside & reach & ~before == 0)
        self.english_starts, self.english_ends = np.bitwise_count(before), np.bitwise_count(reach)

    def reorderings(self, straight_kept: float, random: np.random.Generator) -> tuple[Junctions, NDArray]:
        """Neighbouring blocks that together make a block, and whether each two are inverted.

        A run of words in order could be cut in very many ways, so of the pairs that meet at one place, one is drawn.
        """
        block = self.consistent
        found = np.array((block[:, :, :, None] & block[:, None] & block[:, :, None]).nonzero())
        found = found[:, random.permutation(found.shape[1])]
        _, firsts = np.unique(found[0] * block.shape[1] + found[2], return_index=True)
        return self._thinned(Junctions(*found[:, firsts]), straight_kept, random)

    def candidates(self, span: int, others_kept: float, random: np.random.Generator) -> tuple[Junctions, NDArray]:
        """All neighbouring spans of up to `span` words together, and whether each two are inverted blocks."""
        start, middle, end = np.ogrid[(slice(self.consistent.shape[1]),) * 3]
        cuts = np.array(((start < middle) & (middle < end) & (end - start <= span)).nonzero())
        sentences = np.arange(len(self.words)).repeat(cuts.shape[1])
        return self._thinned(Junctions(sentences, *np.tile(cuts, len(self.words))), others_kept, random)

    def _thinned(self, junctions: Junctions, kept: float, random: np.random.Generator) -> tuple[Junctions, NDArray]:
        """Keeps all that are inverted, and a share of the rest."""
        sentence, start, middle, end = junctions
        left, right, block = (sentence, start, middle), (sentence, middle, end), self.consistent
        inverted = block[left] & block[right] & block[sentence, start, end]
        inverted &= self.english_starts[right] < self.english_starts[left]
        chosen = np.flatnonzero(inverted | (random.random(len(inverted)) < kept))
        return Junctions(*(each[chosen] for each in junctions)), inverted[chosen]

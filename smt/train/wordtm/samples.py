"""Chooses the training pairs that a stage has time for, and batches them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from smt.train.encoded import Corpus
from smt.train.pairs import DICTIONARY


def sample_pairs(corpus: Corpus, lengths: range, words: int) -> NDArray[np.intp]:
    """Pairs with Chinese of these lengths, up to `words` in all, in random order. Text close to speech is favoured."""
    sizes = np.diff(corpus.source_offsets)
    usable = np.flatnonzero((corpus.origins != DICTIONARY) & (sizes >= lengths.start) & (sizes < lengths.stop))
    waits = np.random.default_rng(0).exponential(size=len(usable)) / corpus.weights[usable] ** 3
    ordered = usable[np.argsort(waits)]
    return ordered[sizes[ordered].cumsum() <= words]


def batches_by_length(lengths: NDArray, words: int) -> Iterator[tuple[int, NDArray]]:
    """A length, and places in `lengths` that have it, about `words` words at a time."""
    for length in np.unique(lengths).tolist():
        places = np.flatnonzero(lengths == length)
        yield from ((length, part) for part in np.array_split(places, -(-len(places) * length // words)) if len(part))


def source_places(corpus: Corpus, pairs: NDArray, length: int) -> NDArray:
    """A row for each of the pairs, which all have this length: its places in `corpus.source` and `corpus.links`."""
    return corpus.source_offsets[pairs, None] + np.arange(length)

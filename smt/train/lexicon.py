"""Word-for-word translation probabilities, counted from the links."""

import itertools
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from smt.pack.vocabulary import GAP, UNKNOWN
from smt.text.checks.english import is_plain
from smt.text.checks.negation import chinese_negations
from smt.train.encoded import Corpus

NOTHING = GAP  # what an unlinked word is counted against; no sentence holds this id
_CHUNK = 20_000
_NEGATION_REACH = 2  # English words
_MIN_NEGATED = 1.5  # weighted sightings


def count_links(folder: Path, encoded: Path, alignment: Path) -> None:
    corpus = Corpus(encoded, alignment)
    counts = sparse.csr_array((len(corpus.chinese), len(corpus.english)), dtype=np.float32)
    negated = counts.copy()
    negates_chinese = np.array([chinese_negations([word]) > 0 for word in corpus.chinese.words])
    negates_english = np.array([is_plain(word) for word in corpus.english.words])
    for chunk in corpus.chunks(_CHUNK):
        pairs = slice(chunk.start, chunk.stop + 1)
        source_offsets, target_offsets = corpus.source_offsets[pairs], corpus.target_offsets[pairs]
        source = corpus.source[source_offsets[0] : source_offsets[-1]]
        target = corpus.target[target_offsets[0] : target_offsets[-1]]
        masks = corpus.links[source_offsets[0] : source_offsets[-1]]
        at, offset = np.unpackbits(masks[:, None].view(np.uint8), axis=1, bitorder="little").nonzero()
        english_at = np.repeat(target_offsets[:-1] - target_offsets[0], np.diff(source_offsets))[at] + offset
        weights = corpus.weights[chunk.start : chunk.stop]
        source_weights = np.repeat(weights, np.diff(source_offsets))
        target_weights = np.repeat(weights, np.diff(target_offsets))
        lone_source, lone_target = masks == 0, np.bincount(english_at, minlength=len(target)) == 0
        rows = np.concatenate([source[at], source[lone_source], np.full(lone_target.sum(), NOTHING)])
        columns = np.concatenate([target[english_at], np.full(lone_source.sum(), NOTHING), target[lone_target]])
        values = np.concatenate([source_weights[at], source_weights[lone_source], target_weights[lone_target]])
        counts += sparse.csr_array((values, (rows, columns)), shape=counts.shape)
        positive = ~np.logical_or.reduceat(negates_chinese[source], source_offsets[:-1] - source_offsets[0])
        places = np.arange(1, _NEGATION_REACH + 1)[:, None]
        after_not = (negates_english[target[np.maximum(english_at - places, 0)]] & (offset >= places)).any(axis=0)
        flipped = source_weights[at] * (after_not & np.repeat(positive, np.diff(source_offsets))[at])
        negated += sparse.csr_array((flipped, (source[at], target[english_at])), shape=counts.shape)
    sparse.save_npz(folder / "links.npz", counts, compressed=False)
    sparse.save_npz(folder / "opposites.npz", (negated >= _MIN_NEGATED).multiply(2 * negated > counts).tocsr())


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self._counts = sparse.load_npz(folder / "links.npz")
        self._opposites = sparse.load_npz(folder / "opposites.npz")
        # One more sighting keeps a word seen once from being sure of its translation.
        self.chinese_totals: NDArray = self._counts.sum(axis=1) + 1
        self.english_totals: NDArray = self._counts.sum(axis=0) + 1

    def counts(self, chinese: NDArray | int, english: NDArray | int) -> NDArray:
        rows, columns = np.broadcast_arrays(chinese, english)
        found = self._counts[rows.ravel(), columns.ravel()] if rows.size else np.zeros(0)
        return np.asarray(found).reshape(rows.shape)

    def likeliest(self, count: int, least_share: float) -> NDArray[np.int64]:
        """Each Chinese word's commonest translations, padded with UNKNOWN."""
        best = np.full((len(self.chinese_totals), count), UNKNOWN)
        for word, (start, end) in enumerate(itertools.pairwise(self._counts.indptr)):
            counts = self._counts.data[start:end]
            top = np.argsort(-counts)[:count]
            top = top[counts[top] >= least_share * self.chinese_totals[word]]
            best[word, : len(top)] = self._counts.indices[start + top]
        return best

    def are_opposites(self, chinese: NDArray, english: NDArray) -> NDArray[np.bool_]:
        """Whether words are linked mostly under a "not" that the Chinese lacks, as 单身 is to "married"."""
        rows, columns = self._opposites.nonzero()
        return np.isin(chinese.astype(np.int64) << 32 | english, rows.astype(np.int64) << 32 | columns)

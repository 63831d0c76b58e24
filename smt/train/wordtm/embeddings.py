"""Word vectors from the Chinese side of the corpus: PPMI over neighbouring words, reduced by SVD."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize

from smt.pack.vocabulary import BEGIN, END, UNKNOWN
from smt.topology.vectors import WordVectors
from smt.train.encoded import Corpus
from smt.train.pairs import DICTIONARY

SLICE = 5  # dimensions to a byte
_MIN_SIGHTINGS = 3
_NEIGHBOURS = 2_000
_OFFSETS = {-2: 0.5, -1: 1.0, 1: 1.0, 2: 0.5}  # and their weights; keeping the sides apart brings out syntax
_FITTED = 6_000
_CENTRES = 256


def embed_words(folder: Path, encoded: Path, size: int) -> None:
    """`size` is a multiple of SLICE."""
    corpus = Corpus(encoded)
    text = _marked_text(corpus)
    known = np.bincount(text, minlength=len(corpus.chinese)) >= _MIN_SIGHTINGS
    known[UNKNOWN] = False
    rows = (known.cumsum() * known)[text]
    sightings = np.bincount(rows)
    profiles = normalize(
        sparse.hstack([weight * _ppmi(rows, offset) for offset, weight in _OFFSETS.items()], format="csr")
    )
    common = np.argsort(-sightings, kind="stable")[:_FITTED]
    projection = TruncatedSVD(min(size, len(common)), n_iter=3, random_state=0).fit(profiles[common])
    vectors = projection.transform(profiles) / np.sqrt(projection.singular_values_ + 1e-6)
    vectors = normalize(vectors - vectors[common].mean(axis=0))
    vectors = np.pad(vectors, [(0, 0), (0, size - vectors.shape[1])]).astype(np.float32)
    WordVectors(known, *_quantise(vectors, common, sightings)).write(folder)


def _marked_text(corpus: Corpus) -> NDArray:
    """The sentences end to end, with their ends marked. The dictionary's entries come last in a corpus."""
    offsets = corpus.source_offsets[: np.count_nonzero(corpus.origins != DICTIONARY) + 1]
    return np.insert(corpus.source[: offsets[-1]], offsets.repeat(2), np.tile([END, BEGIN], len(offsets)))


def _ppmi(rows: NDArray, offset: int) -> sparse.csr_array:
    """Positive pointwise mutual information with the word at `offset`, smoothed as by Levy et al. (2015)."""
    neighbours = np.roll(rows, -offset)
    common = neighbours < _NEIGHBOURS
    pairs = np.ones(np.count_nonzero(common), np.float32), (rows[common], neighbours[common])
    counts = sparse.csr_array(pairs, (rows.max() + 1, _NEIGHBOURS)).tocoo()
    smoothed = counts.sum(axis=0) ** 0.75
    expected = counts.sum(axis=1)[counts.row] * (smoothed / smoothed.sum())[counts.col]
    counts.data = np.maximum(np.log(counts.data / expected), 0)
    counts.eliminate_zeros()
    return counts.tocsr()


def _quantise(vectors: NDArray, common: NDArray, sightings: NDArray) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """The commonest words weigh most, so they lose least."""
    codes, centres = [], []
    for part in np.split(vectors, vectors.shape[1] // SLICE, axis=1):
        count = min(_CENTRES, len(np.unique(part[common], axis=0)))
        clusters = KMeans(count, n_init=1, max_iter=10, random_state=0)
        codes.append(clusters.fit(part[common], sample_weight=sightings[common] ** 0.75).predict(part))
        centres.append(np.resize(clusters.cluster_centers_, (_CENTRES, SLICE)))
    return np.stack(codes, axis=1).astype(np.uint8), np.array(centres, np.float32)

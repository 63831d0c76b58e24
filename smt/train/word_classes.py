"""Groups English words that behave alike, so that a language model over the groups can judge grammar."""

import itertools
import zlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize

from smt.pack.vocabulary import Vocabulary

_OWN_CLASS = 136  # the reserved ids and the commonest words, which carry the grammar
_CLUSTERS = 120
_NEIGHBOURS = 600
_SHAPES = 512
_DIMENSIONS = 48
_FITTED = 12_000
_BATCH = 50_000


def cluster_words(sentences: Iterable[list[int]], vocabulary: Vocabulary) -> NDArray[np.uint32]:
    """Each word's class, by k-means over its left and right neighbours and its ending."""
    classes = np.arange(len(vocabulary), dtype=np.uint32)
    if len(vocabulary) < _OWN_CLASS + 4 * _CLUSTERS:
        return classes
    sentences = iter(sentences)
    bigrams = sparse.csr_array((len(vocabulary), len(vocabulary)), dtype=np.float32)
    while len(words := np.fromiter(itertools.chain.from_iterable(itertools.islice(sentences, _BATCH)), np.int32)):
        bigrams += sparse.csr_array((np.ones(len(words) - 1, np.float32), (words[:-1], words[1:])), bigrams.shape)
    # The ending counts as one sighting, which is all that a word from the dictionary has.
    shapes = [zlib.crc32(f"{word[0].isupper() or word[-2:]}".encode()) % _SHAPES for word in vocabulary.words]
    endings = sparse.csr_array((np.ones(len(shapes)), (classes, shapes)), (len(vocabulary), _SHAPES))
    sides = (bigrams[:, :_NEIGHBOURS], bigrams.T.tocsr()[:, :_NEIGHBOURS])
    sightings = bigrams.sum(axis=1)
    parts = [normalize(side.sqrt()) for side in sides] + [endings * (0.3 + 1 / np.sqrt(1 + sightings))[:, None]]
    profiles = sparse.hstack(parts, format="csr")[_OWN_CLASS:]
    projection = TruncatedSVD(_DIMENSIONS, random_state=0).fit(profiles[:_FITTED])
    vectors = normalize(projection.transform(profiles))
    weights = np.sqrt(1 + sightings[_OWN_CLASS:][:_FITTED])
    clusters = KMeans(_CLUSTERS, n_init=1, random_state=0).fit(vectors[:_FITTED], sample_weight=weights)
    classes[_OWN_CLASS:] = _OWN_CLASS + clusters.predict(vectors)
    return classes

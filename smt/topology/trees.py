"""Binary trees over sentences of one length, laid out so that a network can run over all of them at once."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from smt.search import _kernel

# From rows of two children's vectors side by side, to the parents' vectors and the merges' scores.
Merge = Callable[[NDArray], tuple[NDArray, NDArray]]


def cross(start: NDArray, end: NDArray, first: NDArray, last: NDArray) -> NDArray[np.bool_]:
    """Whether two spans overlap with neither inside the other, so that no tree can have both."""
    return ((start < first) & (first < end) & (end < last)) | ((first < start) & (start < last) & (last < end))


class Trees:
    """Nodes are numbered with every tree's words first, and then the merges, narrowest first."""

    def __init__(self, merges: NDArray, count: int, length: int) -> None:
        """A row of `merges` is a tree's number, then a merge's start, middle and end."""
        self.count, self.length = count, length
        self.merges = merges[np.argsort(merges[:, 3] - merges[:, 1], kind="stable")]
        tree, start, middle, end = self.merges.T
        words = np.arange(length)
        nodes = np.empty((count, length, length + 1), np.int32)
        nodes[:, words, words + 1] = np.arange(count * length).reshape(count, length)
        nodes[tree, start, end] = count * length + np.arange(len(merges))
        self.children = np.stack([nodes[tree, start, middle], nodes[tree, middle, end]], axis=1)
        changes = np.flatnonzero(np.diff(end - start, prepend=0, append=0)).tolist()
        self.levels = list(itertools.starmap(slice, itertools.pairwise(changes)))  # the merges of each width

    def run(self, merge: Merge, words: NDArray) -> tuple[NDArray, NDArray]:
        """Every node's vector, and every merge's score. `words` has vectors for each tree, or one set for all."""
        size, leaves = words.shape[-1], self.count * self.length
        vectors = np.empty((leaves + len(self.merges), size), words.dtype)
        vectors[:leaves].reshape(self.count, self.length, size)[:] = words
        return vectors, _run_levels(merge, vectors, self.children, self.levels)

    def totals(self, values: NDArray) -> NDArray:
        """Adds up a value for each merge into one for each tree."""
        return np.bincount(self.merges[:, 0], values, self.count)

    def distances(self) -> NDArray[np.float32]:
        by_tree = self.merges[np.argsort(self.merges[:, 0], kind="stable")].reshape(self.count, self.length - 1, 4)
        return _distances(by_tree[..., 1::2])


class SharedTrees:
    """Trees over one sentence. A k-best list's have most subtrees in common, and each is held and run only once.

    Nodes are numbered with the words first, and then the merges, lowest first.
    """

    def __init__(self, middles: NDArray, splits: NDArray[np.int32], counts: Sequence[int]) -> None:
        """A row of `splits` is a start, middle and end; `counts` says how many are each tree's.

        A span that a tree has no split for takes its middle from `middles`, by start and end.
        """
        found = _kernel.share_subtrees(middles, splits, counts)
        self.children: NDArray[np.int32] = found.children
        self.spans: NDArray[np.int32] = found.spans
        self._by_tree = found.tree_merges.reshape(len(counts), len(middles) - 2)
        self._levels = list(itertools.starmap(slice, itertools.pairwise(found.first_merge.tolist())))

    def run(self, merge: Merge, words: NDArray) -> tuple[NDArray, NDArray]:
        """Every merge's vector and score."""
        vectors = np.empty((len(words) + len(self.children), words.shape[1]), words.dtype)
        vectors[: len(words)] = words
        return vectors[len(words) :], _run_levels(merge, vectors, self.children, self._levels)

    def totals(self, values: NDArray) -> NDArray:
        """Adds up a value for each merge into one for each tree."""
        totals: NDArray = values.take(self._by_tree).sum(axis=1, dtype=np.float64)
        return totals

    def distances(self) -> NDArray[np.float32]:
        return _distances(self.spans.take(self._by_tree, axis=0))


def _run_levels(merge: Merge, vectors: NDArray, children: NDArray, levels: Sequence[slice]) -> NDArray:
    """Fills in the merges' vectors, which come last, and gives their scores."""
    parents, scores = vectors[len(vectors) - len(children) :], np.empty(len(children), vectors.dtype)
    for level in levels:
        parents[level], scores[level] = merge(vectors.take(children[level], axis=0).reshape(-1, 2 * vectors.shape[1]))
    return scores


def _distances(spans: NDArray) -> NDArray[np.float32]:
    """For each tree and each two words, the merges that lie above one of them but not above both."""
    words = np.arange(spans.shape[1] + 1)
    covers = ((spans[..., :1] <= words) & (words < spans[..., 1:])).astype(np.float32)
    depths = covers.sum(axis=1)
    distances: NDArray[np.float32] = depths[:, :, None] + depths[:, None, :] - 2 * covers.transpose(0, 2, 1) @ covers
    return distances

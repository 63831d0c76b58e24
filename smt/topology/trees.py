"""Binary trees over sentences of one length, laid out so that a network can run over all of them at once."""

import itertools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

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
        parents, scores = vectors[leaves:], np.empty(len(self.merges), words.dtype)
        for level in self.levels:
            parents[level], scores[level] = merge(vectors.take(self.children[level], axis=0).reshape(-1, 2 * size))
        return vectors, scores

    def totals(self, values: NDArray) -> NDArray:
        """Adds up a value for each merge into one for each tree."""
        return np.bincount(self.merges[:, 0], values, self.count)

    def distances(self) -> NDArray[np.float32]:
        """For each tree and each two words, the merges that lie above one of them but not above both."""
        by_tree = self.merges[np.argsort(self.merges[:, 0], kind="stable")].reshape(self.count, self.length - 1, 4)
        words = np.arange(self.length)
        covers = ((by_tree[..., 1:2] <= words) & (words < by_tree[..., 3:])).astype(np.float32)
        depths = covers.sum(axis=1)
        return depths[:, :, None] + depths[:, None, :] - 2 * covers.transpose(0, 2, 1) @ covers

"""Searches for the best tree over each span, keeping one vector for each (Socher et al. 2010)."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.topology.trees import Merge, Trees


class _Level(NamedTuple):
    """The spans of one width. A span's place in the chart's flat tables is start * (length + 1) + end."""

    spans: NDArray
    middles: NDArray  # for each span, where it may be split
    children: NDArray  # for each span and middle, the places of its two parts


@lru_cache(maxsize=128)
def _levels(length: int, widest: int) -> list[_Level]:
    levels = []
    for width in range(2, length + 1):
        starts = np.arange(length - width + 1 if width <= widest else 1)[:, None]
        middles, ends = starts + np.arange(max(1, width - widest), width), starts + width
        children = np.stack([starts * (length + 1) + middles, middles * (length + 1) + ends], axis=2)
        levels.append(_Level((starts * (length + 1) + ends).ravel(), middles, children))
    return levels


class Chart:
    """For several sentences of one length. A span wider than `widest` must start the sentence, as glue's spans do."""

    def __init__(self, merge: Merge, words: NDArray, widest: int, bonuses: NDArray | None = None) -> None:
        """`bonuses`, by sentence, start and end, are added to the score of each tree that has that span."""
        self.count, self.length, size = count, length, _ = words.shape
        places = (length + 1) ** 2
        vectors = np.empty((count, places, size), words.dtype)
        vectors[:, 1 :: length + 2] = words
        best, middles = np.zeros((count, places), words.dtype), np.zeros((count, places), np.intp)
        self._scores: list[tuple[_Level, NDArray]] = []
        for level in _levels(length, min(widest, length)):
            spans, choices = level.middles.shape
            parents, scores = merge(vectors.take(level.children, axis=1).reshape(-1, 2 * size))
            parts = best.take(level.children, axis=1).reshape(-1, 2)
            totals = scores + parts[:, 0] + parts[:, 1]
            chosen = totals.reshape(-1, choices).argmax(axis=1) + np.arange(0, len(totals), choices)
            chosen = chosen.reshape(count, spans)
            vectors[:, level.spans] = parents.take(chosen, axis=0)
            middles[:, level.spans] = level.middles.take(chosen, mode="wrap")
            best[:, level.spans] = totals.take(chosen)
            if bonuses is not None:
                best[:, level.spans] += bonuses.reshape(count, places).take(level.spans, axis=1)
            self._scores.append((level, scores))
        self.best = best.reshape(count, length + 1, length + 1)  # the score of each span's best tree
        self.middles = middles.reshape(self.best.shape)  # where that tree splits it

    def merge_scores(self) -> NDArray:
        """By sentence, start, middle and end: the score of merging the best trees of the two parts."""
        side = self.length + 1
        table = np.zeros((self.count, side**3), self.best.dtype)
        for level, scores in self._scores:
            places = level.children[..., 0] * side + level.spans[:, None] % side
            table[:, places.ravel()] = scores.reshape(self.count, -1)
        return table.reshape(self.count, side, side, side)

    def best_trees(self) -> Trees:
        found = [np.empty((0, 4), np.intp)]
        spans = np.array([(tree, 0, 0, self.length) for tree in range(self.count)])
        while len(spans := spans[spans[:, 3] - spans[:, 1] > 1]):
            spans[:, 2] = self.middles[spans[:, 0], spans[:, 1], spans[:, 3]]
            found.append(spans)
            spans = spans.take([[0, 1, 1, 2], [0, 2, 2, 3]], axis=1).reshape(-1, 4)
        return Trees(np.concatenate(found), self.count, self.length)

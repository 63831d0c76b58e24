"""Finds the two runs of Chinese that an edge makes change places, whatever the shape of its rule.

在 [1] 学 → study in [1] inverts 在 [1] and 学, just as a merge of those two blocks would.
"""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.pack.grammar import MAX_SOURCE_SYMBOLS
from smt.pack.vocabulary import GAP, SECOND_GAP
from smt.search.forest import Forest

_SYMBOLS = np.arange(MAX_SOURCE_SYMBOLS, dtype=np.uint8)
_EARLIER, _LATER = np.triu_indices(MAX_SOURCE_SYMBOLS, 1)
# Every start, middle and end among a rule's symbols. The widest come first, and of those, the longest left runs.
_CUTS = np.array(sorted(itertools.combinations(range(MAX_SOURCE_SYMBOLS + 1), 3), key=lambda c: (c[0] - c[2], -c[1]))).T
_PARTS = np.array(
    [
        (_CUTS[0] <= a) & (a < _CUTS[1]) & (_CUTS[1] <= b) & (b < _CUTS[2])
        for a, b in zip(_EARLIER, _LATER, strict=True)
    ],
    np.float32,
)
_NOWHERE = 1 << 20


class _Layout(NamedTuple):
    """Of some edges. A gap that is not there lies far beyond the symbols."""

    start: NDArray
    symbols: NDArray  # how many there are
    gaps: NDArray  # each gap's place among them
    stretch: NDArray  # each gap's words, less one


def moves_of(forest: Forest) -> tuple[NDArray, NDArray]:
    """The edges that invert a run with a gap in it, and the start, middle and end of the widest such inversion."""
    an_edge = np.zeros(len(forest.rule_ids), np.intp)
    an_edge[forest.edge_rules] = np.arange(len(forest.edge_rules))
    rules = _layout(forest, an_edge)
    places = _english_places(forest, rules.gaps)
    earlier, later = places[:, _EARLIER], places[:, _LATER]
    linked = np.maximum(earlier, later) < _NOWHERE
    # One pair that stays in order outweighs all that do not.
    inverts = (linked * np.where(earlier > later, np.float32(1), np.float32(-len(_PARTS)))) @ _PARTS > 0
    holds = (_CUTS[0] <= rules.gaps[..., None]) & (rules.gaps[..., None] < _CUTS[2])
    inverts &= (holds[0] | holds[1]) & (_CUTS[2] <= rules.symbols[:, None])

    edges = np.flatnonzero(inverts.any(axis=1).take(forest.edge_rules))
    cuts = _CUTS.take(inverts.argmax(axis=1).take(forest.edge_rules.take(edges)), axis=1)
    start, _, gaps, stretch = _layout(forest, edges)
    return edges, start + cuts + (cuts > gaps[0]) * stretch[0] + (cuts > gaps[1]) * stretch[1]


def _layout(forest: Forest, edges: NDArray) -> _Layout:
    spans = np.append(forest.node_spans, [[_NOWHERE, _NOWHERE + 1]], axis=0)  # the last is for the tail -1
    start, end = forest.edge_spans.take(edges, axis=0).T
    firsts, lasts = spans.take(forest.edge_tails.take(edges, axis=0), axis=0).T
    gaps, stretch = firsts - start, lasts - firsts - 1
    gaps[1] -= stretch[0]
    return _Layout(start, end - start - stretch[0] - stretch[1], gaps, stretch)


def _english_places(forest: Forest, gaps: NDArray) -> NDArray:
    """For each rule with a gap, and each of its Chinese symbols, where that symbol's English begins."""
    words = forest.rule_words
    first, second = (1 << np.minimum(gaps, MAX_SOURCE_SYMBOLS)).repeat(np.diff(forest.rule_first_word), axis=1)
    masks = np.where(words == GAP, first, np.where(words == SECOND_GAP, second, forest.rule_links)).astype(np.uint8)
    places = np.where(masks >> _SYMBOLS[:, None] & 1, np.arange(len(words), dtype=np.int32), _NOWHERE)
    return np.minimum.reduceat(places, forest.rule_first_word[:-1].astype(np.intp), axis=1).T

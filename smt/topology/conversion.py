"""Converts rules into binary merges, by the paper's three operations.

A rule over a span has six cuts: the span's start, both ends of each gap, and the span's end. A gap that the rule lacks
is an empty one, so that every shape of rule has the same three runs of words and four merges, some of them empty.
"""

import numpy as np
from numpy.typing import NDArray

from smt.search.forest import Forest

_RUNS = np.array([[0, 1], [2, 3], [4, 5]])
# Each run joins the gap on its right, then the two halves join, and last comes any run after the final gap.
# Glue and BTG's merges are two gaps with no words, which leaves them the third of these.
_MERGES = np.array([[0, 1, 2], [2, 3, 4], [0, 2, 4], [0, 4, 5]])


def bundle_cuts(forest: Forest) -> NDArray[np.int32]:
    """Get them by `forest.analysis(bundle_cuts)`."""
    return cuts_of(forest, forest.bundle_first_edge)


def cuts_of(forest: Forest, edges: NDArray) -> NDArray[np.int32]:
    nodes, tails = forest.node_spans, forest.edge_tails.take(edges, axis=0)
    spans, gaps, missing = nodes.take(forest.edge_heads.take(edges), axis=0), nodes.take(tails, axis=0), tails < 0
    first = np.where(missing[:, :1], spans[:, 1:], gaps[:, 0])
    second = np.where(missing[:, 1:], first[:, 1:], gaps[:, 1])
    return np.concatenate([spans[:, :1], first, second, spans[:, 1:]], axis=1)


def runs_of(cuts: NDArray) -> NDArray:
    """For each rule, the start and end of its three runs of words. The rule leaves their inner structure open."""
    return cuts.take(_RUNS, axis=1)


def merges_of(cuts: NDArray) -> NDArray:
    """For each rule, the start, middle and end of its four merges."""
    return cuts.take(_MERGES, axis=1)


def is_real(merges: NDArray) -> NDArray[np.bool_]:
    return (merges[..., 0] < merges[..., 1]) & (merges[..., 1] < merges[..., 2])

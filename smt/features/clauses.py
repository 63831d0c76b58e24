"""Counts the rules that reach across a comma, since clauses are nearly always translated one by one."""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.search.forest import Forest, Kind

_MARKS = frozenset(',。?!;:"()[]')


class Clauses(Scorer):
    names = ("mark_in_gap", "swap_across_mark")

    def __init__(self, pack: Pack) -> None:
        pass

    def score_edges(self, forest: Forest) -> NDArray:
        marks = [0, *accumulate(token.word in _MARKS for token in forest.sentence.tokens)]
        # One more entry, for the -1 that stands for no tail.
        has_mark = np.array([marks[end] > marks[start] for start, end in forest.node_spans.tolist()] + [False])
        in_tails = has_mark.take(forest.edge_tails)
        in_gap = (in_tails[:, 0] | in_tails[:, 1]) & (forest.edge_kinds <= Kind.INVERTED)
        swapped = has_mark.take(forest.edge_heads) & forest.rule_swaps.take(forest.edge_rules)
        return np.array([in_gap, swapped]).T

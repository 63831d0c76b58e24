"""Counts of words, and of each shape of rule."""

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.pack.vocabulary import FIRST_SLOT, SECOND_GAP
from smt.search.forest import Forest, Kind


class Penalties(Scorer):
    names = ("words", "phrases", "one_gap", "two_gaps", "swapped_gaps", "deletions", "glue", "straight", "inverted")

    def __init__(self, pack: Pack) -> None:
        pass

    def score_edges(self, forest: Forest) -> NDArray:
        kinds = forest.rule_kinds
        words = forest.sum_by_rule(forest.rule_words >= FIRST_SLOT)
        gaps = np.where(kinds == Kind.RULE, forest.sum_by_rule(forest.rule_words <= SECOND_GAP), -1)
        columns = [words, gaps == 0, gaps == 1, gaps == 2, (gaps == 2) & forest.rule_swaps, (gaps >= 0) & (words == 0)]
        columns += [kinds == Kind.GLUE, kinds == Kind.STRAIGHT, kinds == Kind.INVERTED]
        return np.stack(columns, axis=1, dtype=np.float32).take(forest.edge_rules, axis=0)

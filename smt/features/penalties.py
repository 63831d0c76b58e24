"""Counts of words, and of each shape of rule."""

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import RuleScorer
from smt.pack.folder import Pack
from smt.search.forest import Forest, Kind

_SHAPES = (len(Kind), 3, 2, 2)  # a rule's kind, its gaps, whether it swaps them, and whether it has English


class Penalties(RuleScorer):
    names = ("words", "phrases", "one_gap", "two_gaps", "swapped_gaps", "deletions", "glue", "straight", "inverted")

    def __init__(self, pack: Pack) -> None:
        kinds, gaps, swaps, words = np.indices(_SHAPES).reshape(len(_SHAPES), -1)
        gaps = np.where(kinds == Kind.RULE, gaps, -1)
        columns = [words, gaps == 0, gaps == 1, gaps == 2, (gaps == 2) & swaps, (gaps >= 0) & (words == 0)]
        columns += [kinds == Kind.GLUE, kinds == Kind.STRAIGHT, kinds == Kind.INVERTED]
        self._by_shape = np.stack(columns, axis=1, dtype=np.float32)

    def score_rules(self, forest: Forest) -> NDArray:
        traits = forest.rule_kinds, forest.rule_gaps, forest.rule_swaps, forest.rule_lengths
        values: NDArray = self._by_shape.take(np.ravel_multi_index(traits, _SHAPES, mode="clip"), axis=0)
        values[:, 0] = forest.rule_lengths
        return values

"""What a scorer is. Each overrides only the passes that it takes part in."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from smt.search.forest import Forest
from smt.search.hypothesis import Hypothesis

MERGE_ORDER = "merge_order"


class Scorer:
    names: tuple[str, ...] = ()  # its features, each of which has a weight
    rescores = False  # it overrides `rescore`, so the best is chosen from a k-best list
    final_only = False  # it has no estimate for search, and so runs only under a system's final weights
    orders_merges = False  # it overrides `merge_logits`

    def score_edges(self, forest: Forest) -> NDArray:
        """Before search: a row for each edge, a column for each name."""
        return np.zeros((len(forest.edge_rules), len(self.names)), np.float32)

    def merge_logits(self, forest: Forest) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The logit of inverting a merge, from which the kernel computes the feature MERGE_ORDER.

        It has a part for each edge, and four for each English word: as the first and the last word of the left
        block, then of the right.
        """
        raise NotImplementedError

    def rescore(self, forest: Forest, hypotheses: Sequence[Hypothesis]) -> NDArray:
        """After search: each hypothesis's exact values, which replace the sums over its edges."""
        raise NotImplementedError

    def explain(self, forest: Forest, hypothesis: Hypothesis) -> Mapping[int, Mapping[str, Any]]:
        """Further fields of `smt.result.Node`, by step. Step 0 stands for the `Derivation` itself."""
        return {}


class RuleScorer(Scorer):
    """One whose values depend on the rule alone. A sentence has several times fewer rules than edges."""

    def score_rules(self, forest: Forest) -> NDArray:
        """A row for each of the forest's rules, a column for each name."""
        raise NotImplementedError

    def score_edges(self, forest: Forest) -> NDArray:
        return self.score_rules(forest).take(forest.edge_rules, axis=0)

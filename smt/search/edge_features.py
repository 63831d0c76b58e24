"""What all the scorers say of a forest's edges."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import RuleScorer, Scorer
from smt.search.forest import Forest


class EdgeFeatures:
    """A table of edges and features. The features of a rule alone are held once for all its edges."""

    def __init__(self, forest: Forest, scorers: Sequence[Scorer]) -> None:
        """The rule scorers must come first."""
        by_rule = [scorer.score_rules(forest) for scorer in scorers if isinstance(scorer, RuleScorer)]
        by_edge = [scorer.score_edges(forest) for scorer in scorers[len(by_rule) :]]
        self._rules = forest.edge_rules
        self._by_rule, self._by_edge = _stacked(by_rule, len(forest.rule_ids)), _stacked(by_edge, len(self._rules))
        self.count = len(self._by_rule) + len(self._by_edge)

    def weighed(self, weights: NDArray[np.float32]) -> NDArray[np.float32]:
        """Each edge's score. This avoids BLAS, whose threads cost more than the sums."""
        scores: NDArray[np.float32] = np.einsum("fe,f->e", self._by_edge, weights[len(self._by_rule) : self.count])
        scores += np.einsum("fr,f->r", self._by_rule, weights[: len(self._by_rule)]).take(self._rules)
        return scores

    def of(self, edges: NDArray) -> NDArray[np.float32]:
        """A row for each of `edges`."""
        by_rule = self._by_rule.take(self._rules.take(edges), axis=1)
        return np.concatenate([by_rule, self._by_edge.take(edges, axis=1)]).T


def _stacked(tables: Sequence[NDArray], length: int) -> NDArray[np.float32]:
    """A row for each feature, since NumPy is slow over short rows."""
    rows = np.empty((sum(table.shape[1] for table in tables), length), np.float32)
    return np.concatenate([table.T for table in tables], out=rows) if tables else rows

"""The scores that training stored with each rule; smt/train/rule_scores.py defines them."""

from numpy.typing import NDArray

from smt.features.scorer import RuleScorer
from smt.pack.folder import Pack
from smt.search.forest import Forest


class RuleScores(RuleScorer):
    def __init__(self, pack: Pack) -> None:
        self._grammar = pack.grammar
        self.names = pack.grammar.score_names

    def score_rules(self, forest: Forest) -> NDArray:
        values: NDArray = self._grammar.scores.of(forest.kernel)
        return values

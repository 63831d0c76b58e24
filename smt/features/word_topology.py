"""WordTM's feature: the sum of the merges' scores over a derivation's Chinese tree (equation 6)."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.result import WordTree
from smt.search.forest import Forest
from smt.search.hypothesis import Hypothesis
from smt.topology.conversion import bundle_cuts, merges_of, runs_of
from smt.topology.model import PART, TopologyModel
from smt.topology.trees import SharedTrees


class WordTopology(Scorer):
    names = ("word_topology",)
    rescores = True

    def __init__(self, pack: Pack) -> None:
        self._model = pack.load(TopologyModel, PART)

    def score_edges(self, forest: Forest) -> NDArray:
        """An estimate, in which each span has the vector of its best tree. Empty runs and merges score nothing."""
        chart, cuts = forest.analysis(self._model.of_forest).chart, forest.analysis(bundle_cuts)
        runs = chart.best[0][tuple(runs_of(cuts).T)]
        merges = chart.merge_scores()[0][tuple(merges_of(cuts).T)]
        totals: NDArray = runs.sum(axis=0) + merges.sum(axis=0)
        return totals.take(forest.edge_bundles)[:, None]

    def rescore(self, forest: Forest, hypotheses: Sequence[Hypothesis]) -> NDArray:
        trees, _, scores = self._run(forest, hypotheses)
        return trees.totals(scores)[:, None]

    def explain(self, forest: Forest, hypothesis: Hypothesis) -> Mapping[int, Mapping[str, Any]]:
        trees, vectors, scores = self._run(forest, [hypothesis])
        labels = self._model.labels(vectors)
        nodes = [WordTree((word, word + 1)) for word in range(forest.length)]
        for (left, right), score, label in zip(trees.children.tolist(), scores.tolist(), labels, strict=True):
            span = nodes[left].words[0], nodes[right].words[1]
            nodes.append(WordTree(span, score, label, (nodes[left], nodes[right])))
        return {0: {"word_tree": nodes[-1]}}

    def _run(self, forest: Forest, hypotheses: Sequence[Hypothesis]) -> tuple[SharedTrees, NDArray, NDArray]:
        charted = forest.analysis(self._model.of_forest)
        trees = charted.trees(forest, [hypothesis.edges for hypothesis in hypotheses])
        return trees, *trees.run(self._model.merge, charted.words)

"""The trained network, as a pack holds it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.pack.grammar import MAX_RULE_SPAN
from smt.pack.network import Network
from smt.search.forest import Forest
from smt.syntax.labels import PHRASE_LABELS
from smt.topology.chart import Chart
from smt.topology.conversion import bundle_cuts, merges_of
from smt.topology.trees import SharedTrees, Trees
from smt.topology.vectors import WordVectors

PART = "wordtm"
MERGE_FILE, LABEL_FILE = "merge.onnx", "label.onnx"


class Charted(NamedTuple):
    """One sentence's word vectors, and its chart."""

    words: NDArray[np.float32]
    chart: Chart

    def trees(self, forest: Forest, derivations: Sequence[NDArray]) -> SharedTrees:
        """The word tree of each derivation, given as its edges. A run of words takes the model's best tree."""
        bundles = forest.edge_bundles.take(np.concatenate(derivations))
        merges = merges_of(forest.analysis(bundle_cuts).take(bundles, axis=0))
        counts = [merges.shape[1] * len(edges) for edges in derivations]
        return SharedTrees(self.chart.middles[0], merges.reshape(-1, 3), counts)

    def best_tree(self) -> SharedTrees:
        return SharedTrees(self.chart.middles[0], np.empty((0, 3), np.int32), [0])


class TopologyModel:
    """Get it by `pack.load(TopologyModel, PART)`."""

    def __init__(self, folder: Path) -> None:
        self.vectors = WordVectors.read(folder)
        self._merge = Network(folder / MERGE_FILE)
        self._label = Network(folder / LABEL_FILE)

    def merge(self, children: NDArray) -> tuple[NDArray, NDArray]:
        parents, scores = self._merge.run(children=children)
        return parents, scores

    def labels(self, parents: NDArray) -> list[str]:
        (probabilities,) = self._label.run(parents=parents)
        return [PHRASE_LABELS[best] for best in probabilities.argmax(axis=1)]

    def best_trees(self, sentences: NDArray) -> Trees:
        """For rows of word ids."""
        return Chart(self.merge, self.vectors.of(sentences), MAX_RULE_SPAN).best_trees()

    def of_forest(self, forest: Forest) -> Charted:
        """Scorers share one chart through `forest.analysis(model.of_forest)`."""
        starts, ends = forest.node_spans.T
        widest = int((ends - starts).max(where=starts > 0, initial=MAX_RULE_SPAN))
        words = self.vectors.of(forest.symbols)
        return Charted(words, Chart(self.merge, words[None], widest))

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
from smt.topology.conversion import is_real, merges_of, runs_of
from smt.topology.trees import Trees
from smt.topology.vectors import WordVectors

PART = "wordtm"
MERGE_FILE, LABEL_FILE = "merge.onnx", "label.onnx"


class Charted(NamedTuple):
    """One sentence's word vectors, and its chart."""

    words: NDArray[np.float32]
    chart: Chart

    def trees(self, derivations: Sequence[NDArray]) -> Trees:
        """The word tree of each derivation, given as its rules' cuts. A run of words takes the model's best tree."""
        cuts = np.concatenate(derivations)
        owners = np.repeat(np.arange(len(derivations)), [len(each) for each in derivations])
        merges, runs = merges_of(cuts), runs_of(cuts)
        rules, slots = is_real(merges).nonzero()
        given = np.column_stack([owners[rules], merges[rules, slots]])
        rules, slots = (runs[..., 1] - runs[..., 0] > 1).nonzero()
        chosen = self.chart.merges_under(owners[rules], np.zeros_like(rules), *runs[rules, slots].T)
        return Trees(np.concatenate([given, chosen]), len(derivations), self.chart.length)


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
        words = self.vectors.of([forest.symbols])
        return Charted(words, Chart(self.merge, words, widest))

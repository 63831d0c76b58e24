"""The recursive network in NumPy (equations 2 to 4), its max-margin objective (5 to 8), and its export."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_softmax

from smt.syntax.labels import PHRASE_LABELS
from smt.topology.chart import Chart
from smt.topology.model import LABEL_FILE, MERGE_FILE
from smt.topology.trees import Trees, cross
from smt.train.onnx_graph import Graph
from smt.train.wordtm.labelling import NO_LABEL

SPAN_LOSS = 0.05  # the paper's λ
_LABEL_SHARE = 0.02  # the labels' cross-entropy beside the margin, which λ makes small
_FORBIDDEN = -1e3


class Examples(NamedTuple):
    """Sentences of one length. The last two are tables by sentence, start and end."""

    words: NDArray
    spans: NDArray[np.bool_]  # those of the forced tree
    labels: NDArray[np.int8]


class RecursiveNetwork:
    def __init__(self, size: int, random: np.random.Generator) -> None:
        # A parent starts out near the mean of its children, as in Socher et al. (2013). A sigmoid's slope is 1/4.
        merge = np.tile(2 * np.eye(size), (2, 1)) + random.normal(0, 1 / np.sqrt(size), (2 * size, size))
        self.parameters: dict[str, NDArray] = {
            "merge": merge.astype(np.float32),
            "bias": np.full(size, -2, np.float32),
            "score": random.normal(0, 0.01, size).astype(np.float32),
            "label": np.zeros((size, len(PHRASE_LABELS)), np.float32),
        }

    def merge(self, children: NDArray) -> tuple[NDArray, NDArray]:
        parents = children @ self.parameters["merge"]
        parents += self.parameters["bias"]
        np.exp(np.negative(parents, out=parents), out=parents)  # in place, since search spends most of its time here
        np.reciprocal(np.add(parents, 1, out=parents), out=parents)
        return parents, parents @ self.parameters["score"]

    def loss(self, examples: Examples) -> tuple[float, dict[str, NDArray]]:
        """The batch's mean of -J and the labels' loss, with its sub-gradient."""
        words, (count, length, _) = examples.words, examples.words.shape
        wrong = crossing(examples.spans)
        forced = Chart(self.merge, words, length, np.float32(_FORBIDDEN) * wrong)
        rival = Chart(self.merge, words, length, np.float32(SPAN_LOSS) * wrong)
        margins = np.maximum(rival.best[:, 0, length] - forced.best[:, 0, length], 0)
        pull = (margins > 0).astype(words.dtype) / count
        label_loss, down = self._backward(forced.best_trees(), words, -pull, examples.labels)
        _, up = self._backward(rival.best_trees(), words, pull, np.full_like(examples.labels, NO_LABEL))
        return float(margins.mean() + label_loss), {name: down[name] + up[name] for name in down}

    def _backward(
        self, trees: Trees, words: NDArray, pull: NDArray, labels: NDArray
    ) -> tuple[float, dict[str, NDArray]]:
        """Back-propagation through structure, for `pull` times each tree's score plus the labels' loss."""
        parameters, leaves, size = self.parameters, trees.count * trees.length, words.shape[2]
        vectors, _ = trees.run(self.merge, words)
        parents, (tree, start, _, end) = vectors[leaves:], trees.merges.T

        wanted = labels[tree, start, end, None] == np.arange(len(PHRASE_LABELS))
        logs = log_softmax(parents @ parameters["label"], axis=1)
        share = _LABEL_SHARE / trees.count
        label_slopes = share * (np.exp(logs) * wanted.any(axis=1, keepdims=True) - wanted)

        slopes = np.zeros_like(vectors)
        inner = slopes[leaves:]
        inner += pull[tree, None] * parameters["score"] + label_slopes @ parameters["label"].T
        for level in reversed(trees.levels):
            inner[level] *= parents[level] * (1 - parents[level])
            slopes[trees.children[level]] += (inner[level] @ parameters["merge"].T).reshape(-1, 2, size)
        return -share * float(logs[wanted].sum()), {
            "merge": vectors[trees.children].reshape(-1, 2 * size).T @ inner,
            "bias": inner.sum(axis=0),
            "score": pull[tree] @ parents,
            "label": parents.T @ label_slopes,
        }

    def export(self, folder: Path) -> None:
        parameters = self.parameters
        graph = Graph()
        summed = graph.apply("Gemm", graph.input("children", np.float32, 2), parameters["merge"], parameters["bias"])
        parents = graph.apply("Sigmoid", summed)
        graph.save(folder / MERGE_FILE, parents, graph.apply("MatMul", parents, parameters["score"]))
        graph = Graph()
        logits = graph.apply("MatMul", graph.input("parents", np.float32, 2), parameters["label"])
        graph.save(folder / LABEL_FILE, graph.apply("Softmax", logits))


def crossing(spans: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """By sentence, start and end: the spans that cross one of `spans`.

    These are the spans that equation 7 counts as wrong, except that any tree over a rule's run of words is right.
    """
    count, length, _ = spans.shape
    start, end = np.divmod(np.arange((length + 1) ** 2), length + 1)
    given = slice(length * (length + 1))
    crosses = cross(start[given, None], end[given, None], start, end).astype(np.float32)
    found: NDArray[np.bool_] = spans.reshape(count, -1).astype(np.float32) @ crosses > 0
    return found.reshape(count, length + 1, length + 1)

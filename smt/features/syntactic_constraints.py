"""Soft syntactic constraints (Chiang, Marton and Resnik 2008): rules that match a constituent, or cross one."""

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.search.forest import Forest, Kind
from smt.syntax.labels import PHRASE_LABELS
from smt.syntax.parser import PART, Parser
from smt.syntax.tree import Tree
from smt.topology.trees import cross


class FineConstraints(Scorer):
    names = tuple(f"{relation}_{label}" for relation in ("matches", "crosses") for label in PHRASE_LABELS)

    def __init__(self, pack: Pack) -> None:
        self._parser = pack.load(Parser, PART)

    def score_edges(self, forest: Forest) -> NDArray:
        by_node = self._features(relations(forest.analysis(self._parser.of_forest), forest.node_spans))
        is_rule = forest.edge_kinds <= Kind.INVERTED  # glue claims nothing about its span
        features: NDArray = by_node.take(forest.edge_heads, axis=0) & is_rule[:, None]
        return features.astype(np.float32)

    def _features(self, by_label: NDArray[np.bool_]) -> NDArray:
        return by_label.reshape(len(by_label), -1)


class CoarseConstraints(FineConstraints):
    """All labels pooled."""

    names = ("matches_phrase", "crosses_phrase")

    def _features(self, by_label: NDArray[np.bool_]) -> NDArray:
        return np.asarray(by_label.any(axis=2))


def relations(tree: Tree, spans: NDArray) -> NDArray[np.bool_]:
    """For each span and each label: whether it matches a constituent with that label, and whether it crosses one."""
    labelled = np.array([phrase.label for phrase in tree.phrases])[:, None] == np.array(PHRASE_LABELS)
    first, last = np.array([(phrase.start, phrase.end) for phrase in tree.phrases]).T
    start, end = spans[:, :1], spans[:, 1:]
    return np.stack([(start == first) & (end == last), cross(start, end, first, last)], axis=1) @ labelled

"""LABTG's annotated reordering model (LAR): the order of two blocks, from what the parse says of them."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.search.forest import Forest
from smt.search.hypothesis import Hypothesis
from smt.syntax import parser
from smt.syntax.annotation import Scheme, readable
from smt.syntax.junctions import OrderingEdges, annotated_atoms
from smt.syntax.maxent import Maxent

PART = "annotated_order"


class AnnotatedOrder(Scorer):
    names = ("annotated_merge_order", "annotated_gap_order")

    def __init__(self, pack: Pack) -> None:
        self._parser = pack.load(parser.Parser, parser.PART)
        self._model = pack.load(Maxent, PART)
        self._scheme = Scheme(self._model.settings["scheme"])

    def score_edges(self, forest: Forest) -> NDArray:
        ordering, values = forest.analysis(OrderingEdges), super().score_edges(forest)
        values[ordering.edges, np.where(ordering.merges, 0, 1)] = forest.analysis(self._log_probabilities)[
            ordering.edges
        ]
        return values

    def explain(self, forest: Forest, hypothesis: Hypothesis) -> Mapping[int, Mapping[str, Any]]:
        starts, ends = forest.edge_spans.take(hypothesis.edges, axis=0).T
        spans = forest.analysis(self._parser.annotate).spans(0, starts, ends)
        fields: list[dict[str, Any]] = [
            {"annotation": annotation} for annotation in readable(forest.sentence.words, spans, starts, self._scheme)
        ]
        for step, value in enumerate(forest.analysis(self._log_probabilities).take(hypothesis.edges).tolist()):
            if not math.isnan(value):
                fields[step]["order_probability"] = math.exp(value)
        return dict(enumerate(fields))

    def _log_probabilities(self, forest: Forest) -> NDArray:
        """Of each edge's own order; not a number where it orders nothing."""
        ordering = forest.analysis(OrderingEdges)
        atoms = annotated_atoms(forest.analysis(self._parser.annotate), ordering.junctions, self._scheme)
        logits = self._model.logits(atoms).take(ordering.places)
        values = np.full(len(forest.edge_rules), np.nan, np.float32)
        values[ordering.edges] = -np.logaddexp(0, np.where(ordering.swapped, -logits, logits))
        return values

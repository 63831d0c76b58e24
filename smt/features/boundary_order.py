"""Boundary-word reordering (Xiong et al. 2006): a merge's order, from the words at the edges of its two blocks."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.search.forest import Forest, Kind
from smt.search.hypothesis import Hypothesis
from smt.syntax.junctions import OrderingEdges, boundary_words
from smt.syntax.maxent import Maxent

PART = "boundary_order"


class BoundaryOrder(Scorer):
    orders_merges = True

    def __init__(self, pack: Pack) -> None:
        self._chinese = pack.load(Maxent, PART)
        common = pack.load(_read_english, PART)
        self._english = np.zeros((len(pack.grammar.english), 4), np.float32)
        self._english[: len(common)] = common

    def merge_logits(self, forest: Forest) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        ordering = forest.analysis(OrderingEdges)
        by_junction = self._chinese.logits(boundary_words(np.array([forest.symbols]), ordering.junctions))
        logits = np.zeros(len(forest.edge_rules), np.float32)
        logits[ordering.edges] = by_junction.take(ordering.places)
        return logits, self._english

    def explain(self, forest: Forest, hypothesis: Hypothesis) -> Mapping[int, Mapping[str, Any]]:
        kinds = forest.edge_kinds.take(hypothesis.edges)
        steps = np.flatnonzero((kinds == Kind.STRAIGHT) | (kinds == Kind.INVERTED)).tolist()
        # The decoder puts MERGE_ORDER last.
        return {step: {"order_probability": math.exp(hypothesis.step_features[step, -1])} for step in steps}


def _read_english(folder: Path) -> NDArray:
    """The part of the logit that the kernel adds, for as many of the commonest words as have one."""
    table: NDArray = np.load(folder / "english.npy")
    return table

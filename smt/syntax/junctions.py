"""Places where two blocks of a sentence meet, and the atoms from which the reordering models' features are made.

Training and search both describe a junction here, so they cannot disagree.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.arrays import distinct
from smt.search.forest import Forest, Kind
from smt.syntax.annotation import Annotated, Scheme

_WIDTH_CLASSES = np.array([0, 1, 2, 3, 4, 4, 5, 5, 5, 6])


class Junctions(NamedTuple):
    """The left block is words[start:middle] of a sentence, and the right one words[middle:end]."""

    sentence: NDArray
    start: NDArray
    middle: NDArray
    end: NDArray


def distinct_junctions(forest: Forest, start: NDArray, middle: NDArray, end: NDArray) -> tuple[Junctions, NDArray]:
    """Those of one sentence, and the place among them of each that was given."""
    side = forest.length + 1
    codes, places = distinct((start * side + middle) * side + end, side**3)
    return Junctions(*np.unravel_index(codes, (1, side, side, side))), places


class OrderingEdges:
    """A forest's merges and two-gap rules. Get it by `forest.analysis(OrderingEdges)`.

    The words between a rule's gaps count with the left block, so [1] 的 [2] is judged as a merge of [1] 的 and [2].
    """

    def __init__(self, forest: Forest) -> None:
        self.edges = np.flatnonzero((forest.edge_tails[:, 1] >= 0) & (forest.edge_kinds <= Kind.INVERTED))
        self.swapped = forest.rule_swaps.take(forest.edge_rules.take(self.edges)) > 0
        self.merges = forest.edge_kinds.take(self.edges) != Kind.RULE
        tails = forest.node_spans.take(forest.edge_tails.take(self.edges, axis=0), axis=0)
        self.junctions, self.places = distinct_junctions(forest, tails[:, 0, 0], tails[:, 1, 0], tails[:, 1, 1])


def boundary_words(words: NDArray, junctions: Junctions) -> dict[str, NDArray]:
    """`words` has a row of ids for each sentence."""
    sentence, start, middle, end = junctions
    ids = words[sentence, np.array([start, middle - 1, middle, end - 1])]
    return dict(zip(("left.first", "left.last", "right.first", "right.last"), ids, strict=True))


def annotated_atoms(annotated: Annotated, junctions: Junctions, scheme: Scheme) -> dict[str, NDArray]:
    sentence, start, middle, end = junctions
    starts, ends = np.array([start, middle, start]), np.array([middle, end, end])
    spans, tags = annotated.spans(sentence, starts, ends), annotated.tags
    by_block = {
        "cover": spans.cover,
        "label": spans.labels(scheme),
        "head": annotated.words[sentence, starts + spans.head],
        "tag": spans.tag,
        "kind": 2 * spans.cover + spans.whole,
        "width": _WIDTH_CLASSES.take(ends - starts, mode="clip"),
        "first_tag": tags[sentence, starts],
        "last_tag": tags[sentence, ends - 1],
    }
    atoms = {
        f"{block}.{name}": row
        for name, rows in by_block.items()
        for block, row in zip(("left", "right", "parent"), rows, strict=True)
    }
    around = {"before": tags[sentence, start - 1], "after": tags[sentence, end], "question": annotated.asks[sentence]}
    return atoms | around | boundary_words(annotated.words, junctions)

"""LABTG's annotated translation model: p(y|x#a) and p(x#a|y), for a phrase x with annotation a and translation y.

Each is given as its ratio to the plain probability, which is a feature already. An unseen (x#a, y) has a ratio
of 1, and so backs off to the plain rule.
"""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.arrays import find
from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.search.forest import Forest, Kind
from smt.syntax import parser
from smt.syntax.annotation import Scheme
from smt.syntax.rule_keys import annotation_numbers, combine, hash_runs, stored_keys

PART = "annotated_rules"
STEP = 1 / 32  # the unit of the stored logarithms


class _Table:
    def __init__(self, folder: Path) -> None:
        self.scheme = Scheme(json.loads((folder / "settings.json").read_bytes())["scheme"])
        self.keys = np.load(folder / "keys.npy")
        self.ratios = np.append(np.load(folder / "ratios.npy"), np.zeros((1, 2), np.int8), axis=0)


class AnnotatedRules(Scorer):
    names = ("english_given_annotated", "annotated_given_english", "annotation_seen")

    def __init__(self, pack: Pack) -> None:
        self._parser = pack.load(parser.Parser, parser.PART)
        self._table = pack.load(_Table, PART)

    def score_edges(self, forest: Forest) -> NDArray:
        table, annotated = self._table, forest.analysis(self._parser.annotate)
        edges = np.flatnonzero((forest.edge_tails[:, 0] < 0) & (forest.edge_kinds == Kind.RULE))
        nodes, (starts, ends) = forest.edge_heads.take(edges), forest.node_spans.T
        chinese = hash_runs(annotated.words[0], starts, ends).take(nodes)
        rules = forest.edge_rules.take(edges)
        english = hash_runs(forest.rule_words, *forest.rule_first_word.take([rules, rules + 1]))
        annotations = annotation_numbers(annotated.spans(0, starts, ends), table.scheme).take(nodes)
        places = find(table.keys, stored_keys(combine(chinese, english), annotations))
        values = super().score_edges(forest)
        values[edges, :2] = table.ratios.take(places, axis=0) * STEP
        values[edges, 2] = places < len(table.keys)
        return values

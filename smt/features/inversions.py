"""How likely it is that the two runs which an edge inverts are blocks at all, and inverted ones.

LABTG's model learns only from true blocks, so it knows that 在北京 goes after a verb, but not that it must go after
the verb's object too. This one also learns from the spans that are no blocks. Any shape of rule may invert:
在 [1] 学 → study in [1] inverts 在 [1] and 学, just as a merge of those two blocks would.
"""

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.search import _kernel
from smt.search.forest import Forest, Kind
from smt.syntax import parser
from smt.syntax.annotation import Scheme
from smt.syntax.junctions import annotated_atoms, distinct_junctions
from smt.syntax.maxent import Maxent

PART = "inversions"


class Inversions(Scorer):
    names = ("merge_inversion", "rule_inversion", "inverting_rules")

    def __init__(self, pack: Pack) -> None:
        self._parser = pack.load(parser.Parser, parser.PART)
        self._model = pack.load(Maxent, PART)
        self._scheme = Scheme(self._model.settings["scheme"])

    def score_edges(self, forest: Forest) -> NDArray:
        moves = _kernel.find_moves(forest.kernel)
        edges, (junctions, places) = moves.edges, distinct_junctions(forest, *moves.cuts.T)
        logits = self._model.logits(annotated_atoms(forest.analysis(self._parser.annotate), junctions, self._scheme))
        by_rule = forest.edge_kinds.take(edges) == Kind.RULE
        values = super().score_edges(forest)
        values[edges, by_rule.astype(np.intp)] = logits.take(places)
        values[edges, 2] = by_rule
        return values

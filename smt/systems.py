"""The systems that `--system` names."""

from smt.features.annotated_order import AnnotatedOrder
from smt.features.annotated_rules import AnnotatedRules
from smt.features.boundary_order import BoundaryOrder
from smt.features.clauses import Clauses
from smt.features.draft import DraftAgreement
from smt.features.inversions import Inversions
from smt.features.neural import Neural
from smt.features.offers import Offers
from smt.features.penalties import Penalties
from smt.features.rule_scores import RuleScores
from smt.features.word_choice import WordChoice
from smt.features.word_topology import WordTopology
from smt.search.decoder import Effort, System
from smt.search.forest import RuleSet

BASE = (RuleScores, Penalties, Offers, Clauses)
_LABTG = (BoundaryOrder, AnnotatedOrder, AnnotatedRules)
_WORDTM = (WordTopology, WordChoice)
_BTG = RuleSet(gaps=False, merge_span=15)

SYSTEMS = {
    "hiero": System(RuleSet(), BASE, Effort(pop_limit=80, focus=0.7)),
    "wordtm": System(RuleSet(), (*BASE, *_WORDTM), Effort(rescored=8)),
    "mebtg": System(_BTG, (*BASE, BoundaryOrder)),
    "labtg": System(_BTG, (*BASE, *_LABTG)),
    "full": System(
        RuleSet(merge_span=12),
        (*BASE, *_LABTG, Inversions, *_WORDTM, DraftAgreement, Neural),
        Effort(pop_limit=200, beam=20, rescored=30, touch_up=True),
    ),
}

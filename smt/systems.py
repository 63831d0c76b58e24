"""The systems that `--system` names."""

from smt.features.clauses import Clauses
from smt.features.offers import Offers
from smt.features.penalties import Penalties
from smt.features.rule_scores import RuleScores
from smt.search.decoder import System
from smt.search.forest import RuleSet

BASE = (RuleScores, Penalties, Offers, Clauses)

SYSTEMS = {
    "hiero": System(RuleSet(), BASE),
    "full": System(RuleSet(), BASE),
}

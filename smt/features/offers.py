"""How far to trust a number or name that a rule offers but is not sure of."""

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import RuleScorer
from smt.pack.folder import Pack
from smt.search.forest import Forest, Kind
from smt.text.tokens import Slot


class Offers(RuleScorer):
    names = ("offered_names", "offered_numbers", "offered_words")

    def __init__(self, pack: Pack) -> None:
        pass

    def score_rules(self, forest: Forest) -> NDArray:
        offers, values = forest.sentence.offers, np.zeros((len(forest.rule_ids), len(self.names)), np.float32)
        if not offers:
            return values
        for rule in np.flatnonzero((forest.rule_kinds == Kind.EXTRA) & (forest.rule_ids < len(offers))):
            offer = offers[forest.rule_ids[rule]]
            name = offer.filling.slot in (Slot.PERSON, Slot.PLACE, Slot.TERM)
            values[rule] = name, not name, offer.last - offer.first
        return values

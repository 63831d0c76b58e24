"""How far to trust a number or name that a rule offers but is not sure of."""

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.search.forest import Forest, Kind
from smt.text.tokens import Slot


class Offers(Scorer):
    names = ("offered_names", "offered_numbers", "offered_words")

    def __init__(self, pack: Pack) -> None:
        pass

    def score_edges(self, forest: Forest) -> NDArray:
        offers = forest.sentence.offers
        if not offers:
            return super().score_edges(forest)
        by_rule = np.zeros((len(forest.rule_ids), len(self.names)), np.float32)
        for rule in np.flatnonzero((forest.rule_kinds == Kind.EXTRA) & (forest.rule_ids < len(offers))):
            offer = offers[forest.rule_ids[rule]]
            name = offer.filling.slot in (Slot.PERSON, Slot.PLACE, Slot.TERM)
            by_rule[rule] = name, not name, offer.last - offer.first
        return by_rule.take(forest.edge_rules, axis=0)

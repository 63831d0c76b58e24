"""A small Transformer's opinion of whole translations."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import Scorer
from smt.neural.model import NeuralModel
from smt.neural.symbols import PART
from smt.pack.folder import Pack
from smt.pack.vocabulary import UNKNOWN
from smt.search.forest import Forest
from smt.search.hypothesis import Hypothesis
from smt.search.wording import word_out
from smt.text.english import split_words
from smt.text.tokens import Slot


class Neural(Scorer):
    # All the words that it does not know share one probability, so they need a price of their own.
    names = ("neural", "neural_unknown")
    rescores = final_only = True

    def __init__(self, pack: Pack) -> None:
        self._model = pack.load(NeuralModel, PART)
        self._english = pack.grammar.english

    def rescore(self, forest: Forest, hypotheses: Sequence[Hypothesis]) -> NDArray:
        return self.judge(forest, [word_out(forest, each, self._english).words for each in hypotheses])

    def draft(self, forest: Forest) -> list[str]:
        """The network's own translation, with the slots of each kind filled in the order of the Chinese."""
        fillings: dict[str, list[str]] = defaultdict(list)
        for token in reversed(forest.sentence.tokens):
            if token.filling:
                fillings[token.word].append(token.filling.english)
        words = map(self._model.symbols.english.word, forest.analysis(self._model.of_forest).draft.words[1:-1])
        return [fillings[word].pop() if fillings[word] else word for word in words]

    def judge(self, forest: Forest, translations: Sequence[Sequence[str]]) -> NDArray:
        """It sees what it saw in training: a slot only where the Chinese has one, and never a term's."""
        symbols = self._model.symbols
        slots = {token.filling.english: token.word for token in forest.sentence.tokens if token.filling}

        @cache
        def encode(item: str) -> list[int]:
            slot = slots.get(item, Slot.TERM)
            return symbols.english.encode(split_words(item) if slot == Slot.TERM else [slot])

        english = [[word for item in items for word in encode(item)] for items in translations]
        as_log10 = forest.analysis(self._model.of_forest).log_probabilities(english) / math.log(10)
        return np.stack([as_log10, [words.count(UNKNOWN) for words in english]], axis=1)

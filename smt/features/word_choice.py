"""How well each rule's English suits the places of its Chinese words in the sentence's word tree."""

import numpy as np
from numpy.typing import NDArray

from smt.arrays import distinct
from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.search import _kernel
from smt.search.forest import Forest
from smt.topology import choice, model


class WordChoice(Scorer):
    """Sums for the English words that are linked, for those that are not, and for the Chinese words that are not."""

    names = ("word_choice", "word_insertion", "word_omission")

    def __init__(self, pack: Pack) -> None:
        self._topology = pack.load(model.TopologyModel, model.PART)
        self._choice = pack.load(choice.ChoiceModel, choice.PART)

    def score_edges(self, forest: Forest) -> NDArray:
        words = np.append(forest.rule_words, choice.OMITTED)
        english, columns = distinct(words, words.max() + 1)
        distances = forest.analysis(self._topology.of_forest).best_tree().distances()[0]
        scores = self._choice.scores(np.array(forest.symbols), distances, english)
        sums: NDArray = _kernel.sum_word_pairs(forest.kernel, scores, columns)
        return sums

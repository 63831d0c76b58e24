"""How well each rule's English suits the places of its Chinese words in the sentence's word tree."""

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import Scorer
from smt.pack.folder import Pack
from smt.pack.grammar import MAX_SOURCE_SYMBOLS
from smt.pack.vocabulary import GAP, SECOND_GAP
from smt.search.forest import Forest, Kind
from smt.topology import choice, model
from smt.topology.conversion import shapes_of

_SYMBOLS = np.arange(MAX_SOURCE_SYMBOLS)
_IN_MASK = np.arange(1 << MAX_SOURCE_SYMBOLS)[:, None] >> _SYMBOLS & 1
_FIRST_IN_MASK = _IN_MASK.argmax(axis=1)


class WordChoice(Scorer):
    """Sums for the English words that are linked, for those that are not, and for the Chinese words that are not."""

    names = ("word_choice", "word_insertion", "word_omission")

    def __init__(self, pack: Pack) -> None:
        self._topology = pack.load(model.TopologyModel, model.PART)
        self._choice = pack.load(choice.ChoiceModel, choice.PART)

    def score_edges(self, forest: Forest) -> NDArray:
        english, columns = np.unique(np.append(forest.rule_words, choice.OMITTED), return_inverse=True)
        distances = forest.analysis(self._topology.of_forest).chart.best_trees().distances()[0]
        scores = self._choice.scores(np.array(forest.symbols), distances, english)
        rules = _Rules(forest)
        return np.column_stack([rules.sum_english(scores, columns), rules.sum_unlinked(scores[:, columns[-1]])])


class _Rules:
    """Finds, for all edges at once, the places in the sentence that their rules' words belong to."""

    def __init__(self, forest: Forest) -> None:
        self._forest = forest
        cuts, self._shape_of_edge = forest.analysis(shapes_of)
        self._places, self._is_word = _symbol_places(cuts)
        self._rule_of_word = np.repeat(np.arange(len(forest.rule_kinds)), np.diff(forest.rule_first_word))

    def sum_english(self, scores: NDArray, columns: NDArray) -> NDArray:
        """For each edge, over its linked English words and over the rest. Each of `rule_words` has a column."""
        forest = self._forest
        words, links = forest.rule_words, forest.rule_links
        scored = ((words > SECOND_GAP) & (forest.rule_kinds == Kind.RULE).take(self._rule_of_word)).nonzero()[0]
        edges, uses = _uses(forest, self._rule_of_word.take(scored))
        uses = scored.take(uses)
        owners = self._places[self._shape_of_edge.take(edges), _owners(words, links).take(uses)]
        values = scores[owners, columns.take(uses)]
        return np.bincount(2 * edges + (links.take(uses) == 0), values, 2 * len(forest.edge_rules)).reshape(-1, 2)

    def sum_unlinked(self, scores: NDArray) -> NDArray:
        """For each edge, over its Chinese words that have no English. `scores` has one for each of the sentence's."""
        forest = self._forest
        linked = np.zeros(len(forest.rule_kinds), np.uint8)
        np.bitwise_or.at(linked, self._rule_of_word, forest.rule_links)
        by_symbol = scores.take(self._places[:, :MAX_SOURCE_SYMBOLS], mode="clip") * self._is_word
        by_mask = by_symbol @ (1 - _IN_MASK.T)
        return by_mask[self._shape_of_edge, linked.take(forest.edge_rules)] * (forest.edge_kinds == Kind.RULE)


def _symbol_places(cuts: NDArray) -> tuple[NDArray, NDArray[np.bool_]]:
    """For each shape: where each Chinese symbol starts in the sentence, then each gap; and which symbols are words."""
    start, first, after_first, second, after_second, end = cuts.T[:, :, None]
    places = start + _SYMBOLS
    places += (places > first) * np.maximum(after_first - first - 1, 0)
    places += (places > second) * np.maximum(after_second - second - 1, 0)
    in_gap = ((first <= places) & (places < after_first)) | ((second <= places) & (places < after_second))
    return np.concatenate([places, first, second], axis=1), (places < end) & ~in_gap


def _owners(words: NDArray, links: NDArray) -> NDArray:
    """The column of `_symbol_places` that each English symbol belongs to. An unlinked word goes with what follows."""
    is_gap = (words == GAP) | (words == SECOND_GAP)
    own = np.where(is_gap, MAX_SOURCE_SYMBOLS - GAP + words, _FIRST_IN_MASK.take(links))
    anchors = (is_gap | (links > 0)).nonzero()[0]
    owners: NDArray = own.take(anchors.take(anchors.searchsorted(np.arange(len(words))), mode="clip"))
    return owners


def _uses(forest: Forest, rules: NDArray) -> tuple[NDArray, NDArray]:
    """Each edge with each place in the sorted `rules` that holds its rule."""
    counts = np.bincount(rules, minlength=len(forest.rule_kinds))
    sizes = counts.take(forest.edge_rules)
    edges = np.repeat(np.arange(len(sizes)), sizes)
    return edges, np.arange(len(edges)) + (counts.cumsum().take(forest.edge_rules) - sizes.cumsum()).take(edges)

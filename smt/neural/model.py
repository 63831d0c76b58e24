"""Runs the exported Transformer: it scores many translations of one sentence, or drafts its own."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.neural.prefixes import PrefixTree, prefix_trees
from smt.neural.shape import BANDS, POSITIONS, attention_bias
from smt.neural.symbols import Symbols
from smt.pack.network import Network
from smt.pack.vocabulary import BEGIN, END
from smt.search.forest import Forest

NETWORK = "transformer.onnx"


class Draft(NamedTuple):
    """The network's own translation, taking the likeliest word each time."""

    words: list[int]  # from BEGIN to END, unless it ran too long
    expected_counts: NDArray[np.float32]  # for every English word, its probabilities at all the steps, summed


class NeuralModel:
    def __init__(self, folder: Path) -> None:
        self.symbols = Symbols(folder)
        self._network = Network(folder / NETWORK)

    def read(self, chinese: NDArray[np.int64]) -> "Reading":
        """`chinese` is from `Symbols.spell_sentence`."""
        return Reading(self._network, chinese)

    def of_forest(self, forest: Forest) -> "Reading":
        """Scorers share one reading through `forest.analysis(model.of_forest)`."""
        return self.read(self.symbols.spell_sentence(forest.sentence.words))


class Reading:
    """One Chinese sentence, which is encoded only once. English words are ids in `Symbols.english`."""

    def __init__(self, network: Network, chinese: NDArray[np.int64]) -> None:
        places = np.arange(len(chinese))
        self._network = network
        self._longest_draft = 2 * len(chinese) + 6
        self._chinese: dict[str, NDArray] = {
            "chinese": chinese,
            "chinese_positions": np.minimum(places, POSITIONS - 1),
            "chinese_bias": attention_bias(places),
            "encoded": np.zeros((0, 0), np.float32),
        }

    def log_probabilities(self, translations: Sequence[Sequence[int]]) -> NDArray:
        order = sorted(range(len(translations)), key=lambda at: list(translations[at]))
        totals: list[float] = []
        for tree in prefix_trees([translations[at] for at in order]):
            by_step = self._score_steps(tree).tolist()
            totals += (sum(map(by_step.__getitem__, steps)) for steps in tree.translations)
        return np.array(totals)[np.argsort(order)]

    @cached_property
    def draft(self) -> Draft:
        words = [BEGIN]
        while words[-1] != END and len(words) <= self._longest_draft:
            last = np.array([len(words) - 1])
            word = self._run_line(words, [last, *[last[:0]] * len(BANDS)])[0].argmax()
            if word >= BANDS[0]:  # only then can a later band hold the likeliest word
                word = self._probabilities(words, last).argmax()
            words.append(int(word))
        return Draft(words, self._probabilities(words, np.arange(len(words) - 1)).sum(axis=0))

    def _probabilities(self, words: list[int], places: NDArray) -> NDArray[np.float32]:
        """Of every English word, after each of `places`."""
        first, *later = self._run_line(words, [places] * (len(BANDS) + 1))
        within = (each + first[:, [BANDS[0] + band]] for band, each in enumerate(later))
        probabilities: NDArray[np.float32] = np.exp(np.hstack([first[:, : BANDS[0]], *within]))
        return probabilities

    def _run_line(self, words: list[int], askers: Sequence[NDArray]) -> list[NDArray]:
        return self._run(words, np.arange(len(words)), np.tri(len(words), dtype=bool), askers)

    def _score_steps(self, tree: PrefixTree) -> NDArray:
        nodes, words = np.array(tree.step_nodes), np.array(tree.step_words)
        bands = np.searchsorted(BANDS, words, side="right")
        askers = [np.unique(nodes[bands == band]) for band in range(1, len(BANDS) + 1)]
        first, *later = self._run(
            tree.words, np.array(tree.depths), tree.ancestry(), [np.arange(len(tree.words)), *askers]
        )
        scores: NDArray = first[nodes, np.where(bands > 0, BANDS[0] + bands - 1, words)]
        for band, (within, rows, start) in enumerate(zip(later, askers, BANDS, strict=True), 1):
            steps = bands == band
            scores[steps] += within[np.searchsorted(rows, nodes[steps]), words[steps] - start]
        return scores

    def _run(self, words: list[int], depths: NDArray, visible: NDArray, askers: Sequence[NDArray]) -> list[NDArray]:
        """Each band's log probabilities, after those of `words` that ask for it."""
        encoded, *bands = self._network.run(
            **self._chinese,
            english=np.array(words),
            english_positions=np.minimum(depths, POSITIONS - 1),
            english_bias=attention_bias(depths, visible),
            **{f"band_{band}_askers": rows for band, rows in enumerate(askers)},
        )
        self._chinese |= {"chinese": self._chinese["chinese"][:0], "encoded": encoded}  # given no words, it takes these
        return bands

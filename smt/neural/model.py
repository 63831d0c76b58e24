"""Runs the exported Transformer over many translations of one sentence."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.neural.prefixes import PrefixTree, prefix_trees
from smt.neural.shape import BANDS, POSITIONS, attention_bias
from smt.neural.symbols import Symbols
from smt.pack.network import Network

NETWORK = "transformer.onnx"


class NeuralModel:
    def __init__(self, folder: Path) -> None:
        self.symbols = Symbols(folder)
        self._network = Network(folder / NETWORK)

    def log_probabilities(self, chinese: NDArray[np.int64], translations: Sequence[Sequence[int]]) -> NDArray:
        """`chinese` is from `Symbols.spell_sentence`, and `translations` are in `Symbols.english`."""
        order = sorted(range(len(translations)), key=lambda at: list(translations[at]))
        totals: list[float] = []
        for tree in prefix_trees([translations[at] for at in order]):
            by_step = self._score_steps(chinese, tree).tolist()
            totals += (sum(map(by_step.__getitem__, steps)) for steps in tree.translations)
        return np.array(totals)[np.argsort(order)]

    def _score_steps(self, chinese: NDArray[np.int64], tree: PrefixTree) -> NDArray:
        places, depths = np.arange(len(chinese)), np.array(tree.depths)
        nodes, words = np.array(tree.step_nodes), np.array(tree.step_words)
        bands = np.searchsorted(BANDS, words, side="right")
        # The root is always among them, since the network cannot take an empty list.
        askers = [np.union1d(nodes[bands == band], [0]) for band in range(1, len(BANDS) + 1)]
        first, *later = self._network.run(
            chinese=chinese,
            chinese_positions=np.minimum(places, POSITIONS - 1),
            chinese_bias=attention_bias(places),
            english=np.array(tree.words),
            english_positions=np.minimum(depths, POSITIONS - 1),
            english_bias=attention_bias(depths, tree.ancestry()),
            **{f"band_{band}_askers": rows for band, rows in enumerate(askers, 1)},
        )
        scores: NDArray = first[nodes, np.where(bands > 0, BANDS[0] + bands - 1, words)]
        for band, (within, rows, start) in enumerate(zip(later, askers, BANDS, strict=True), 1):
            steps = bands == band
            scores[steps] += within[np.searchsorted(rows, nodes[steps]), words[steps] - start]
        return scores

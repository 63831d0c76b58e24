"""WordTM's English side: how a Chinese word's place in the word tree bears on the English that it gives.

The network's score for an English word is log p(English | word, context) - log p(English | word).
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.pack.network import Network
from smt.pack.vocabulary import GAP

PART = "word_choice"
FILE = "choice.onnx"
OMITTED = GAP  # the English of a word that has none; no true word has this id
_WINDOW = np.arange(-2, 3)
_DECAY = np.float32(0.6)  # a word's weight falls by this for each merge between
VIEWS = len(_WINDOW) + 3


def views(distances: NDArray) -> NDArray[np.float32]:
    """By sentence, word and view, a weight for each word of the sentence. `distances` are those in the word trees.

    A word sees itself and its neighbours singly; the words on either side, by nearness in the tree; and the whole.
    """
    count, length, _ = distances.shape
    offsets = np.arange(length) - np.arange(length)[:, None]
    weights = np.empty((count, length, VIEWS, length), np.float32)
    weights[:, :, :-3] = offsets[:, None] == _WINDOW[:, None]
    sides = (_DECAY**distances)[:, :, None] * np.stack([offsets < 0, offsets > 0], axis=1)
    weights[:, :, -3:-1] = sides / (np.linalg.norm(sides, axis=3, keepdims=True) + 1e-6)
    weights[:, :, -1] = length**-0.5
    return weights


class ChoiceModel:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder / FILE)

    def scores(self, chinese: NDArray, distances: NDArray, english: NDArray) -> NDArray[np.float32]:
        """A row for each word of one Chinese sentence, and a column for each of the `english` ids."""
        weights = views(distances[None]).reshape(-1, len(chinese))
        (scores,) = self._network.run(chinese=chinese.astype(np.int64), views=weights, english=english.astype(np.int64))
        return scores

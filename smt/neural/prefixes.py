"""A list of translations as a tree of their prefixes, so that the words they share are scored once."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from smt.pack.vocabulary import BEGIN, END

_MOST_NODES = 400  # attention grows with the square of this


class PrefixTree:
    """Nodes are in depth-first order, from a root that holds BEGIN. A step goes from a node to a word after it."""

    def __init__(self) -> None:
        self.words, self.depths = [BEGIN], [0]
        self.step_nodes: list[int] = []
        self.step_words: list[int] = []
        self.translations: list[list[int]] = []  # the steps of each, the last of which goes to END
        self._last_below = [0]
        self._path = [0]  # of the latest translation

    def add(self, words: Sequence[int]) -> None:
        """Translations must come in sorted order."""
        shared = 0
        for word, node in zip(words, self._path[1:], strict=False):
            if word != self.words[node]:
                break
            shared += 1
        del self._path[shared + 1 :]
        steps = self.translations[-1][:shared] if shared else []
        for word in words[shared:]:
            steps.append(self._step(word))
            self.depths.append(len(self._path))
            self._path.append(len(self.words))
            self.words.append(word)
            self._last_below.append(0)
        self.translations.append([*steps, self._step(END)])
        for node in self._path:
            self._last_below[node] = len(self.words) - 1

    def ancestry(self) -> NDArray[np.bool_]:
        """Whether a row's node is the column's, or lies below it."""
        nodes = np.arange(len(self.words))
        return (nodes <= nodes[:, None]) & (nodes[:, None] <= np.array(self._last_below))

    def _step(self, word: int) -> int:
        self.step_nodes.append(self._path[-1])
        self.step_words.append(word)
        return len(self.step_words) - 1


def prefix_trees(translations: Sequence[Sequence[int]]) -> Iterator[PrefixTree]:
    """Nearly always one tree. The translations must be sorted."""
    tree = PrefixTree()
    for words in translations:
        if len(tree.words) > _MOST_NODES:
            yield tree
            tree = PrefixTree()
        tree.add(words)
    yield tree

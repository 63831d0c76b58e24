"""The network's own symbols. They go by spelling, so one network serves packs with different vocabularies."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.pack.vocabulary import END, RESERVED, UNKNOWN, Vocabulary
from smt.text.tokens import Slot

PART = "neural"
EMBEDDED_CHINESE = 20_000  # a rarer word is known only by its characters and glosses
GLOSSES = 3


class Symbols:
    def __init__(self, folder: Path) -> None:
        self.chinese = Vocabulary.read(folder / "chinese.txt")
        self.english = Vocabulary.read(folder / "english.txt")
        self._glosses = np.load(folder / "glosses.npy")
        if self._glosses.shape != (len(self.chinese), GLOSSES):
            raise ValueError("its glosses do not match its words")

    def spell(self, words: Sequence[str]) -> NDArray[np.int64]:
        """A row for each Chinese word: itself, its first and last character, then its likeliest English words."""
        ids = np.array([self.chinese.encode((word, word[0], word[-1])) for word in words], np.int64)
        return np.hstack([np.where(ids < EMBEDDED_CHINESE, ids, UNKNOWN), self._glosses[ids[:, 0]]])

    def spell_sentence(self, words: Sequence[str]) -> NDArray[np.int64]:
        """Training has no glossary, so a term is an unknown word."""
        return self.spell([*(RESERVED[UNKNOWN] if word == Slot.TERM else word for word in words), RESERVED[END]])

"""The segmenter's vocabulary, as a pack's `text` folder holds it."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from smt.search._kernel import IndexedLines

_WORDS_FILE, _COUNTS_FILE = "words.txt", "counts.npy"


def write_word_counts(folder: Path, counts: Mapping[str, int]) -> None:
    (folder / _WORDS_FILE).write_bytes("\n".join(counts).encode())
    np.save(folder / _COUNTS_FILE, np.array(list(counts.values()), np.uint32))


class WordCounts:
    """Stands in for a dict, which would take ten times as long to load and hold the GIL meanwhile."""

    def __init__(self, folder: Path) -> None:
        self._words = IndexedLines((folder / _WORDS_FILE).read_bytes())
        self._counts: list[int] = np.load(folder / _COUNTS_FILE).tolist()
        if len(self._words) != max(len(self._counts), 1):  # an empty file is one line
            raise ValueError("its counts do not match its words")

    def get(self, word: str, default: int) -> int:
        number = self._words.find(word)
        return default if number is None else self._counts[number]

    def values(self) -> list[int]:
        return self._counts

"""The words' vectors (equation 1), stored by product quantisation: a byte for every few dimensions."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

_FILE = "vectors.npz"


class WordVectors:
    def __init__(self, known: NDArray[np.bool_], codes: NDArray[np.uint8], centres: NDArray[np.float32]) -> None:
        """`known` has a place for each word id. `codes` has a row for all the unknown words, then one for each known.

        A code picks one of the `centres` for its own slice of the vector.
        """
        self._known, self._codes, self._centres = known, codes, centres
        self._rows = known.cumsum() * known
        self._slices = np.arange(len(centres))
        self.size = centres.shape[0] * centres.shape[2]

    @classmethod
    def read(cls, folder: Path) -> "WordVectors":
        with np.load(folder / _FILE) as stored:
            return cls(
                np.unpackbits(stored["known"]).astype(bool), stored["codes"], stored["centres"].astype(np.float32)
            )

    def write(self, folder: Path) -> None:
        np.savez(
            folder / _FILE, known=np.packbits(self._known), codes=self._codes, centres=self._centres.astype(np.float16)
        )

    def of(self, words: ArrayLike) -> NDArray[np.float32]:
        rows = self._rows[np.asarray(words)]
        vectors: NDArray[np.float32] = self._centres[self._slices, self._codes[rows]]
        return vectors.reshape(*rows.shape, self.size)

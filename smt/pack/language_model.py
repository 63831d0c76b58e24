"""A back-off n-gram model on disk: a trie from each n-gram's last word to its first. Scores are log10."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.pack.packed import MappedArrays, offsets_of, quantise, write_integers
from smt.search import _kernel

_PROBABILITY_LEVELS = 128
_BACKOFF_LEVELS = 63


@dataclass(frozen=True)
class Ngrams:
    """A model's n-grams of one order. The unigrams are every id in turn; a longer one's prefix and suffix exist."""

    words: NDArray[np.uint32]
    probabilities: NDArray[np.float32]
    backoffs: NDArray[np.float32]  # NaN where no longer n-gram begins with this one


def write_language_model(folder: Path, orders: Sequence[Ngrams], word_map: NDArray) -> None:
    """`word_map` takes the grammar's English ids to the model's."""
    write_integers(folder, "word_map", word_map)
    keys: list[NDArray] = []  # for each level, its parents and words together, in order
    tables = []
    for level, ngrams in enumerate(orders):
        parents = np.zeros(len(ngrams.words), np.int64)
        for shorter, column in zip(keys, ngrams.words.T[::-1], strict=False):
            parents = np.searchsorted(shorter, parents << 32 | column)
        unsorted = parents << 32 | ngrams.words[:, 0]
        ranks = np.argsort(unsorted)
        if keys:
            write_integers(folder, f"{level}_first_child", offsets_of(np.bincount(parents, minlength=len(keys[-1]))))
        keys.append(unsorted[ranks])
        write_integers(folder, f"{level + 1}_words", ngrams.words[ranks, 0])
        tables.append(_write_scores(folder, level + 1, ngrams.probabilities[ranks], ngrams.backoffs[ranks]))
    write_integers(folder, f"{len(orders)}_first_child", [])
    (folder / "scores.json").write_text(json.dumps(tables), "utf-8")


def _write_scores(folder: Path, order: int, probabilities: NDArray, backoffs: NDArray) -> list[list[float]]:
    probability_codes, probability_table = quantise(probabilities, _PROBABILITY_LEVELS)
    continued = ~np.isnan(backoffs)
    codes, backoff_table = quantise(backoffs[continued], _BACKOFF_LEVELS)
    backoff_codes = np.zeros(len(backoffs), np.uint32)
    backoff_codes[continued] = codes + 1
    write_integers(folder, f"{order}_probabilities", probability_codes)
    write_integers(folder, f"{order}_backoffs", backoff_codes)
    return [probability_table.tolist(), [0.0, *backoff_table.tolist()]]


class LanguageModel:
    def __init__(self, folder: Path) -> None:
        self._arrays = arrays = MappedArrays(folder)
        parts = ("words", "first_child", "probabilities", "backoffs")
        levels = [
            _kernel.NgramLevel(*(arrays[f"{order}_{part}"] for part in parts), *tables)
            for order, tables in enumerate(json.loads((folder / "scores.json").read_bytes()), 1)
        ]
        self.trie = _kernel.LanguageModel(arrays["word_map"], levels)

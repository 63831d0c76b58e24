"""The k-best lists that tuning gathers."""

import heapq
import itertools

import numpy as np
from numpy.typing import NDArray

from smt.evaluate.metrics import BleuCounter, bleu_of
from smt.evaluate.references import ReferenceSet
from smt.search.decoder import Decoder
from smt.search.wording import word_out
from smt.text.english import join_words
from smt.train.pro import Lists
from smt.train.workshop import progress


class Pool:
    """Every translation yet seen of one tuning set, with its features and BLEU counts."""

    def __init__(self, decoder: Decoder, references: ReferenceSet, weight: float) -> None:
        self.name, self.weight = references.name, weight
        self._decoder = decoder
        self._counter = BleuCounter(references)
        self._lines = [decoder.preparer.sentences(source) for source in references.sources]
        self._seen: list[dict[str, tuple[NDArray, list[int]]]] = [{} for _ in self._lines]

    def decode(self, weights: NDArray, count: int, final: NDArray | None = None) -> float:
        """Adds each line's best translations, and gives the set's BLEU."""
        best = []
        for row, seen in enumerate(progress(self._seen, "sentences")):
            for rank, (_, words, features) in enumerate(self._k_best(row, weights, count, final)):
                english = join_words(words)
                counts = seen[english][1] if english in seen else self._counter.counts(row, english)
                seen[english] = features, counts  # the derivation that the latest weights prefer
                if rank == 0:
                    best.append(counts)
        return float(bleu_of(np.sum(best, axis=0)))

    def lists(self) -> Lists:
        features, counts = zip(*(entry for seen in self._seen for entry in seen.values()), strict=True)
        starts = np.cumsum([0, *map(len, self._seen[:-1])])
        return Lists(np.array(features, np.float32), np.array(counts, np.float32), starts, self.weight)

    def _k_best(
        self, row: int, weights: NDArray, count: int, final: NDArray | None
    ) -> list[tuple[float, list[str], NDArray]]:
        """A line of several sentences takes the best combinations of theirs."""
        decoder = self._decoder
        combined: list[tuple[float, list[str], NDArray]] = [(0.0, [], np.zeros(len(weights)))]
        for sentence in self._lines[row]:
            scored = decoder.parse(sentence)
            found = itertools.islice(decoder.search(scored, weights, decoder.system.effort, count, final), count)
            options = [
                (each.score, word_out(scored.forest, each, decoder.grammar.english).words, each.totals)
                for each in found
            ]
            pairs = ((a, b) for rank, a in enumerate(combined, 1) for b in options[: count // rank])
            chosen = heapq.nlargest(count, pairs, key=lambda pair: pair[0][0] + pair[1][0])
            combined = [(a[0] + b[0], a[1] + b[1], a[2] + b[2]) for a, b in chosen]
        return combined

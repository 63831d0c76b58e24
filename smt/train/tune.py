"""Tunes a system's weights: decode the tuning sets, pool the k-best lists, optimise, and again."""

import heapq
import itertools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from smt.evaluate.metrics import BleuCounter, bleu_of
from smt.evaluate.references import ReferenceSet
from smt.search.decoder import Decoder
from smt.search.wording import word_out
from smt.text.english import join_words
from smt.train.pro import Lists, optimise
from smt.train.workshop import progress, report

# BLEU hardly notices a lost word or a lost "not", but a listener does; so tuning may not make them cheaper than this.
_CEILINGS = {"dropped_words": -1.5, "changed_negation": -1.0}
_K_BEST = 100
_STEP = 0.7  # how far to move towards each round's optimum, which is only as good as the lists so far


@dataclass(frozen=True)
class Tuned:
    weights: dict[str, float]
    bleu: dict[str, float]  # on each tuning set, before the checks on numbers and negation


def tune(
    decoder: Decoder,
    sets: Sequence[tuple[ReferenceSet, float]],
    rounds: int,
    start: Mapping[str, float],
    seed: int = 0,
    without: Collection[str] = (),
) -> Tuned:
    """Each set has a weight. Gives the weights that decoded best, of the `rounds` that follow `start`.

    The features in `without` are held at 0, to measure what they add.
    """
    random = np.random.default_rng(seed)
    pools = [_Pool(decoder, references, weight) for references, weight in sets]
    anchor = decoder.feature_names.index("language_model")
    limits = np.transpose(
        [(0, 0) if name in without else (-np.inf, _CEILINGS.get(name, np.inf)) for name in decoder.feature_names]
    )
    weights = np.clip(decoder.weight_vector(start), *limits).astype(np.float32)
    results = []
    for number in range(rounds + 1 if pools else 1):
        if number:
            optimum = optimise([pool.lists() for pool in pools], weights, anchor, limits, random)
            weights = (weights + _STEP * (optimum - weights)).astype(np.float32)
        bleu = [pool.decode(weights, _K_BEST if number < rounds else 1) for pool in pools]
        named = {name: round(weight, 4) for name, weight in zip(decoder.feature_names, weights.tolist(), strict=True)}
        tuned = Tuned(named, {pool.name: round(score, 2) for pool, score in zip(pools, bleu, strict=True)})
        results.append(
            (sum(pool.weight * np.log(score + 1e-9) for pool, score in zip(pools, bleu, strict=True)), tuned)
        )
        report(f"  round {number}: " + ", ".join(f"{name} {score:.2f}" for name, score in tuned.bleu.items()))
    return max(results[1:] or results, key=lambda result: result[0])[1]


class _Pool:
    """Every translation yet seen of one tuning set, with its features and BLEU counts."""

    def __init__(self, decoder: Decoder, references: ReferenceSet, weight: float) -> None:
        self.name, self.weight = references.name, weight
        self._decoder = decoder
        self._counter = BleuCounter(references)
        self._lines = [decoder.preparer.sentences(source) for source in references.sources]
        self._seen: list[dict[str, tuple[NDArray, list[int]]]] = [{} for _ in self._lines]

    def decode(self, weights: NDArray, count: int) -> float:
        """Adds each line's best translations, and gives the set's BLEU."""
        best = []
        for row, seen in enumerate(progress(self._seen, "sentences")):
            for rank, (_, words, features) in enumerate(self._k_best(row, weights, count)):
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

    def _k_best(self, row: int, weights: NDArray, count: int) -> list[tuple[float, list[str], NDArray]]:
        """A line of several sentences takes the best combinations of theirs."""
        decoder = self._decoder
        combined: list[tuple[float, list[str], NDArray]] = [(0.0, [], np.zeros(len(weights)))]
        for sentence in self._lines[row]:
            scored = decoder.parse(sentence)
            found = itertools.islice(decoder.search(scored, weights, decoder.system.effort, count), count)
            options = [
                (each.score, word_out(scored.forest, each, decoder.grammar.english).words, each.totals)
                for each in found
            ]
            pairs = ((a, b) for rank, a in enumerate(combined, 1) for b in options[: count // rank])
            chosen = heapq.nlargest(count, pairs, key=lambda pair: pair[0][0] + pair[1][0])
            combined = [(a[0] + b[0], a[1] + b[1], a[2] + b[2]) for a, b in chosen]
        return combined

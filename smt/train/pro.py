"""Chooses weights from k-best lists: pairwise ranking (PRO; Hopkins and May 2011), then a step for length.

PRO ranks each sentence alone, and so settles on output that is too short. Its weights are therefore the start of a
climb on the expected BLEU of whole sets (Smith and Eisner 2006), where the brevity penalty is felt.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize
from scipy.special import expit, log_expit

from smt.evaluate.metrics import LENGTH, MATCHED, ORDER, REFERENCE_LENGTH, WRITTEN, bleu_of

_PAIRS_DRAWN, _PAIRS_KEPT = 400, 50
_RANKING_PRIOR = 2e-3
_CLIMB_PRIOR = 1e-4
_CLIMB_SHARPNESS = 5.0  # the language model's weight while climbing: higher is nearer to the single best
_BREVITY_SOFTNESS = 0.004


@dataclass(frozen=True)
class Lists:
    """The k-best lists of one tuning set, end to end."""

    features: NDArray[np.float32]
    counts: NDArray[np.float32]  # as smt.evaluate.metrics lays them out
    starts: NDArray[np.int64]
    weight: float

    @property
    def sizes(self) -> NDArray[np.int64]:
        return np.diff(self.starts, append=len(self.features))

    def bleu(self, weights: NDArray) -> float:
        """Of each list's best."""
        best = [scores.argmax() for scores in np.split(self.features @ weights, self.starts[1:])]
        return float(bleu_of(self.counts[self.starts + best].sum(axis=0)))

    def expected_counts(self, weights: NDArray) -> tuple[NDArray, NDArray]:
        """Each hypothesis's probability within its list, and the counts that the whole set may then expect."""
        scores = self.features @ weights.astype(np.float32)
        odds = np.exp(np.maximum(scores - np.repeat(np.maximum.reduceat(scores, self.starts), self.sizes), -30))
        probabilities = odds / np.repeat(np.add.reduceat(odds, self.starts), self.sizes)
        return probabilities, (probabilities @ self.counts).astype(np.float64) + 0.1


def optimise(
    sets: Sequence[Lists], weights: NDArray, anchor: int, limits: NDArray, random: np.random.Generator
) -> NDArray:
    """Weights are scaled so that the feature `anchor` has 1. `limits` holds their least and greatest values."""
    ranked = rank_pairs(sets, weights, random)
    if ranked[anchor] <= 0:  # too few sentences to learn from
        return weights
    bounds = Bounds(*limits * _CLIMB_SHARPNESS)
    bounds.lb[anchor] = bounds.ub[anchor] = _CLIMB_SHARPNESS
    start = np.clip(ranked / ranked[anchor], *limits)
    return _climb(sets, start * _CLIMB_SHARPNESS, bounds) / _CLIMB_SHARPNESS


def rank_pairs(sets: Sequence[Lists], weights: NDArray, random: np.random.Generator) -> NDArray:
    samples = [_sample_pairs(lists, weights, random) for lists in sets]
    differences = np.concatenate(samples)
    shares = np.concatenate(
        [np.full(len(s), lists.weight / max(len(s), 1)) for s, lists in zip(samples, sets, strict=True)]
    )

    def loss(candidate: NDArray) -> tuple[float, NDArray]:
        margins = differences @ candidate
        # Only the direction of the old weights matters, so the pull is towards the nearest multiple of them.
        drift = candidate - weights * (candidate @ weights) / (weights @ weights)
        value = -shares @ log_expit(margins) + _RANKING_PRIOR * drift @ drift
        return value, -(shares * expit(-margins)) @ differences + 2 * _RANKING_PRIOR * drift

    fitted: NDArray = minimize(loss, weights.astype(np.float64), jac=True, method="L-BFGS-B").x
    return fitted


def _sample_pairs(lists: Lists, weights: NDArray, random: np.random.Generator) -> NDArray:
    """The better hypothesis's features less the worse one's. Each is judged among the other sentences' best."""
    _, background = lists.expected_counts(weights * _CLIMB_SHARPNESS)
    gains = bleu_of(background + lists.counts)
    drawn = lists.starts[:, None] + random.integers(lists.sizes[:, None], size=(2, len(lists.starts), _PAIRS_DRAWN))
    gaps = gains[drawn[0]] - gains[drawn[1]]
    widest = np.argsort(-np.abs(gaps), axis=1)[:, :_PAIRS_KEPT]
    first, second, gaps = (np.take_along_axis(each, widest, axis=1).ravel() for each in (*drawn, gaps))
    return ((lists.features[first] - lists.features[second]) * np.sign(gaps)[:, None])[gaps != 0]


def expected_log_bleu(lists: Lists, weights: NDArray) -> tuple[float, NDArray]:
    """With its gradient. The brevity penalty's corner is rounded off."""
    probabilities, totals = lists.expected_counts(weights)
    shortfall = (totals[REFERENCE_LENGTH] / totals[LENGTH] - 1) / _BREVITY_SOFTNESS
    value = np.log(totals[MATCHED] / totals[WRITTEN]).mean() + _BREVITY_SOFTNESS * log_expit(-shortfall)
    slopes = np.concatenate([1 / totals[MATCHED] / ORDER, -1 / totals[WRITTEN] / ORDER, [0]])
    slopes[REFERENCE_LENGTH] = -expit(shortfall) / totals[LENGTH]
    slopes[LENGTH] += expit(shortfall) * totals[REFERENCE_LENGTH] / totals[LENGTH] ** 2
    gains = lists.counts @ slopes.astype(np.float32)
    gains -= np.repeat(np.add.reduceat(probabilities * gains, lists.starts), lists.sizes)
    return float(value), ((probabilities * gains) @ lists.features).astype(np.float64)


def _climb(sets: Sequence[Lists], start: NDArray, bounds: Bounds) -> NDArray:
    total = sum(lists.weight for lists in sets)

    def loss(weights: NDArray) -> tuple[float, NDArray]:
        value, gradient = _CLIMB_PRIOR * (weights - start) @ (weights - start), 2 * _CLIMB_PRIOR * (weights - start)
        for lists in sets:
            bleu, slope = expected_log_bleu(lists, weights)
            value, gradient = value - lists.weight / total * bleu, gradient - lists.weight / total * slope
        return 100 * value, 100 * gradient

    climbed: NDArray = minimize(loss, start, jac=True, bounds=bounds, options={"maxiter": 30, "maxfun": 45}).x
    return climbed

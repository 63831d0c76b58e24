"""Tunes a system's weights: decode the tuning sets, pool the k-best lists, optimise, and again."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from smt.evaluate.references import ReferenceSet
from smt.search.decoder import FINAL, Decoder
from smt.train.pool import Pool
from smt.train.pro import optimise
from smt.train.workshop import report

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
    """Each set has a weight. The features in `without` are held at 0, to measure what they add."""
    random = np.random.default_rng(seed)
    final_only = [name for scorer in decoder.scorers if scorer.final_only for name in scorer.names]
    tuned = _tune_search(decoder, sets, rounds, start, random, [*without, *final_only])
    if not final_only:
        return tuned
    weights = {**tuned.weights, **{name: value for name, value in start.items() if name.startswith(FINAL)}}
    return tune_final(decoder, sets, weights, random)


def tune_final(
    decoder: Decoder,
    sets: Sequence[tuple[ReferenceSet, float]],
    start: Mapping[str, float],
    random: np.random.Generator,
) -> Tuned:
    """Weighs search's own score against the scorers that it cannot see. The lists cannot change, so one round does."""
    search, final = decoder.weight_vector(start), decoder.final_vector(start)
    if not sets or final is None:
        return Tuned(dict(start), {})
    pools = [Pool(decoder, references, weight) for references, weight in sets]
    for pool in pools:
        pool.decode(search, decoder.system.effort.rescored, final)
    # Of search's own features, only length is weighed again: with any more, held-back sentences did worse.
    free = ["words", *(name for scorer in decoder.scorers if scorer.final_only for name in scorer.names)]
    columns = [decoder.feature_names.index(name) for name in free]
    axes = np.column_stack([search, np.eye(len(search), dtype=np.float32)[:, columns]])
    lists = [pool.lists() for pool in pools]
    along_axes = [replace(each, features=each.features @ axes) for each in lists]
    unlimited = np.outer([-np.inf, np.inf], np.ones(axes.shape[1]))
    final = axes @ optimise(along_axes, np.append(1, (final - search)[columns]), 0, unlimited, random)
    return Tuned(
        {**start, **{FINAL + name: round(float(final[at]), 4) for name, at in zip(free, columns, strict=True)}},
        {pool.name: round(each.bleu(final), 2) for pool, each in zip(pools, lists, strict=True)},
    )


def _tune_search(
    decoder: Decoder,
    sets: Sequence[tuple[ReferenceSet, float]],
    rounds: int,
    start: Mapping[str, float],
    random: np.random.Generator,
    without: Collection[str],
) -> Tuned:
    """Gives the weights that decoded best, of the `rounds` that follow `start`."""
    pools = [Pool(decoder, references, weight) for references, weight in sets]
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

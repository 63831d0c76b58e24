"""Tunes and scores the rows of a paper's table, all alike, and keeps each result so that none is computed twice."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.engine import Engine
from smt.evaluate.metrics import BleuCounter, bleu_of, paired_bootstrap
from smt.evaluate.references import ReferenceSet
from smt.pack.folder import Pack
from smt.search.decoder import Decoder, System
from smt.train.tune import tune
from smt.train.workshop import progress, report


@dataclass(frozen=True)
class Row:
    name: str  # of its files
    pack: Callable[[], Pack]  # called only if something is left to do
    system: System
    start: Mapping[str, float] = field(default_factory=dict)  # the weights that tuning starts from
    seeds: Sequence[int] = (0,)  # it is tuned once with each


@dataclass(frozen=True)
class Result:
    counts: dict[str, NDArray]  # for each set: by seed, sentence and column of smt.evaluate.metrics

    def bleu_by_seed(self, sets: Sequence[str]) -> NDArray:
        """The mean over `sets`."""
        scores: NDArray = np.mean([bleu_of(self.counts[name].sum(axis=1)) for name in sets], axis=0)
        return scores

    def bleu(self, sets: Sequence[str]) -> float:
        return float(self.bleu_by_seed(sets).mean())

    def chance(self, baseline: "Result", sets: Sequence[str]) -> float:
        """The paired bootstrap's p. Sentences are drawn with all their seeds' translations."""
        before, after = ([result.counts[name].sum(axis=0) for name in sets] for result in (baseline, self))
        return paired_bootstrap(before, after)


@dataclass(frozen=True)
class Experiment:
    """To compute a row again, delete its files in `folder`."""

    folder: Path
    tuning: Sequence[tuple[ReferenceSet, float]]
    rounds: int

    def run(self, row: Row, sets: Sequence[ReferenceSet]) -> Result:
        """A set that was scored before, by its name, is not decoded again."""
        by_seed = [self._counts(row, seed, sets) for seed in row.seeds]
        return Result({test.name: np.array([each[test.name] for each in by_seed], np.int64) for test in sets})

    def weights(self, row: Row, seed: int) -> dict[str, float]:
        path = self.folder / f"{row.name}-{seed}.json"
        if not path.exists():
            report(f"{path.stem}: tuning")
            self.folder.mkdir(parents=True, exist_ok=True)
            tuned = tune(Decoder(row.pack(), row.system), self.tuning, self.rounds, row.start, seed)
            path.write_text(json.dumps(asdict(tuned), indent=1) + "\n", "utf-8")
        weights: dict[str, float] = json.loads(path.read_bytes())["weights"]
        return weights

    def _counts(self, row: Row, seed: int, sets: Sequence[ReferenceSet]) -> dict[str, NDArray]:
        path = self.folder / f"{row.name}-{seed}.npz"
        counts = {}
        if path.exists():
            with np.load(path) as stored:
                counts = {name: columns.T for name, columns in stored.items()}
        for test in sets:
            if test.name not in counts:
                weights = self.weights(row, seed)
                engine = Engine(row.pack(), row.system, weights)
                output = [engine.translate(line).english for line in progress(test.sources, "sentences")]
                counts[test.name] = BleuCounter(test).table(output)
                # A column's values are alike, so they compress better side by side.
                columns: dict = {name: np.ascontiguousarray(each.T, np.uint16) for name, each in counts.items()}
                np.savez_compressed(path, **columns)
                report(f"{path.stem}: {test.name} {bleu_of(counts[test.name].sum(axis=0)):.2f}")
        return counts


def comparison(result: Result, baseline: Result, sets: Sequence[str], loss: bool = False) -> dict[str, str]:
    """A table's cells: BLEU on each set, their mean, and its gain over `baseline` with the bootstrap's p.

    With `loss`, the p is that of its being worse than `baseline`, not better.
    """
    cells = {name: f"{result.bleu([name]):.2f}" for name in sets} | {"mean": f"{result.bleu(sets):.2f}"}
    if result is baseline:
        return cells | {"gain": "", "p": ""}
    gain = result.bleu(sets) - baseline.bleu(sets)
    chance = baseline.chance(result, sets) if loss else result.chance(baseline, sets)
    return cells | {"gain": f"{gain:+.2f}", "p": f"{chance:.3f}"}


def markdown_table(rows: Sequence[Mapping[str, str]]) -> str:
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(list(row.values()) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

"""BLEU on the tuning sets against speed, as each limit on search is varied from a system's own setting."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np

from kouyi.paths import SHIPPED_PACK
from smt.engine import Engine
from smt.evaluate.metrics import BleuCounter, bleu_of
from smt.evaluate.references import ReferenceSet
from smt.pack.folder import Pack
from smt.search.decoder import System
from smt.systems import SYSTEMS

ROOT = Path(__file__).resolve().parents[1]
RESULTS, PICTURE = ROOT / "benchmarks" / "results" / "speed", ROOT / "docs" / "speed-curve.png"
OWN, WIDE = "default", "wide"
_TURN = 25  # lines that one setting translates before the next has its turn


Sweep = dict[str, Sequence[float]]  # values by a field of Effort or of RuleSet
_USUAL: Sweep = {"pop_limit": (5, 10, 20, 40, 160), "focus": (0, 0.3, 1.5, 3), "beam": (2, 4, 6), "limit": (5, 10)}
_SWEEPS: dict[str, Sweep] = {
    "full": {"pop_limit": (30, 60, 120), "focus": (0.7,), "beam": (6,), "rescored": (10, 100), "touch_up": (False,)}
}


@dataclass(frozen=True)
class Point:
    varied: str
    value: float | None
    bleu: dict[str, float]
    rate: float  # lines for each second of processor time
    as_wide: float  # the share of lines that are translated as the wide search translates them

    @property
    def mean(self) -> float:
        return sum(self.bleu.values()) / len(self.bleu)


def _settings(system: System, sweep: Sweep) -> dict[tuple[str, float | None], System]:
    own = asdict(system.effort) | asdict(system.rules)
    wide = replace(system.effort, pop_limit=system.effort.pop_limit * 5 // 2, beam=20.0, focus=0.0)
    settings: dict[tuple[str, float | None], System] = {(WIDE, None): replace(system, effort=wide), (OWN, None): system}
    for name, values in sweep.items():
        part = "effort" if name in asdict(system.effort) else "rules"
        for value in (value for value in values if value != own[name]):
            settings[name, value] = replace(system, **{part: replace(getattr(system, part), **{name: value})})
    return settings


def _translate_in_turns(engines: Sequence[Engine], lines: Sequence[str]) -> tuple[list[list[str]], list[float]]:
    """Each one's English and seconds. They share any slow spell of the machine, and none follows another's lines."""
    english, seconds = [[""] * len(lines) for _ in engines], [0.0] * len(engines)
    starts = range(0, len(lines), _TURN)
    for turn in range(len(starts)):
        for at, engine in enumerate(engines):
            start, began = starts[(turn + at * len(starts) // len(engines)) % len(starts)], time.thread_time()
            english[at][start : start + _TURN] = [engine.translate(x).english for x in lines[start : start + _TURN]]
            seconds[at] += time.thread_time() - began
    return english, seconds


def measure(name: str, sets: Sequence[ReferenceSet]) -> list[dict[str, str]]:
    """Stores the system's points, and gives them as rows."""
    pack, sweep = Pack(SHIPPED_PACK), _SWEEPS.get(name, _USUAL)
    settings, lines = _settings(SYSTEMS[name], sweep), [line for each in sets for line in each.sources]
    engines = [Engine(pack, system, pack.manifest.weights[name]) for system in settings.values()]
    outputs, times = _translate_in_turns(engines, lines)
    counters, points = {each.name: (BleuCounter(each), len(each.sources)) for each in sets}, []
    for (varied, value), output, seconds in zip(settings, outputs, times, strict=True):
        rest, bleu = iter(output), {}
        for set_name, (counter, size) in counters.items():
            bleu[set_name] = round(float(bleu_of(counter.table([next(rest) for _ in range(size)]).sum(axis=0))), 2)
        same = float(np.mean([own == wide for own, wide in zip(output, outputs[0], strict=True)]))
        points.append(Point(varied, value, bleu, round(len(lines) / seconds, 1), round(same, 4)))
    RESULTS.mkdir(exist_ok=True)
    stored = {"lines": len(lines), OWN: asdict(SYSTEMS[name].effort), "points": [asdict(point) for point in points]}
    (RESULTS / f"{name}.json").write_text(json.dumps(stored, indent=1) + "\n", "utf-8")
    return [
        {f"`{name}`": f"`{point.varied}` {point.value}" if point.value is not None else point.varied}
        | {set_name: f"{score:.2f}" for set_name, score in point.bleu.items()}
        | {"mean": f"{point.mean:.2f}", "same as wide": f"{point.as_wide:.1%}", "lines a second": f"{point.rate:.0f}"}
        for point in points
    ]


def draw() -> None:
    """A panel for each system that has stored points."""
    from matplotlib.figure import Figure  # slow to import, and only this needs it

    files = sorted(RESULTS.glob("*.json"), key=lambda path: list(SYSTEMS).index(path.stem))
    figure = Figure((5.5 * len(files), 4), layout="constrained")
    for axes, path in zip(figure.subplots(1, len(files), squeeze=False)[0], files, strict=True):
        wide, own, *points = (Point(**fields) for fields in json.loads(path.read_bytes())["points"])
        for varied in dict.fromkeys(point.varied for point in points):
            series = sorted([own, *(point for point in points if point.varied == varied)], key=lambda point: point.rate)
            (line,) = axes.plot([each.rate for each in series], [each.mean for each in series], ".-", label=varied)
            for point in series:
                place, style = (point.rate, point.mean), {"color": line.get_color(), "fontsize": 8}
                axes.annotate(
                    "" if point is own else str(point.value), place, (2, 4), textcoords="offset points", **style
                )
        axes.plot(wide.rate, wide.mean, "ks", label=WIDE)
        axes.plot(own.rate, own.mean, "k*", markersize=12, label=OWN)
        axes.set(title=path.stem, xlabel="lines a second, one thread", ylabel="BLEU, mean of the tuning sets")
        axes.grid(alpha=0.3)
        axes.legend()
    figure.savefig(PICTURE, dpi=110)

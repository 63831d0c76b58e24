"""Wall-clock time and peak memory of whole runs of `kouyi translate`, start-up included."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from typing import NamedTuple

from smt.text.normalise import HAN_RUN

_STARTS = 5
_LONG_LINES = (1_000, 10_000)


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of its largest process


def _probe(*arguments: str, text: str = "") -> list[float]:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as source:
        source.write(text.encode())
        source.seek(0)
        command = [sys.executable, "-m", "benchmarks.speed_probes", *arguments]
        printed = subprocess.check_output(command, stdin=source, env=os.environ | {"KOUYI_HOME": home})
        return [float(number) for number in printed.split()]


def _run(system: str, *arguments: str, text: str = "", threads: int = 1) -> Cost:
    command = [sys.executable, "-m", "main", "translate", "--threads", str(threads), "--system", system, *arguments]
    return Cost(*_probe("cost", *command, text=text))


def throughput(system: str, lines: Sequence[str]) -> dict[str, str]:
    cores = len(os.sched_getaffinity(0))
    counts = sorted({cores, *(2**power for power in range(cores.bit_length()))})
    costs = {threads: _run(system, text="\n".join(lines), threads=threads) for threads in counts}
    rates = {f"sentences a second, `--threads {n}`": f"{len(lines) / cost.seconds:.0f}" for n, cost in costs.items()}
    return {"system": f"`{system}`"} | rates | {"peak MB, one thread": f"{costs[1].megabytes:.0f}"}


def start_up(system: str) -> dict[str, str]:
    seconds, megabytes = zip(*(_run(system, "-t", "你好") for _ in range(_STARTS)), strict=True)
    (stall,) = _probe("stall", system)
    return {
        "system": f"`{system}`",
        f"seconds, median of {_STARTS}": f"{statistics.median(seconds):.2f}",
        "peak MB": f"{max(megabytes):.0f}",
        "longest wait of another thread, ms": f"{1000 * stall:.0f}",
    }


def long_lines(system: str, lines: Sequence[str]) -> dict[str, str]:
    unbroken, row = "".join(HAN_RUN.findall("".join(lines))), {"system": f"`{system}`"}
    for length in _LONG_LINES:
        cost = _run(system, text=(unbroken * (length // len(unbroken) + 1))[:length])
        row[f"{length:,} characters with no punctuation"] = f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB"
    return row

"""Wall-clock time and peak memory of whole runs of `kouyi translate`, start-up included."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from typing import NamedTuple

_STARTS = 5
_LONG_LINES = (1_000, 10_000)


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # of its largest process


def _run(system: str, *arguments: str, text: str = "", threads: int = 1) -> Cost:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as source:
        source.write(text.encode())
        source.seek(0)
        command = [sys.executable, "-m", "main", "translate", "--threads", str(threads), "--system", system, *arguments]
        started = time.perf_counter()
        child = subprocess.Popen(
            command,
            stdin=source,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"KOUYI_HOME": home},
        )
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{command} failed")
        return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def throughput(system: str, lines: Sequence[str]) -> dict[str, str]:
    cores = len(os.sched_getaffinity(0))
    counts = sorted({cores, *(2**power for power in range(cores.bit_length()))})
    costs = {threads: _run(system, text="\n".join(lines), threads=threads) for threads in counts}
    rates = {f"sentences a second, `--threads {n}`": f"{len(lines) / cost.seconds:.0f}" for n, cost in costs.items()}
    return {"system": f"`{system}`"} | rates | {"peak MB, one thread": f"{costs[1].megabytes:.0f}"}


def start_up(system: str) -> dict[str, str]:
    seconds, megabytes = zip(*(_run(system, "-t", "你好") for _ in range(_STARTS)), strict=True)
    stall = subprocess.check_output([sys.executable, "-m", __name__, system])
    return {
        "system": f"`{system}`",
        f"seconds, median of {_STARTS}": f"{statistics.median(seconds):.2f}",
        "peak MB": f"{max(megabytes):.0f}",
        "longest wait of another thread, ms": f"{1000 * float(stall):.0f}",
    }


def long_lines(system: str, lines: Sequence[str]) -> dict[str, str]:
    from smt.text.normalise import HAN_RUN  # here, so that `_longest_stall` has all the loading to do

    unbroken, row = "".join(HAN_RUN.findall("".join(lines))), {"system": f"`{system}`"}
    for length in _LONG_LINES:
        cost = _run(system, text=(unbroken * (length // len(unbroken) + 1))[:length])
        row[f"{length:,} characters with no punctuation"] = f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB"
    return row


def _longest_stall(system: str) -> float:
    """How long the window's thread would have to wait while another loads a translator and uses it."""

    def load() -> None:
        from kouyi import Translator

        with tempfile.TemporaryDirectory() as home:
            Translator(system=system, home=home).translate("你好")

    loader, longest, last = threading.Thread(target=load), 0.0, time.perf_counter()
    loader.start()
    while loader.is_alive():
        time.sleep(0.001)
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
    return longest


if __name__ == "__main__":
    print(_longest_stall(sys.argv[1]))

"""The speed and memory of `kouyi translate` on one thread, start-up included.

python -m benchmarks.speed TEST.tsv [--system NAME ...]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from smt.evaluate.references import ReferenceSet
from smt.text.normalise import HAN_RUN

STARTS = 5


def measure(system: str, arguments: list[str], text: str = "") -> tuple[float, float]:
    """The command's seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as source:
        source.write(text.encode())
        source.seek(0)
        command = [sys.executable, "-m", "main", "translate", "--threads", "1", "--system", system, *arguments]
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
        return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("test", type=Path)
    parser.add_argument("--system", nargs="+", default=["hiero", "full"])
    options = parser.parse_args()

    lines = ReferenceSet.read(options.test).sources
    unbroken = "".join(HAN_RUN.findall("".join(lines)))
    for system in options.system:
        seconds, megabytes = zip(*(measure(system, ["-t", "你好"]) for _ in range(STARTS)), strict=True)
        print(f"{system}: one word in {statistics.median(seconds):.2f} s (median), {max(megabytes):.0f} MB")
        took, peak = measure(system, [], "\n".join(lines))
        print(f"{system}: {len(lines) / took:.0f} sentences a second, {peak:.0f} MB")
        for length in (1_000, 10_000):
            took, peak = measure(system, [], (unbroken * (length // len(unbroken) + 1))[:length])
            print(f"{system}: {length:,} characters without punctuation in {took:.1f} s, {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    main()

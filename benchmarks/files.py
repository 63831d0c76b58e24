"""The cost of a large glossary, and memory on long files.

python -m benchmarks.files glossary|memory TEST.tsv [--runs N]

Every figure is for the whole `kouyi translate` command, start-up included. Run it on an idle machine.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from kouyi.stores.glossary import Glossary, Term
from smt.evaluate.references import ReferenceSet
from smt.text.normalise import HAN_RUN

MAIN = Path(__file__).resolve().parents[1] / "main.py"


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    megabytes: float  # the largest process's peak


def translate(lines: list[str], folder: Path, home: str = "empty", system: str = "full") -> Cost:
    (folder / "in.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    command = [sys.executable, str(MAIN), "translate", "in.txt", "-o", "out.txt", "--force", "--threads=1"]
    command.append(f"--system={system}")
    process = subprocess.Popen(command, cwd=folder, env=os.environ | {"KOUYI_HOME": home}, stderr=subprocess.PIPE)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(process.communicate()[1].decode())
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def glossary(sentences: list[str], folder: Path, runs: int) -> None:
    """The terms are made of the text's own characters, so that looking for them is as hard as it gets."""
    chance = random.Random(1)
    runs_of_chinese = HAN_RUN.findall(" ".join(sentences))
    characters = "".join(runs_of_chinese)
    terms = {run[:3] for run in chance.sample(runs_of_chinese, 100)}
    while len(terms) < 10_000:
        terms.add("".join(chance.choices(characters, k=chance.randint(2, 6))))
    Glossary(folder / "large").add_all(Term(term, f"Term {number}") for number, term in enumerate(sorted(terms)))
    pairs = [[translate(sentences, folder, home).cpu_seconds for home in ("empty", "large")] for _ in range(runs)]
    without, with_terms = map(min, zip(*pairs, strict=True))
    print(f"CPU: {without:.2f} s without terms, {with_terms:.2f} s with 10,000 ({with_terms / without - 1:+.1%})")


def memory(sentences: list[str], folder: Path, runs: int) -> None:
    """Each line is two characters, and the system is `hiero`, to keep the run short."""
    words = [run[:2] for run in HAN_RUN.findall(" ".join(sentences))]
    small, large = (
        translate(list(islice(cycle(words), count)), folder, system="hiero").megabytes for count in (10_000, 100_000)
    )
    print(f"Peak memory: {small:.0f} MB for 10,000 lines, {large:.0f} MB for 100,000 ({large / small - 1:+.1%})")


def main() -> None:
    measures = {measure.__name__: measure for measure in (glossary, memory)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("test", type=Path)
    parser.add_argument("--runs", type=int, default=1, help="times are the best of this many")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measures[args.measure](ReferenceSet.read(args.test).sources, Path(folder), args.runs)


if __name__ == "__main__":
    main()

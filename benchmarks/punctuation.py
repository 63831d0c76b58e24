"""What removing all punctuation from the Chinese costs in BLEU, and how many questions survive it.

python -m benchmarks.punctuation TEST.tsv ... [--pack FOLDER] [--system NAME]
"""

import argparse
import unicodedata
from pathlib import Path

from smt.engine import Engine
from smt.evaluate.metrics import score
from smt.evaluate.references import ReferenceSet
from smt.pack.folder import Pack


def without_punctuation(chinese: str) -> str:
    return "".join(character for character in chinese if not unicodedata.category(character).startswith("P"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tests", type=Path, nargs="+")
    parser.add_argument("--pack", type=Path, default=Path("models/zh-en"))
    parser.add_argument("--system")
    options = parser.parse_args()

    engine = Engine(Pack(options.pack), options.system)
    for path in options.tests:
        test = ReferenceSet.read(path)
        written = [engine.translate(line).english for line in test.sources]
        bare = [engine.translate(without_punctuation(line)).english for line in test.sources]
        before, after = score(written, test).bleu, score(bare, test).bleu
        asks = [(one.endswith("?"), other.endswith("?")) for one, other in zip(written, bare, strict=True)]
        kept, lost, added = (asks.count(case) for case in ((True, True), (True, False), (False, True)))
        print(f"{path.stem}: BLEU {before:.1f} as written, {after:.1f} without punctuation ({after - before:+.1f})")
        print(f"{path.stem}: {kept} of {kept + lost} questions kept; {added} of {len(asks) - kept - lost} added")


if __name__ == "__main__":
    main()

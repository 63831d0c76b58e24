"""What correcting the first half of a test set, one sentence at a time, does to BLEU on the second half.

python -m benchmarks.corrections TEST.tsv [--pack DIR]

Each sentence is corrected to its first reference, unless it already came out as one of its references.
"""

import argparse
import tempfile
import time
from pathlib import Path

from kouyi import Translator
from smt.evaluate.metrics import BleuCounter, paired_bootstrap, score
from smt.evaluate.references import ReferenceSet


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("test", type=Path)
    parser.add_argument("--pack", type=Path)
    args = parser.parse_args()
    test = ReferenceSet.read(args.test)
    half = len(test.sources) // 2
    taught, unseen = test.part(slice(half)), test.part(slice(half, None))
    with tempfile.TemporaryDirectory() as home:
        translator = Translator(args.pack, home=home)
        before = [translator.translate(source).english for source in unseen.sources]
        seconds, phrases = [], 0
        for source, references in zip(taught.sources, taught.references, strict=True):
            if translator.translate(source).english.lower() not in map(str.lower, references):
                start = time.perf_counter()
                phrases += len(translator.correct(source, references[0]).phrases)
                seconds.append(time.perf_counter() - start)
        after = [translator.translate(source).english for source in unseen.sources]
    old, new = score(before, unseen).bleu, score(after, unseen).bleu
    counter = BleuCounter(unseen)
    chance = paired_bootstrap([counter.table(before)], [counter.table(after)])
    print(f"{len(seconds)} corrections of {half} sentences taught {phrases} phrases")
    print(f"The slowest correction took {max(seconds):.2f} s")
    print(f"{sum(a != b for a, b in zip(before, after, strict=True))} of the other {len(after)} sentences changed")
    print(f"BLEU {old:.2f} -> {new:.2f} ({new - old:+.2f}, p = {chance:.3f})")


if __name__ == "__main__":
    main()

"""How often the checks doubt a corpus's own English, and how often they catch a fault that is put into it.

python -m benchmarks.doubts PAIRS.tsv ... [--text FOLDER] [--sample N] [--show]

Pairs with a quantity that a rule reads are left out: its filling cannot change. The checks get no word links.
"""

import argparse
import random
import re
import time
from collections import Counter
from pathlib import Path

from smt.corpus import read_pairs
from smt.text.checks import Checker
from smt.text.english import split_words
from smt.text.normalise import normalise
from smt.text.numbers import find_quantities
from smt.text.prepare import Preparer
from smt.text.tokens import Sentence

FAULTS = {
    "negation dropped": (re.compile(r"(?<=[a-z]{2})n't\b| not\b| never\b"), ""),
    "negation added": (re.compile(r"\b(is|are|was|were|will|can)\b(?! not|')"), r"\1 not"),
    "number changed": (re.compile(r"\b(two|three|four|five|six|seven|eight)\b"), "nine"),
    "number dropped": (re.compile(r"\b(two|three|four|five|six|seven|eight)\b"), ""),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--text", type=Path, default=Path("models/zh-en/text"))
    parser.add_argument("--sample", type=int, default=10_000)
    parser.add_argument("--show", action="store_true", help="print each false alarm")
    options = parser.parse_args()

    pairs = [pair for path in options.corpora for pair in read_pairs(path)]
    preparer = Preparer(options.text)
    tried: Counter[str] = Counter()
    doubted: Counter[str] = Counter()
    seconds = 0.0
    for chinese, english in random.Random(0).sample(pairs, min(options.sample, len(pairs))):
        text = normalise(chinese)
        if find_quantities(text.text, preparer.segmenter):
            continue
        checker, words = Checker(Sentence(tuple(preparer.tokens(text, [])))), split_words(english)
        began = time.process_time()
        doubts = checker.doubts(words, [])
        seconds += time.process_time() - began
        tried["unchanged"] += 1
        doubted["unchanged"] += bool(doubts)
        if doubts:
            if options.show:
                print(chinese, english, *doubts, sep="\t")
            continue
        for fault, (pattern, replacement) in FAULTS.items():
            spoilt, changes = pattern.subn(replacement, english, count=1)
            if changes:
                tried[fault] += 1
                doubted[fault] += bool(checker.doubts(split_words(spoilt), []))
    for name, total in tried.items():
        print(f"{name}: {doubted[name] / total:.1%} of {total} doubted")
    print(f"{seconds / tried['unchanged'] * 1e6:.0f} µs a translation")


if __name__ == "__main__":
    main()

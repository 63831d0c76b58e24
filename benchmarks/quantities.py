"""How often a corpus's own English holds what the number rules read, and how long the rules take.

python -m benchmarks.quantities PAIRS.tsv ... [--text FOLDER] [--sample N] [--show]

A reading that is not found is not always wrong: translators round, convert and paraphrase. --show lists them.
"""

import argparse
import random
import time
from collections import Counter
from pathlib import Path

from smt.corpus import read_pairs
from smt.text.english import split_words
from smt.text.normalise import normalise
from smt.text.numbers import find_quantities
from smt.text.prepare import Preparer


def spaced(english: str) -> str:
    return f" {' '.join(split_words(english.lower()))} "


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path, nargs="+")
    parser.add_argument("--text", type=Path, default=Path("models/zh-en/text"))
    parser.add_argument("--sample", type=int, default=60_000)
    parser.add_argument("--show", action="store_true", help="print each reading that the English lacks")
    options = parser.parse_args()

    pairs = [pair for path in options.corpora for pair in read_pairs(path)]
    sample = random.Random(0).sample(pairs, min(options.sample, len(pairs)))
    segmenter = Preparer(options.text).segmenter
    texts = [normalise(chinese).text for chinese, _ in sample]
    began = time.process_time()
    readings = [find_quantities(text, segmenter) for text in texts]
    print(f"{(time.process_time() - began) / len(texts) * 1e6:.0f} µs a sentence")

    read: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for text, spans, (_, english) in zip(texts, readings, sample, strict=True):
        for span in spans:
            holds = any(spaced(wording) in spaced(english) for wording in (span.english, *span.variants))
            read[span.slot] += 1
            found[span.slot] += holds
            if options.show and not holds:
                print(text[span.start : span.end], span.english, text, english, sep="\t")
    for slot, total in read.most_common():
        print(f"{slot}: {found[slot] / total:.1%} of {total} found in the English")

    for length in (1_000, 10_000):
        line = "".join(filter(str.isalnum, "".join(t for t, spans in zip(texts, readings, strict=True) if spans)))
        began = time.process_time()
        find_quantities(line[:length], segmenter)
        print(f"one line of {length:,} characters, full of numbers: {(time.process_time() - began) * 1000:.0f} ms")


if __name__ == "__main__":
    main()

"""How often the translator loses a negation, and how often it adds one.

python -m benchmarks.negation PAIRS.tsv [--pack DIR] [--system NAME] [--show]

A side is negated when a plain pattern matches it. The patterns share nothing with the translator's own checks.
"""

import argparse
import re
from pathlib import Path

from kouyi import Translator
from smt.corpus import read_cells

CHINESE = re.compile("[不没沒别別无無未非勿甭]")
ENGLISH = re.compile(r"n['’]t\b|\b(?:not|no|never|cannot|nobody|nothing|none|neither|nor|nowhere)\b", re.IGNORECASE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--pack", type=Path)
    parser.add_argument("--system")
    parser.add_argument("--show", action="store_true", help="print each sentence whose polarity changed")
    options = parser.parse_args()

    translator = Translator(pack=options.pack, system=options.system)
    outputs: dict[bool, list[bool]] = {True: [], False: []}
    for chinese, reference, *_ in read_cells(options.pairs):
        negated = bool(CHINESE.search(chinese))
        if negated != bool(ENGLISH.search(reference)):
            continue
        result = translator.translate(chinese)
        outputs[negated].append(bool(ENGLISH.search(result.english)))
        if options.show and outputs[negated][-1] != negated:
            print(chinese, reference, result.english, *result.doubts, sep="\t")
    for negated, name in ((True, "both source and reference"), (False, "neither")):
        count, total = sum(outputs[negated]), len(outputs[negated])
        print(f"negated in {name}: {count} of {total} negated in the output ({count / total:.1%})")


if __name__ == "__main__":
    main()

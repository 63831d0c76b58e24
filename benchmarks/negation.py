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
QUESTION = re.compile(r"(.)[不没沒]\1|[没沒]有?[啊呀呢]?[?？]")  # 去不去 and 吃了没有？ only ask
ENGLISH = re.compile(r"n['’]t\b|\b(?:not|no|never|cannot|nobody|nothing|none|neither|nor|nowhere)\b", re.IGNORECASE)
BOTH = "negated in both source and reference"
STATED = "the same, less questions such as 是不是"
NEITHER = "negated in neither"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--pack", type=Path)
    parser.add_argument("--system")
    parser.add_argument("--show", action="store_true", help="print each sentence whose polarity changed")
    options = parser.parse_args()

    translator = Translator(pack=options.pack, system=options.system)
    outputs: dict[str, list[bool]] = {BOTH: [], STATED: [], NEITHER: []}
    for chinese, reference, *_ in read_cells(options.pairs):
        negated = bool(CHINESE.search(chinese))
        if negated != bool(ENGLISH.search(reference)):
            continue
        result = translator.translate(chinese)
        output = bool(ENGLISH.search(result.english))
        outputs[BOTH if negated else NEITHER].append(output)
        if CHINESE.search(QUESTION.sub("", chinese)):
            outputs[STATED].append(output)
        if options.show and output != negated:
            print(chinese, reference, result.english, *result.doubts, sep="\t")
    for name, found in outputs.items():
        print(f"{name}: {sum(found)} of {len(found)} negated in the output ({sum(found) / max(1, len(found)):.1%})")


if __name__ == "__main__":
    main()

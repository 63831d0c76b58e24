"""What each scorer adds to `full`: it is left out, and the rest are tuned again.

python -m benchmarks.scorers DATA [ROW ...]

Rows are kept in benchmarks/results/scorers; delete a row's files to compute it again.
"""

import argparse
from dataclasses import replace
from functools import cache
from pathlib import Path

from kouyi.paths import SHIPPED_PACK
from smt.evaluate.experiment import Experiment, Row, comparison, markdown_table
from smt.evaluate.references import ReferenceSet
from smt.features.annotated_order import AnnotatedOrder
from smt.features.annotated_rules import AnnotatedRules
from smt.features.boundary_order import BoundaryOrder
from smt.features.draft import DraftAgreement
from smt.features.inversions import Inversions
from smt.features.neural import Neural
from smt.features.word_choice import WordChoice
from smt.features.word_topology import WordTopology
from smt.pack.folder import Pack
from smt.systems import SYSTEMS

RESULTS = Path(__file__).parent / "results" / "scorers"
ROUNDS = 1
TUNING = {"tatoeba": 1.0, "btec-cstar03": 0.8}
TESTS = ("tatoeba", "btec-iwslt05")
LEFT_OUT = {
    "nothing": (),
    "neural": (DraftAgreement, Neural),
    "draft": (DraftAgreement,),
    "word-choice": (WordChoice,),
    "wordtm": (WordTopology,),
    "labtg": (AnnotatedOrder, AnnotatedRules),
    "boundary-words": (BoundaryOrder,),
    "inversions": (Inversions,),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("rows", nargs="*", default=list(LEFT_OUT), metavar="ROW", help=", ".join(LEFT_OUT))
    options = parser.parse_args()
    if unknown := set(options.rows) - set(LEFT_OUT):
        parser.error(f"there is no row named {unknown.pop()}")

    tuning = [(ReferenceSet.read(options.data / "tune" / f"{name}.tsv"), weight) for name, weight in TUNING.items()]
    tests = [ReferenceSet.read(options.data / "test" / f"{name}.tsv") for name in TESTS]
    experiment, pack, full = Experiment(RESULTS, tuning, ROUNDS), cache(lambda: Pack(SHIPPED_PACK)), SYSTEMS["full"]
    results = {}
    for name in options.rows:
        system = replace(full, scorers=[scorer for scorer in full.scorers if scorer not in LEFT_OUT[name]])
        results[name] = experiment.run(Row(name, pack, system, pack().manifest.weights["full"]), tests)
    whole = results[options.rows[0]]
    print(
        markdown_table(
            [{"left out": name} | comparison(each, whole, TESTS, loss=True) for name, each in results.items()]
        )
    )


if __name__ == "__main__":
    main()

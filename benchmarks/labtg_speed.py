"""The parser's accuracy, as training stored it, and the processor time that each of LABTG's models adds to `full`.

python -m benchmarks.labtg_speed [--pack FOLDER]
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.labtg import DATA
from kouyi.paths import SHIPPED_PACK
from smt.evaluate.experiment import markdown_table
from smt.evaluate.references import ReferenceSet
from smt.features.annotated_order import AnnotatedOrder
from smt.features.annotated_rules import AnnotatedRules
from smt.features.boundary_order import BoundaryOrder
from smt.features.inversions import Inversions
from smt.pack.folder import Pack
from smt.search.forest import Forest
from smt.syntax.parser import PART, Parser
from smt.systems import SYSTEMS
from smt.text.prepare import Preparer


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("--pack", type=Path, default=SHIPPED_PACK)
    pack = Pack(arguments.parse_args().pack)
    scores = json.loads((pack.folder / PART / "scores.json").read_bytes())
    print(markdown_table([{"held out": name} | {k: str(v) for k, v in row.items()} for name, row in scores.items()]))

    times: dict[str, list[float]] = defaultdict(list)

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        started = time.thread_time()
        yield
        times[name].append(1000 * (time.thread_time() - started))

    with timed("loading, with onnxruntime"):
        parser = pack.load(Parser, PART)
        steps: dict[str, Callable[[Forest], object]] = {
            "parser": lambda forest: forest.analysis(parser.of_forest).phrases,
            "annotation": lambda forest: forest.analysis(parser.annotate),
            "boundary order": BoundaryOrder(pack).merge_logits,
            "annotated order": AnnotatedOrder(pack).score_edges,
            "annotated rules": AnnotatedRules(pack).score_edges,
            "inversions": Inversions(pack).score_edges,
        }
    preparer = pack.load(Preparer, "text")
    for line in ReferenceSet.read(DATA / "tune" / "tatoeba.tsv").sources:
        for sentence in preparer.sentences(line):
            forest = Forest(pack.grammar, sentence, SYSTEMS["full"].rules, preparer.spell)
            for name, step in steps.items():
                with timed(name):
                    step(forest)
            if len(sentence.tokens) == 10:
                times["parser, ten words"].append(times["parser"][-1])
    print("\n" + markdown_table([{"": name, "mean ms": f"{statistics.mean(ms):.2f}"} for name, ms in times.items()]))


if __name__ == "__main__":
    main()

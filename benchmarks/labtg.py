"""The tables of the LABTG slides (Xiong et al. 2008), on Kouyi's data.

python -m benchmarks.labtg [TABLE ...] [--work FOLDER]

Results are kept in benchmarks/results/labtg, and only those that are missing are computed.
"""

import argparse
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import platformdirs
from numpy.typing import NDArray

from benchmarks.labtg_packs import Packs
from smt.evaluate.experiment import Experiment, Result, Row, comparison, markdown_table
from smt.evaluate.references import ReferenceSet
from smt.features import annotated_order, annotated_rules, boundary_order, inversions
from smt.features.annotated_order import AnnotatedOrder
from smt.features.annotated_rules import AnnotatedRules
from smt.features.boundary_order import BoundaryOrder
from smt.features.inversions import Inversions
from smt.pack.folder import Pack
from smt.search.decoder import System
from smt.search.forest import Forest, RuleSet
from smt.syntax import parser
from smt.syntax.annotation import Scheme
from smt.syntax.junctions import OrderingEdges
from smt.systems import BASE, SYSTEMS
from smt.train.labtg.order_models import BNL, HWT, SL
from smt.train.recipe import read_recipe

ROOT = Path(__file__).resolve().parents[1]
DATA, RESULTS = ROOT.parent / "shared" / "data", ROOT / "benchmarks" / "results" / "labtg"
TUNING, TESTS = {"tatoeba": 1.0, "btec-cstar03": 0.8}, ("tatoeba", "btec-iwslt05")
ROUNDS, FURTHER_ROUNDS = 2, 3
BTG = SYSTEMS["mebtg"].rules


class ConstituentsOnly(BoundaryOrder):
    """Boundary-word reordering in which two blocks may change places only if both are constituents."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._parser = pack.load(parser.Parser, parser.PART)

    def merge_logits(self, forest: Forest) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        logits, english = super().merge_logits(forest)
        whole = forest.analysis(self._parser.annotate).spans(0, *forest.node_spans.T).whole
        ordering = forest.analysis(OrderingEdges)
        logits[ordering.edges[ordering.swapped & ~whole[forest.edge_tails[ordering.edges]].all(axis=1)]] = -1e4
        return logits, english


# Each scorer's part of the pack, and the figure there that counts its features.
COUNTS = {
    BoundaryOrder: (boundary_order.PART, "features"),
    ConstituentsOnly: (boundary_order.PART, "features"),
    AnnotatedOrder: (annotated_order.PART, "features"),
    AnnotatedRules: (annotated_rules.PART, "rules"),
    Inversions: (inversions.PART, "features"),
}


@dataclass(frozen=True)
class Line:
    title: str
    published: str
    row: Row
    further: bool = False  # its tuning goes on for FURTHER_ROUNDS


def tables(packs: Packs) -> dict[str, list[Line]]:
    """The first line of each is its baseline."""
    start, shipped = json.loads((RESULTS / "start.json").read_bytes()), cache(packs.shipped)
    annotated = BoundaryOrder, AnnotatedOrder, AnnotatedRules

    def row(name: str, *scorers: type, pack: Callable[[], Pack] = shipped, rules: RuleSet = BTG) -> Row:
        return Row(name, cache(pack), System(rules, (*BASE, *scorers)), start)

    def scheme(name: str, scheme: Scheme) -> Row:
        pack = partial(packs.with_both, name, scheme, SL + BNL + HWT)
        return row(name, *annotated, pack=pack)

    def order(name: str, features: Sequence[str]) -> Row:
        pack = partial(packs.with_order, name, Scheme.BOUNDARIES, features)
        return row(name, BoundaryOrder, AnnotatedOrder, pack=pack)

    mebtg, labtg = row("mebtg", BoundaryOrder), row("labtg", *annotated)
    no_null = row("no-null", BoundaryOrder, AnnotatedRules, pack=partial(packs.with_rules, "no-null", Scheme.NO_NULL))
    systems = [
        Line("MEBTG", "24.98", mebtg),
        Line("LABTG", "26.67", labtg),
        Line("LABTG + the inversion model", "", row("inversions", *annotated, Inversions)),
    ]
    return {
        "systems": [*systems, Line("phrases in order, for Moses", "23.86", row("monotone", rules=RuleSet(gaps=False)))],
        "further": [replace(line, further=True) for line in systems],
        "reordering": [
            Line("BWR", "24.97", mebtg),
            Line("BWR + LAR (SL)", "25.88", order("sl", SL)),
            Line("BWR + LAR (+BNL)", "26.27", order("bnl", SL + BNL)),
            Line("BWR + LAR (+BNL+HWT)", "26.52", row("hwt", BoundaryOrder, AnnotatedOrder)),
            Line("only constituents may reorder", "25.12", row("constituents", ConstituentsOnly)),
        ],
        "translation": [
            Line("P_T", "24.98", mebtg),
            Line("P_Ta", "25.81", row("annotated-rules", BoundaryOrder, AnnotatedRules)),
            Line("P_Ta (-NULL)", "25.48", no_null),
        ],
        "schemes": [
            Line("B-C-B", "26.67", labtg),
            Line("C", "26.26", scheme("cover", Scheme.COVER)),
            Line("N-C-N", "25.91", scheme("neighbours", Scheme.NEIGHBOURS)),
            Line("composite labels on constituents too", "24.64", scheme("everywhere", Scheme.EVERYWHERE)),
        ],
    }


def feature_counts(row: Row) -> str:
    """Of each of its models, in the order of its scorers."""
    path = RESULTS / "features.json"
    known = json.loads(path.read_bytes()) if path.exists() else {}
    if row.name not in known:
        models = [COUNTS[scorer] for scorer in row.system.scorers if scorer in COUNTS]
        known[row.name] = [
            json.loads((row.pack().folder / part / "settings.json").read_bytes())[key] for part, key in models
        ]
        path.write_text(json.dumps(known) + "\n", "utf-8")
    return " + ".join(f"{count:,}" for count in known[row.name]) or "0"


def run_table(lines: Sequence[Line], sets: Sequence[ReferenceSet]) -> str:
    tuning = [(ReferenceSet.read(DATA / "tune" / f"{name}.tsv"), weight) for name, weight in TUNING.items()]
    experiment = Experiment(RESULTS, tuning, ROUNDS)

    def run(line: Line) -> Result:
        if not line.further:
            return experiment.run(line.row, sets)
        row = replace(line.row, name=f"{line.row.name}-further", start=experiment.weights(line.row, 0))
        return replace(experiment, rounds=FURTHER_ROUNDS).run(row, sets)

    results = [run(line) for line in lines]
    return markdown_table(
        [
            {"": line.title, "features": feature_counts(line.row)}
            | comparison(result, results[0], [each.name for each in sets])
            | {"published": line.published}
            for line, result in zip(lines, results, strict=True)
        ]
    )


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    arguments.add_argument("tables", nargs="*", metavar="TABLE", help="by default, all")
    work = platformdirs.user_cache_path("kouyi", appauthor=False) / "training" / "experiments"
    arguments.add_argument("--work", type=Path, default=work, help="a work folder, which `kouyi train` may share")
    arguments.add_argument("--held-back", action="store_true", help="score the pairs held back from training instead")
    options = arguments.parse_args()
    packs = Packs(read_recipe(ROOT / "models" / "recipe.toml"), options.work)
    known = tables(packs)
    if unknown := set(options.tables) - set(known):
        arguments.error(f"there is no table named {unknown.pop()}; choose from {', '.join(known)}")
    paths = [DATA / "test" / f"{name}.tsv" for name in TESTS]
    sets = [
        ReferenceSet.read(path)
        for path in ([packs.base.prepared.folder / "held-back.tsv"] if options.held_back else paths)
    ]
    for name in options.tables or known:
        print(f"{name}\n\n{run_table(known[name], sets)}\n", flush=True)


if __name__ == "__main__":
    main()

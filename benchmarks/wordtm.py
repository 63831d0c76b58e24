"""The WordTM paper's experiments: Table 1, the sweep over the vectors' size, Table 2, and the quality of the trees.

python -m benchmarks.wordtm [PART ...] [--work FOLDER]

Results are kept in benchmarks/results/wordtm, and only those that are missing are computed.
"""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import platformdirs
from matplotlib.figure import Figure

from benchmarks.wordtm_packs import Packs, TenthPacks
from smt.engine import Engine
from smt.evaluate.experiment import Experiment, Row, comparison, markdown_table
from smt.evaluate.references import ReferenceSet
from smt.features.syntactic_constraints import CoarseConstraints, FineConstraints
from smt.features.word_choice import WordChoice
from smt.features.word_topology import WordTopology
from smt.pack.folder import Pack
from smt.result import WordTree
from smt.search.decoder import Effort, System
from smt.search.forest import RuleSet
from smt.systems import BASE
from smt.train.recipe import read_recipe
from smt.train.wordtm.stages import SIZE

ROOT = Path(__file__).resolve().parents[1]
DATA, RESULTS = ROOT.parent / "shared" / "data", ROOT / "benchmarks" / "results" / "wordtm"
PLOT = ROOT / "docs" / "wordtm-sizes.png"
TUNING, TESTS = {"tatoeba": 1.0, "btec-cstar03": 0.8}, ("tatoeba", "btec-iwslt05")
ROUNDS, SEEDS, SIZES = 1, (0, 1, 2), (25, 50, 100, 200)
BASELINE, PAPERS, BOTH_SIDES = "baseline", "+ WordTM, as published", "+ WordTM with its English side"
MAIN_ROWS = (BASELINE, PAPERS, BOTH_SIDES)
Kept = TypeVar("Kept")


class Study:
    def __init__(self, packs: Packs) -> None:
        self._packs = packs
        tuning = [(ReferenceSet.read(DATA / "tune" / f"{name}.tsv"), weight) for name, weight in TUNING.items()]
        self._experiment = Experiment(RESULTS, tuning, ROUNDS)
        self._tests = [ReferenceSet.read(DATA / "test" / f"{name}.tsv") for name in TESTS]

    def table1(self) -> str:
        return self._table(rows_of(self._packs, "", SEEDS))

    def table2(self) -> str:
        """To be read beside Table 1, which has the whole corpus."""
        rows = rows_of(TenthPacks(self._packs), "tenth-", SEEDS[:1])
        return self._table({title: rows[title] for title in MAIN_ROWS})

    def held_back(self) -> str:
        """On the pairs that training holds back."""

        def compare() -> list[dict[str, str]]:
            pairs = ReferenceSet.read(self._packs.base.prepared.folder / "held-back.tsv")
            rows = rows_of(self._packs, "", SEEDS[:1])
            results = {title: self._experiment.run(rows[title], [pairs]) for title in MAIN_ROWS}
            return [
                {"features": title} | comparison(result, results[BASELINE], [pairs.name])
                for title, result in results.items()
            ]

        return markdown_table(stored("held-back", compare))

    def sizes(self) -> str:
        """On the tuning sets, as in the paper's Figure 7."""
        baseline = self._tuning_bleu(rows_of(self._packs, "", SEEDS[:1])[BASELINE])
        bleu = [self._tuning_bleu(papers_row(self._packs, "", size, SEEDS[:1])) for size in SIZES]
        f1 = [self._tree_scores(size)["model F1"] for size in SIZES]
        plot_sizes(bleu, baseline, f1, self._tree_scores(SIZE)["left-branching F1"])
        rows = [
            {"size": str(size), "tuning": f"{score:.2f}", "gain": f"{score - baseline:+.2f}", "F1": f"{found:.1f}"}
            for size, score, found in zip(SIZES, bleu, f1, strict=True)
        ]
        return markdown_table(rows)

    def trees(self) -> str:
        scores = self._tree_scores(SIZE) | {"rivals with the same tree %": stored("same-tree", self._same_tree)}
        return markdown_table([{name: f"{value:,g}" for name, value in scores.items()}])

    def _same_tree(self) -> float:
        """How often the baseline's next nine translations have its best one's word tree, which makes WordTM blind."""
        papers = papers_row(self._packs, "", SIZE, SEEDS)
        engine, same = Engine(papers.pack(), papers.system, papers.start), []
        for line in self._experiment.tuning[0][0].sources[::4]:
            best, *rivals = ([each.word_tree for each in found.derivations] for found in engine.alternatives(line, 10))
            same += [list(map(brackets, trees)) == list(map(brackets, best)) for trees in rivals]
        return round(100 * sum(same) / len(same), 1)

    def _table(self, rows: dict[str, Row]) -> str:
        results = {title: self._experiment.run(row, self._tests) for title, row in rows.items()}
        return markdown_table(
            [
                {"features": title, "tuning": f"{self._tuning_bleu(rows[title]):.2f}"}
                | comparison(result, results[BASELINE], TESTS)
                | {"runs": " ".join(f"{score:.2f}" for score in result.bleu_by_seed(TESTS))}
                for title, result in results.items()
            ]
        )

    def _tuning_bleu(self, row: Row) -> float:
        """The mean over the sets and the seeds."""
        scores: list[float] = []
        for seed in row.seeds:
            self._experiment.weights(row, seed)
            scores += json.loads((RESULTS / f"{row.name}-{seed}.json").read_bytes())["bleu"].values()
        return sum(scores) / len(scores)

    def _tree_scores(self, size: int) -> dict[str, float]:
        return stored(f"trees-{size}", lambda: {k: round(v, 1) for k, v in self._packs.tree_scores(size).items()})


def stored(name: str, compute: Callable[[], Kept]) -> Kept:
    path = RESULTS / f"{name}.json"
    if not path.exists():
        path.write_text(json.dumps(compute(), indent=1) + "\n", "utf-8")
    return json.loads(path.read_bytes())


def brackets(tree: WordTree) -> tuple:
    return tuple(map(brackets, tree.children))


def rows_of(packs: Packs, prefix: str, seeds: tuple[int, ...]) -> dict[str, Row]:
    return {
        BASELINE: row(f"{prefix}baseline", packs.without_wordtm, seeds),
        "+ syntax (coarse)": row(f"{prefix}coarse", packs.without_wordtm, seeds, CoarseConstraints),
        "+ syntax (fine)": row(f"{prefix}fine", packs.without_wordtm, seeds, FineConstraints),
        PAPERS: papers_row(packs, prefix, SIZE, seeds),
        BOTH_SIDES: row(f"{prefix}both-sides", packs.with_english_side, seeds, WordTopology, WordChoice),
    }


def papers_row(packs: Packs, prefix: str, size: int, seeds: tuple[int, ...]) -> Row:
    return row(f"{prefix}wordtm{size}", partial(packs.with_network, size), seeds, WordTopology)


def row(name: str, pack: Callable[[], Pack], seeds: tuple[int, ...], *scorers: type) -> Row:
    """Every row starts from weights tuned for `hiero`, and so with none for its own features."""
    system = System(RuleSet(), (*BASE, *scorers), Effort(rescored=8))
    return Row(name, pack, system, json.loads((RESULTS / "start.json").read_bytes()), seeds)


def plot_sizes(bleu: list[float], baseline: float, f1: list[float], left_branching: float) -> None:
    figure = Figure(figsize=(8, 3), layout="constrained")
    panels = [
        ("BLEU on the tuning sets", bleu, baseline, "baseline", 0.5),
        ("Bracket F1 on held-out trees", f1, left_branching, "left-branching", 3),
    ]
    for axes, (title, values, level, level_name, room) in zip(figure.subplots(1, 2), panels, strict=True):
        axes.plot([str(size) for size in SIZES], values, marker="o", label="WordTM")
        axes.axhline(level, color="grey", linestyle="--", label=level_name)
        axes.set(title=title, xlabel="Dimensions", ylim=(min(level, *values) - room, max(level, *values) + room))
        axes.legend(frameon=False, loc="upper left", ncols=2)
    figure.savefig(PLOT, dpi=100)


def main() -> None:
    parts = {part.__name__: part for part in (Study.trees, Study.held_back, Study.table1, Study.sizes, Study.table2)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default, all")
    work = platformdirs.user_cache_path("kouyi", appauthor=False) / "training" / "experiments"
    parser.add_argument("--work", type=Path, default=work, help="a work folder, which `kouyi train` may share")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part named {unknown.pop()}")

    study = Study(Packs(read_recipe(ROOT / "models" / "recipe.toml"), options.work))
    for name in options.parts or parts:
        print(f"{name}\n\n{parts[name](study)}\n", flush=True)


if __name__ == "__main__":
    main()

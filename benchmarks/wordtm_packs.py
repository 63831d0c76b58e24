"""The packs that benchmarks.wordtm compares. Each is trained only when a row that needs it is missing."""

import itertools
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from smt.corpus import read_lines, read_pairs
from smt.pack.folder import Pack
from smt.syntax.parser import PART as PARSER
from smt.topology.model import PART as WORDTM
from smt.train.base_stages import Base, train_base
from smt.train.pipeline import assemble
from smt.train.recipe import Recipe, Source
from smt.train.syntax.stages import train_parser
from smt.train.wordtm.fit import held_out_scores
from smt.train.wordtm.forcing import ForcedTrees
from smt.train.wordtm.stages import find_trees, train_network, train_wordtm
from smt.train.workshop import Stage, Workshop


class Packs:
    """Those of the whole corpus."""

    def __init__(self, recipe: Recipe, work: Path) -> None:
        self.recipe, self.work = recipe, work
        self._opened: dict[str, Pack] = {}

    @cached_property
    def workshop(self) -> Workshop:
        return Workshop(self.work)

    @cached_property
    def base(self) -> Base:
        return train_base(self.workshop, self.recipe)

    @cached_property
    def parser(self) -> Stage:
        return train_parser(self.workshop, self.recipe, self.base.names)

    def without_wordtm(self) -> Pack:
        return self._pack("contrast", {PARSER: self.parser})

    def with_network(self, size: int) -> Pack:
        return self._pack(str(size), {WORDTM: train_network(self.workshop, self.base, self.parser, size)})

    def with_english_side(self) -> Pack:
        return self._pack("both_sides", train_wordtm(self.workshop, self.base, self.parser))

    def tree_scores(self, size: int) -> dict[str, float]:
        forced, labels = find_trees(self.workshop, self.base, self.parser)
        network, trees = train_network(self.workshop, self.base, self.parser, size), ForcedTrees.read(forced.folder)
        reach = {"pairs tried": len(trees.tried), "reached %": 100 * len(trees.pairs) / len(trees.tried)}
        return reach | held_out_scores(network.folder, self.base.encoded.folder, forced.folder, labels.folder)

    def _pack(self, name: str, parts: dict[str, Stage]) -> Pack:
        if name not in self._opened:
            stage = self.workshop.stage(f"wordtm_pack_{name}", assemble, self.base.parts | parts)
            self._opened[name] = Pack(stage.folder)
        return self._opened[name]


class TenthPacks(Packs):
    """Those of every tenth pair and line of English. The dictionary, the lists of terms and the parser stay whole."""

    def __init__(self, whole: Packs) -> None:
        super().__init__(whole.recipe, whole.work / "wordtm_tenth")
        self._whole = whole

    @cached_property
    def base(self) -> Base:
        folder = self.workshop.stage("tenth", _write_tenths, self.recipe.parallel, self.recipe.english).folder
        tenths = {
            use: [replace(source, path=folder / f"{use}-{at}.tsv") for at, source in enumerate(sources)]
            for use, sources in (("parallel", self.recipe.parallel), ("english", self.recipe.english))
        }
        return train_base(self.workshop, replace(self.recipe, **tenths))

    @cached_property
    def parser(self) -> Stage:
        return self._whole.parser


def _write_tenths(folder: Path, parallel: list[Source], english: list[Source]) -> None:
    def write(name: str, lines: Iterable[str]) -> None:
        (folder / name).write_text("\n".join(itertools.islice(lines, 0, None, 10)), "utf-8")

    for at, source in enumerate(parallel):
        write(f"parallel-{at}.tsv", map("\t".join, read_pairs(source.path)))
    for at, source in enumerate(english):
        write(f"english-{at}.tsv", read_lines(source.path))

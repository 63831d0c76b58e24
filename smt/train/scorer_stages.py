"""The stages that only some systems need."""

import shutil
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from smt.errors import InputError
from smt.features.annotated_order import AnnotatedOrder
from smt.features.boundary_order import BoundaryOrder
from smt.features.inversions import Inversions
from smt.features.neural import Neural
from smt.features.word_topology import WordTopology
from smt.neural.symbols import PART as NEURAL
from smt.syntax.parser import PART as PARSER
from smt.systems import SYSTEMS
from smt.train.base_stages import Base
from smt.train.labtg.stages import train_inversion_model, train_labtg, train_mebtg
from smt.train.neural.stages import train_neural
from smt.train.recipe import Recipe
from smt.train.syntax.stages import train_parser
from smt.train.wordtm.stages import train_wordtm
from smt.train.workshop import Stage, Workshop

_NEED_PARSER = {AnnotatedOrder: train_labtg, Inversions: train_inversion_model, WordTopology: train_wordtm}


def check_libraries(recipe: Recipe) -> None:
    """Says at once what would otherwise stop training after its long stages."""
    if recipe.treebank and (missing := [name for name in ("torch", "spacy") if not find_spec(name)]):
        raise InputError(
            f"Training a parser needs {' and '.join(missing)} (see docs/training.md). "
            "To use the shipped parser instead, take `treebank` out of the recipe."
        )
    if recipe.neural_epochs and not find_spec("torch"):
        raise InputError(
            "Training a neural scorer needs torch (see docs/training.md). "
            "To use the shipped scorer instead, take `neural_epochs` out of the recipe."
        )


def train_scorers(workshop: Workshop, recipe: Recipe, base: Base, shipped: Path) -> dict[str, Stage]:
    """The pack's further subfolders. The parser and the neural scorer come from the `shipped` pack unless asked for."""

    def as_shipped(part: str) -> Stage:
        return workshop.stage(f"shipped_{part}", _copy, sorted((shipped / part).iterdir()))

    @cache
    def parser() -> Stage:
        return train_parser(workshop, recipe, base.names) if recipe.treebank else as_shipped(PARSER)

    scorers = {scorer for name in recipe.systems for scorer in SYSTEMS[name].scorers}
    parts = train_mebtg(workshop, base) if BoundaryOrder in scorers else {}
    for scorer, train in _NEED_PARSER.items():
        if scorer in scorers:
            parts |= {PARSER: parser()} | train(workshop, base, parser())
    if Neural in scorers:
        parts[NEURAL] = (
            train_neural(workshop, base, recipe.neural_epochs) if recipe.neural_epochs else as_shipped(NEURAL)
        )
    return parts


def _copy(folder: Path, files: list[Path]) -> None:
    for path in files:
        shutil.copyfile(path, folder / path.name)

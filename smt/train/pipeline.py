"""From a recipe to a pack."""

import json
import shutil
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from filelock import FileLock, Timeout

from smt.errors import InputError
from smt.evaluate.references import ReferenceSet
from smt.pack.folder import Pack
from smt.pack.manifest import Manifest, foreign_files, write_manifest
from smt.search.decoder import Decoder
from smt.systems import SYSTEMS
from smt.train.base_stages import train_base
from smt.train.recipe import Recipe, Source
from smt.train.scorer_stages import check_libraries, train_scorers
from smt.train.starting_weights import starting_weights
from smt.train.tune import tune
from smt.train.workshop import Stage, Workshop


def train_pack(recipe: Recipe, output: Path, work: Path, shipped: Path, redo: Collection[str] = ()) -> None:
    check_libraries(recipe)
    _check_output(output, work)
    for source in recipe.tune:  # a fault here would otherwise show only after the long stages
        ReferenceSet.read(source.path)
    workshop = Workshop(work, redo)
    try:
        with FileLock(work / "lock", blocking=False):
            _train(recipe, output, workshop, shipped)
    except Timeout as error:
        raise InputError(f"Another training run is using {work}.") from error


def _train(recipe: Recipe, output: Path, workshop: Workshop, shipped: Path) -> None:
    base = train_base(workshop, recipe)
    parts = base.parts | train_scorers(workshop, recipe, base, shipped)
    untuned = workshop.stage("assemble", assemble, parts)
    weights: dict[str, dict[str, float]] = {}
    for name in recipe.systems:
        start = starting_weights(name)
        tuned = workshop.stage(f"tune_{name}", _tune, untuned, name, recipe.tune, recipe.limits.tuning_rounds, start)
        weights[name] = json.loads((tuned.folder / "tuned.json").read_bytes())["weights"]
    _check_output(output, workshop.folder)  # again, since hours may have passed
    _publish(untuned, output, Manifest(recipe.licence, weights, recipe.credits()))


def assemble(folder: Path, parts: Mapping[str, Path]) -> None:
    """A pack with no weights yet."""
    for name, part in parts.items():
        shutil.copytree(part, folder / name)
    write_manifest(folder, Manifest())


def _tune(
    folder: Path, pack: Path, system: str, sources: Sequence[Source], rounds: int, start: dict[str, float]
) -> None:
    sets = [(ReferenceSet.read(source.path), source.weight) for source in sources]
    tuned = tune(Decoder(Pack(pack), SYSTEMS[system]), sets, rounds, start)
    (folder / "tuned.json").write_text(json.dumps(asdict(tuned)), "utf-8")


def _check_output(output: Path, work: Path) -> None:
    """The output is replaced whole, so it must hold nothing but an earlier pack."""
    if work.resolve().is_relative_to(output.resolve()) or output.resolve().is_relative_to(work.resolve()):
        raise InputError("The output folder and the work folder must lie apart.")
    if output.exists() and (strangers := foreign_files(output)):
        raise InputError(f"{output} holds {strangers[0].name}, which is not part of a pack. Choose another folder.")


def _publish(untuned: Stage, output: Path, manifest: Manifest) -> None:
    """The old pack stays whole until the new one is."""
    output = output.resolve()
    draft, old = (output.with_name(f".{output.name}.kouyi-{state}") for state in ("new", "old"))
    for leftover in (draft, old):
        shutil.rmtree(leftover, ignore_errors=True)
    shutil.copytree(untuned.folder, draft)
    write_manifest(draft, manifest)
    if output.exists():
        output.rename(old)
    draft.rename(output)
    shutil.rmtree(old, ignore_errors=True)

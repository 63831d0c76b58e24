"""A recipe: the TOML file that says what a pack is trained from. docs/training.md describes each key."""

import tomllib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from smt.errors import InputError
from smt.systems import SYSTEMS
from smt.textfiles import open_text


@dataclass(frozen=True)
class Source:
    path: Path
    weight: float = 1.0  # 1 or more marks text that is close to what users say
    hold_back: bool = False  # a few of its pairs are kept out of training, to develop on
    credit: str = ""
    licence: str = ""

    @property
    def close(self) -> bool:
        return self.weight >= 1


@dataclass(frozen=True)
class Limits:
    rules: int = 1_900_000
    ngrams: int = 4_000_000
    class_ngrams: int = 900_000
    tuning_rounds: int = 3


@dataclass(frozen=True)
class Recipe:
    parallel: list[Source] = field(default_factory=list)
    dictionary: list[Source] = field(default_factory=list)
    terms: list[Source] = field(default_factory=list)
    people: list[Source] = field(default_factory=list)
    places: list[Source] = field(default_factory=list)
    english: list[Source] = field(default_factory=list)
    treebank: list[Source] = field(default_factory=list)
    tune: list[Source] = field(default_factory=list)
    systems: list[str] = field(default_factory=lambda: ["hiero"])
    neural_epochs: int = 0  # with none, the shipped neural scorer is used
    licence: str = ""
    limits: Limits = Limits()

    @property
    def cedict(self) -> Path | None:
        return self.dictionary[0].path if self.dictionary else None

    def credits(self) -> list[dict[str, str]]:
        return [
            {"use": use, "file": source.path.name, "credit": source.credit, "licence": source.licence}
            for use in _SOURCE_LISTS
            for source in getattr(self, use)
        ]


_SOURCE_LISTS = [entry.name for entry in fields(Recipe) if entry.type == list[Source]]


def read_recipe(path: Path) -> Recipe:
    try:
        with open_text(path) as file:
            settings = _checked(tomllib.loads(file.read()), Recipe)
        for use in settings.keys() & _SOURCE_LISTS:
            settings[use] = [_source(entry, path.parent) for entry in settings[use]]
        settings["limits"] = Limits(**_checked(settings.get("limits", {}), Limits))
        recipe = Recipe(**settings)
        if not recipe.parallel:
            raise InputError('it names no training pairs; add a line such as parallel = ["pairs.tsv"]')
        if len(recipe.dictionary) > 1:
            raise InputError("it names more than one dictionary; list the others under terms")
        if not recipe.systems or any(name not in list(SYSTEMS) for name in recipe.systems):
            raise InputError(f"systems must name some of {', '.join(SYSTEMS)}")
    except (InputError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"The recipe {path} cannot be used: {error}.") from error
    return recipe


def _source(entry: object, folder: Path) -> Source:
    settings = _checked(entry if isinstance(entry, dict) else {"path": entry}, Source)
    path = (folder / Path(settings.pop("path", "")).expanduser()).resolve()
    if not path.is_file():
        raise InputError(f"there is no file {path}")
    return Source(path, **settings)


def _checked(settings: dict[str, Any], form: type) -> dict[str, Any]:
    """Refuses keys that `form` lacks, and values of the wrong kind."""
    written_as: dict[object, tuple[tuple[type, ...], str]] = {
        Path: ((str,), "a file name in quotes"),
        str: ((str,), "text in quotes"),
        bool: ((bool,), "true or false"),
        int: ((int,), "a whole number above 0"),
        float: ((int, float), "a number above 0"),
        Limits: ((dict,), "a table"),
    }
    expected = {entry.name: written_as.get(entry.type, ((list,), "a list in brackets")) for entry in fields(form)}
    for key, value in settings.items():
        if key not in expected:
            raise InputError(f"{key!r} is not one of {', '.join(expected)}")
        types, description = expected[key]
        if type(value) not in types or (int in types and not 0 < value < 1e9):
            raise InputError(f"{key} must be {description}")
    return settings

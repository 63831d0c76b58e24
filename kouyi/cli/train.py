"""`kouyi train`: make a pack from a recipe."""

import argparse
import hashlib
import sys
from pathlib import Path

import platformdirs

from kouyi.errors import KouyiError
from kouyi.paths import SHIPPED_PACK


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", type=Path, metavar="RECIPE", help="a TOML file that names the training files")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="where to write the pack")
    parser.add_argument("--work", type=Path, metavar="DIR", help="where stages keep their results")
    parser.add_argument("--redo", action="append", default=[], metavar="STAGE", help="run a finished stage again")


def run(args: argparse.Namespace) -> int:
    name = hashlib.sha256(bytes(args.recipe.resolve())).hexdigest()[:12]
    work = args.work or platformdirs.user_cache_path("kouyi", appauthor=False) / "training" / name
    try:
        from smt.train.pipeline import train_pack
        from smt.train.recipe import read_recipe

        recipe = read_recipe(args.recipe)
        print(f"Working in {work}, which can be deleted afterwards.", file=sys.stderr)
        train_pack(recipe, args.output, work, SHIPPED_PACK, args.redo)
    except ModuleNotFoundError as error:
        raise KouyiError(
            f"Training needs Kouyi's Python package with its `train` extra, and {error.name} is missing here. "
            "See docs/training.md."
        ) from error
    print(f"The pack is in {args.output}.", file=sys.stderr)
    return 0

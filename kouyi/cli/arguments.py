"""Arguments that several commands have in common."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any


def text(argument: str) -> str:
    """Text as it was typed. Under an ASCII or Latin locale, Python misreads the UTF-8 that terminals send."""
    with suppress(UnicodeError):
        return os.fsencode(argument).decode()
    try:
        argument.encode()
    except UnicodeError:
        raise argparse.ArgumentTypeError("it is not in UTF-8 or this terminal's encoding") from None
    return argument


def expand_wildcards(paths: Iterable[Path]) -> list[Path]:
    """Windows' shells leave `*.docx` to the program. No file there has * or ? in its name, but one may have [."""
    expanded = []
    for path in paths:
        is_pattern = sys.platform == "win32" and not {"*", "?"}.isdisjoint(path.name)
        expanded += (is_pattern and sorted(path.parent.glob(path.name.replace("[", "[[]")))) or [path]
    return expanded


def count(argument: str) -> int:
    if not (argument.isascii() and argument.isdigit() and 1 <= int(argument) <= 1000):
        raise argparse.ArgumentTypeError(f"{argument!r} is not a whole number from 1 to 1000")
    return int(argument)


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-f", "--force", "--overwrite", action="store_true", help="replace an output that exists")


def add_action(actions: Any, name: str, action: Callable[..., None], summary: str) -> argparse.ArgumentParser:
    """`actions` is what `add_subparsers` gave. The chosen function arrives as `args.action`."""
    parser: argparse.ArgumentParser = actions.add_parser(name, help=summary, description=summary)
    parser.set_defaults(action=action)
    return parser

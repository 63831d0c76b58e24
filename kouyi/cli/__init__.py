"""The command line. Each command is a module here with `add_arguments(parser)` and `run(args) -> int`."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from types import ModuleType

from kouyi.errors import USER_ERRORS, explain
from kouyi.version import VERSION

COMMANDS = {
    "translate": "translate text, files or folders",
    "listen": "interpret from a microphone or a recording",
    "glossary": "fix how your own terms are translated",
    "correct": "remember a better translation",
    "history": "list, export or clear what was said",
    "models": "list, download or remove speech models",
    "train": "train a pack from a recipe",
    "evaluate": "score systems on a test set",
    "doctor": "check what works on this machine",
}
INTERRUPTED = 130


def run(arguments: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if "translate" in arguments[:1]:  # it shares out the cores itself, and BLAS's idle threads would spin as it loads
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    args = _parser(arguments).parse_args(arguments)
    try:
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader has gone (`| head`); without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except USER_ERRORS as error:
        print(f"kouyi: {explain(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED


def _parser(arguments: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="kouyi", description="An offline interpreter from Mandarin to English. With no command, opens the window."
    )
    parser.add_argument("--version", action="version", version=f"Kouyi {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in arguments[:1]:  # importing only the chosen command keeps start-up short
            module = _import_command(name)
            module.add_arguments(command)
            command.set_defaults(run=module.run, parser=command)
    return parser


def _import_command(name: str) -> ModuleType:
    """What modules define is never garbage, so the collector is kept from searching it now, later and at exit."""
    gc.disable()
    try:
        return importlib.import_module(f"{__name__}.{name}")
    finally:
        gc.freeze()
        gc.enable()

"""`kouyi models`: list, download, add or remove speech models."""

import argparse
import sys
from pathlib import Path

from kouyi.cli import arguments
from kouyi.cli.downloading import download
from kouyi.downloads.catalogue import CATALOGUE, megabytes
from kouyi.downloads.store import ModelStore
from kouyi.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    arguments.add_action(actions, "list", _list, "show which models there are, and which are installed")
    get = arguments.add_action(actions, "get", _get, "download a model, unless it is there")
    get.add_argument("name", choices=CATALOGUE, metavar="NAME", help=", ".join(CATALOGUE))
    add = arguments.add_action(actions, "add", _add, "install a copy of a Whisper, Vosk or Piper model that you have")
    add.add_argument("folder", type=Path, metavar="FOLDER")
    arguments.add_action(actions, "remove", _remove, "delete a model").add_argument("name", metavar="NAME")


def run(args: argparse.Namespace) -> int:
    args.action(ModelStore.chosen(load_settings()), args)
    return 0


def _list(store: ModelStore, args: argparse.Namespace) -> None:
    installed = store.installed()
    names = list(CATALOGUE | installed)
    for name in names:
        if name in installed:
            state, size = "built in" if installed[name].bundled else "installed", installed[name].size
        else:
            state, size = "to download", CATALOGUE[name].download_size
        summary = CATALOGUE[name].summary if name in CATALOGUE else f"A {installed[name].kind} model that you added"
        print(f"{name:{max(map(len, names))}}  {state:11}  {megabytes(size):>7}  {summary}")
    print(f"Models are kept in {store.folder}.", file=sys.stderr)


def _get(store: ModelStore, args: argparse.Namespace) -> None:
    download(store, CATALOGUE[args.name])


def _add(store: ModelStore, args: argparse.Namespace) -> None:
    added = store.add(args.folder)
    print(f"Added the {added.kind} model {added.name} to {store.folder}.", file=sys.stderr)


def _remove(store: ModelStore, args: argparse.Namespace) -> None:
    store.remove(args.name)
    print(f"Removed {args.name}.", file=sys.stderr)

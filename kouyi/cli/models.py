"""`kouyi models`: list, download, add or remove speech models."""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from kouyi.downloads.catalogue import CATALOGUE, Kind, Model, megabytes
from kouyi.downloads.store import Installed, ModelStore, Progress, recogniser_to_get
from kouyi.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    actions.add_parser("list", help="show which models there are, and which are installed")
    get = actions.add_parser("get", help="download a model, unless it is there")
    get.add_argument("name", choices=CATALOGUE, metavar="NAME", help=", ".join(CATALOGUE))
    add = actions.add_parser("add", help="install a copy of a Whisper, Vosk or Piper model that you already have")
    add.add_argument("folder", type=Path, metavar="FOLDER")
    actions.add_parser("remove", help="delete a model").add_argument("name", metavar="NAME")


def run(args: argparse.Namespace) -> int:
    store = ModelStore.chosen(load_settings())
    if args.action == "list":
        _list(store)
    elif args.action == "get":
        _download(store, CATALOGUE[args.name])
    elif args.action == "add":
        added = store.add(args.folder)
        print(f"Added the {added.kind} model {added.name} to {store.folder}.", file=sys.stderr)
    else:
        store.remove(args.name)
        print(f"Removed {args.name}.", file=sys.stderr)
    return 0


def ensure_recogniser(engine: Kind | None = None) -> Installed:
    """The user's recogniser. If there is none, offers to download it, provided that someone is there to answer."""
    settings = load_settings()
    store = ModelStore.chosen(settings)
    if not store.recogniser(settings.model, engine) and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        model = recogniser_to_get(settings.model, engine)
        question = f"Kouyi needs a speech model. Download {model.name} ({megabytes(model.download_size)}) now? [y/N] "
        print(question, end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            _download(store, model)
    return store.require_recogniser(settings.model, engine)


def _list(store: ModelStore) -> None:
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


def _download(store: ModelStore, model: Model) -> None:
    if model.name not in store.installed():
        interval = 0.1 if sys.stderr.isatty() else 10  # a log needs few lines
        with tqdm(desc=model.name, total=model.download_size, unit="B", unit_scale=True, mininterval=interval) as bar:

            def show(progress: Progress) -> None:
                bar.update(progress.done - bar.n)
                if progress.stage == "preparing":
                    bar.set_description(f"Preparing {model.name}")

            store.get(model, show)
    print(f"{model.name} is installed in {store.installed()[model.name].folder.parent}.", file=sys.stderr)

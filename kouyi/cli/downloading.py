"""Downloading a model in a terminal, for any command that needs one."""

import sys

from tqdm import tqdm

from kouyi.downloads.catalogue import Kind, Model, megabytes
from kouyi.downloads.store import Installed, ModelStore, Progress, recogniser_to_get
from kouyi.settings import load_settings


def ensure_recogniser(engine: Kind | None = None) -> Installed:
    """The user's recogniser. If there is none, offers to download it, provided that someone is there to answer."""
    settings = load_settings()
    store = ModelStore.chosen(settings)
    if not store.recogniser(settings.model, engine) and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
        model = recogniser_to_get(settings.model, engine)
        question = f"Kouyi needs a speech model. Download {model.name} ({megabytes(model.download_size)}) now? [y/N] "
        print(question, end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            download(store, model)
    return store.require_recogniser(settings.model, engine)


def download(store: ModelStore, model: Model) -> None:
    if model.name not in store.installed():
        interval = 0.1 if sys.stderr.isatty() else 10  # a log needs few lines
        with tqdm(desc=model.name, total=model.download_size, unit="B", unit_scale=True, mininterval=interval) as bar:

            def show(progress: Progress) -> None:
                bar.update(progress.done - bar.n)
                if progress.stage == "preparing":
                    bar.set_description(f"Preparing {model.name}")

            store.get(model, show)
    print(f"{model.name} is installed in {store.installed()[model.name].folder.parent}.", file=sys.stderr)

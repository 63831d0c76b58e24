"""The folder of installed models. A model appears in it whole or not at all."""

import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from filelock import FileLock, Timeout

from kouyi import paths
from kouyi.child import Child
from kouyi.downloads.catalogue import CATALOGUE, RECOGNISERS, Kind, Model, megabytes
from kouyi.downloads.layout import is_raw_whisper, kind_of, prepare
from kouyi.errors import KouyiError
from kouyi.settings import Settings

_GROWTH = {Kind.WHISPER: 0.3, Kind.VOSK: 2.0, Kind.PIPER: 1.0}  # a model's size once prepared, over its download's


@dataclass(frozen=True)
class Installed:
    name: str
    kind: Kind
    folder: Path
    bundled: bool = False  # it came with the app, and cannot be removed

    @property
    def size(self) -> int:
        return _size(self.folder)


@dataclass(frozen=True)
class Progress:
    stage: Literal["downloading", "preparing"]
    done: int  # bytes
    total: int


class ModelStore:
    def __init__(self, folder: Path, bundled: Path = paths.BUNDLED_MODELS) -> None:
        """Models are added to `folder`. Those in `bundled` are only read."""
        self.folder = folder
        self._bundled = bundled

    @classmethod
    def chosen(cls, settings: Settings) -> Self:
        folder = os.environ.get("KOUYI_MODELS") or settings.models_folder
        return cls(Path(folder).expanduser() if folder else paths.default_models_folder())

    def installed(self) -> dict[str, Installed]:
        """Those of the catalogue first, in its order, and then any that the user added."""
        found = _models_in(self._bundled, bundled=True) | _models_in(self.folder, bundled=False)
        return {name: found[name] for name in (*CATALOGUE, *found) if name in found}

    def recogniser(self, preferred: str, engine: Kind | None = None) -> Installed | None:
        """The preferred model if it is installed and of that engine, or else the best one that is."""
        kinds = (engine,) if engine else RECOGNISERS
        usable = {name: model for name, model in self.installed().items() if model.kind in kinds}
        return usable.get(preferred) or next(iter(usable.values()), None)

    def require_recogniser(self, preferred: str, engine: Kind | None = None) -> Installed:
        if found := self.recogniser(preferred, engine):
            return found
        model = recogniser_to_get(preferred, engine)
        remedy = f"Download one ({megabytes(model.download_size)}) with: kouyi models get {model.name}"
        if engine:
            raise KouyiError(f"No {engine} speech model is installed in {self.folder}. {remedy}")
        raise KouyiError(f"No speech model is installed in {self.folder}. {remedy}")

    def get(
        self,
        model: Model,
        progress: Callable[[Progress], object] = lambda progress: None,
        cancel: threading.Event | None = None,
    ) -> bool:
        """Downloads and installs the model unless it is there. False if cancelled; the next call carries on."""
        from kouyi.downloads.fetch import fetch  # nothing else should load an HTTP client

        if model.name in self.installed():
            return True
        cancel = cancel or threading.Event()
        with self._workshop(model.name) as workshop:
            if (self.folder / model.name).exists():
                raise KouyiError(
                    f"{self.folder / model.name} is not a whole model. Delete it with: kouyi models remove {model.name}"
                )
            arrivals = workshop / "download"
            arrivals.mkdir(exist_ok=True)
            unpacked = round(model.download_size * _GROWTH[model.kind])
            self._check_room(model.download_size - _size(arrivals) + unpacked)
            earlier = 0
            for file in model.files:
                with closing(fetch(f"{model.address}/{file.name}", file, arrivals / file.name)) as download:
                    for done in download:
                        if cancel.is_set():
                            return False
                        progress(Progress("downloading", earlier + done, model.download_size))
                earlier += file.size
            progress(Progress("preparing", earlier, earlier))
            return self._install(arrivals, model.name, workshop, cancel)

    def add(self, folder: Path) -> Installed:
        """Installs a copy of a model that was got some other way, under the name of its folder."""
        source = folder.expanduser().resolve()
        if not source.is_dir():
            raise KouyiError(f"{folder} is not a folder. If the model came as a zip file, unpack it first.")
        if not (kind_of(source) or is_raw_whisper(source)):
            raise KouyiError(
                f"{folder} holds no speech model. Whisper has tokenizer.json with model.bin or model.safetensors, "
                "Vosk has am/final.mdl, and a Piper voice has NAME.onnx with NAME.onnx.json."
            )
        name = source.name.lstrip(".")
        if existing := self.installed().get(name):
            remedy = "Rename" if existing.bundled else "Remove it first, or rename"
            raise KouyiError(f"A model named {name} is already installed. {remedy} {folder}.")
        if self.folder.resolve().is_relative_to(source):
            raise KouyiError(f"{folder} contains the models folder itself. Put the model in a folder of its own.")
        with self._workshop(name) as workshop:
            self._check_room(_size(source))
            self._install(source, name, workshop, threading.Event())
        return self.installed()[name]

    def remove(self, name: str) -> None:
        """Deletes a model, and whatever has arrived of an unfinished download of it."""
        target = self.folder / name
        ours = name in CATALOGUE and (target.exists() or self._workshop_of(name).exists())
        if not ours and name not in self.installed():
            raise KouyiError(f"No model named {name} is installed. `kouyi models list` shows those that are.")
        if not ours and self.installed()[name].bundled:
            raise KouyiError(f"{name} is part of Kouyi, and is removed only with it.")
        with self._workshop(name) as workshop:
            if target.exists():
                target.rename(workshop / "removed")
            shutil.rmtree(workshop)

    def _install(self, source: Path, name: str, workshop: Path, cancel: threading.Event) -> bool:
        ready = workshop / "ready"
        shutil.rmtree(ready, ignore_errors=True)
        with closing(Child("Preparing the model", prepare, source, ready)) as child:
            while not child.has_replied(0.1):
                if cancel.is_set():
                    return False
            child.wait_until_built()
        ready.rename(self.folder / name)
        shutil.rmtree(workshop)
        return True

    @contextmanager
    def _workshop(self, name: str) -> Iterator[Path]:
        """A hidden folder for work on one model, which no other Kouyi may use meanwhile."""
        workshop = self._workshop_of(name)
        workshop.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.folder / f".{name}.lock", timeout=0):
                yield workshop
        except Timeout as error:
            raise KouyiError(f"{name} is already being downloaded or installed. Wait for that to finish.") from error

    def _workshop_of(self, name: str) -> Path:
        return self.folder / f".{name}.partial"

    def _check_room(self, needed: int) -> None:
        free = shutil.disk_usage(self.folder).free
        if free < needed:
            raise KouyiError(
                f"The model needs {megabytes(needed)} in {self.folder}, and only {megabytes(free)} is free. "
                "Make room, or choose another folder for models."
            )


def recogniser_to_get(preferred: str, engine: Kind | None = None) -> Model:
    """The model to offer when none is installed."""
    kinds = (engine,) if engine else RECOGNISERS
    offers = {name: model for name, model in CATALOGUE.items() if model.kind in kinds}
    return offers.get(preferred) or next(iter(offers.values()))


def _models_in(folder: Path, *, bundled: bool) -> dict[str, Installed]:
    kinds = {path: kind_of(path) for path in sorted(folder.glob("[!.]*"))}
    return {path.name: Installed(path.name, kind, path, bundled) for path, kind in kinds.items() if kind}


def _size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())

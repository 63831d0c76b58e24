"""Which models are installed, and the downloads under way."""

import threading
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from gui.adapters.background import Worker
from gui.adapters.notices import explain
from gui.adapters.preferences import Preferences
from kouyi.downloads.catalogue import Kind, Model
from kouyi.downloads.store import Installed, ModelStore, Progress

CLOSING_SECONDS = 3


class Models(QObject):
    changed = Signal()
    progressed = Signal()

    def __init__(self, preferences: Preferences, worker: Worker) -> None:
        super().__init__(worker)
        self.installed: dict[str, Installed] = {}
        self.recogniser: Installed | None = None
        self.downloads: dict[str, Progress | None] = {}  # None while it waits its turn
        self.interrupted: dict[str, str] = {}  # why each stopped; empty if the user paused it
        self._preferences, self._worker = preferences, worker
        self._downloader = Worker(self)
        self._cancels: dict[str, threading.Event] = {}
        preferences.changed.connect(self._follow)

    @property
    def store(self) -> ModelStore:
        return ModelStore.chosen(self._preferences.now)

    def refresh(self) -> None:
        self._then_look(lambda: None)

    def download(self, model: Model) -> None:
        if model.name in self.downloads:
            return
        store = self.store
        cancel = self._cancels[model.name] = threading.Event()
        self.downloads[model.name] = None
        self.interrupted.pop(model.name, None)
        self.changed.emit()
        self._downloader.run(
            lambda: store.get(
                model, progress=lambda done: self._downloader.post(self._advance, model, done), cancel=cancel
            ),
            lambda whole: self._end(model, None if whole else ""),
            failed=lambda error: self._end(model, explain(error)),
        )

    def pause(self, name: str) -> None:
        self._cancels[name].set()

    def add(self, folder: Path) -> None:
        self._then_look(lambda: self.store.add(folder))

    def remove(self, name: str) -> None:
        self._then_look(lambda: self.store.remove(name))

    def close(self) -> None:
        for cancel in self._cancels.values():
            cancel.set()
        self._downloader.close(CLOSING_SECONDS)

    def _follow(self, names: frozenset[str]) -> None:
        if names & {"model", "models_folder"}:
            self.refresh()

    def _advance(self, model: Model, progress: Progress) -> None:
        self.downloads[model.name] = progress
        self.progressed.emit()

    def _end(self, model: Model, interruption: str | None) -> None:
        if interruption is not None:
            self.interrupted[model.name] = interruption
        elif model.kind != Kind.PIPER and self.recogniser is None:
            self._preferences.change(model=model.name)
        self._then_look(lambda: None, ended=model.name)

    def _then_look(self, action: Callable[[], object], ended: str = "") -> None:
        def look() -> tuple[dict[str, Installed], Installed | None]:
            action()
            return self.store.installed(), self.store.recogniser(self._preferences.now.model)

        def keep(found: tuple[dict[str, Installed], Installed | None]) -> None:
            self.installed, self.recogniser = found
            self.downloads.pop(ended, None)
            self.changed.emit()

        self._worker.run(look, keep)

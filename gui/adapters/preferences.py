"""The settings, as the window sees and changes them."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from gui.adapters.background import Worker
from kouyi.settings import Settings, change_settings


class Preferences(QObject):
    """A change takes effect at once and is saved afterwards, so it holds for this run even if the disk is full."""

    changed = Signal(frozenset)  # the names of the settings

    def __init__(self, settings: Settings, worker: Worker) -> None:
        super().__init__(worker)
        self.now = settings
        self._worker = worker

    def change(self, **changes: Any) -> None:
        if names := frozenset(name for name, value in changes.items() if getattr(self.now, name) != value):
            self.now = replace(self.now, **changes)
            self._worker.run(lambda: change_settings(**changes))
            self.changed.emit(names)

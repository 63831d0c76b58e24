"""The sound devices and voices on offer, and the microphone check."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from gui.adapters.background import Worker
from gui.adapters.preferences import Preferences
from kouyi.live.events import Event

if TYPE_CHECKING:
    from asr.devices import Device
    from kouyi.live.meter import Meter
    from kouyi.voice.engines import Voice

CLOSING_SECONDS = 2


class Sound(QObject):
    changed = Signal()
    metered = Signal(object)  # a Level or a Problem

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.sources: list[Device] = []
        self.outputs: list[Device] = []
        self.voices: list[Voice] = []
        self.worker = Worker(self)
        self._preferences = preferences
        self._meter: Meter | None = None

    def find_devices(self) -> None:
        def find() -> tuple[list["Device"], list["Device"]]:
            from asr.devices import outputs, sources

            return sources(), outputs()

        def keep(found: tuple[list["Device"], list["Device"]]) -> None:
            if found != (self.sources, self.outputs):
                self.sources, self.outputs = found
                self.changed.emit()

        self.worker.run(find, keep)

    def find_voices(self) -> None:
        def find() -> list["Voice"]:
            from kouyi.voice.renderer import list_voices

            return list_voices(self._preferences.now)

        def keep(found: list["Voice"]) -> None:
            self.voices = found
            self.changed.emit()

        self.worker.run(find, keep)

    def start_meter(self) -> None:
        def start() -> None:
            from kouyi.live.meter import Meter

            self._meter = Meter(self._preferences.now.source, self._publish)

        self.stop_meter()
        self.worker.run(start)

    def stop_meter(self) -> None:
        def stop() -> None:
            if self._meter:
                self._meter.close()
                self._meter = None

        self.worker.run(stop)

    def close(self) -> None:
        self.stop_meter()
        self.worker.close(CLOSING_SECONDS)

    def _publish(self, event: Event) -> None:
        self.worker.post(self.metered.emit, event)

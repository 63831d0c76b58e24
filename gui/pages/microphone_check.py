"""The first run's microphone check."""

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.adapters.services import Services
from gui.conversation.troubles import trouble_text
from gui.language import tr
from gui.widgets.banner import announce
from gui.widgets.basic import STRETCH, button, column, frame, label, restyle, row
from gui.widgets.sound import LevelMeter, SourceChoice
from kouyi.live.events import Event, Level, Problem

VOICE_LEVEL = 0.42  # about -35 dB: above a quiet room, and below a voice at arm's length


class MicrophoneCheck(QWidget):
    """The microphone is open only while this is on the screen."""

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._sound, self._models = services.sound, services.models
        self._meter, self.verdict = LevelMeter(88, height=36), label(wrap=True)
        self._again = button(tr("Try again"), self._listen)
        self._heard = False
        verdict = row(self.verdict, self._again, grow=self.verdict)
        panel = frame(column(SourceChoice(services), self._meter, verdict, gap=20, margin=20), "card")
        how = label(tr("Say a few words. The bars should move."), "muted")
        self.setLayout(column(label(tr("Check your microphone"), "display"), how, 4, panel, STRETCH, gap=12))
        self._sound.metered.connect(self._follow)
        services.preferences.changed.connect(self._follow_source)

    def showEvent(self, event: QShowEvent) -> None:
        self._listen()

    def hideEvent(self, event: QHideEvent) -> None:
        self._sound.stop_meter()

    def _follow_source(self, names: frozenset[str]) -> None:
        if "source" in names and self.isVisible():
            self._listen()

    def _listen(self) -> None:
        self._heard = False
        self._conclude(tr("Waiting for your voice…"), "muted")
        self._sound.start_meter()

    def _follow(self, event: Event) -> None:
        if isinstance(event, Problem):
            self._heard = False
            self._meter.setValue(0)
            self._conclude(trouble_text(event, self._models), "doubt")
        elif isinstance(event, Level):
            self._meter.show_level(event.value)
            if event.value >= VOICE_LEVEL and not self._heard:
                self._heard = True
                self._conclude(tr("Kouyi can hear you."), "strong")

    def _conclude(self, text: str, kind: str) -> None:
        self.verdict.setText(text)
        restyle(self.verdict, kind)
        self._again.setVisible(kind == "doubt")
        announce(self, text)

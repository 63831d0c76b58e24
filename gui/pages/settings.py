"""The user's choices. Each takes effect as it is made."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from gui.adapters.services import Services
from gui.language import tr
from gui.pages.checkup import Checkup
from gui.widgets.basic import STRETCH, Choice, button, column, frame, label, row, scrolling, switch
from gui.widgets.page import Page
from gui.widgets.sound import SourceChoice

CHOICE_WIDTH = 280
SPEEDS = (0.6, 0.8, 1.0, 1.25, 1.5)
TEXT_SCALES = (0.85, 1.0, 1.25, 1.5, 2.0)
SAMPLE = "Hello. This is how I will sound."


class SettingsPage(Page):
    def __init__(self, services: Services) -> None:
        super().__init__(tr("Settings"))
        self._services, self._preferences = services, services.preferences
        now = self._preferences.now
        self._voice, self._output = self._choice(tr("Voice"), "voice"), self._choice(tr("Speak through"), "output")
        system = (tr("As the system is"), "")
        self._speak = self._switch(tr("Speak aloud"), "speak")
        appearance = _section(
            tr("Appearance"),
            _setting(self._choice("Language · 语言", "language", [system, ("English", "en"), ("中文", "zh")])),
            _setting(self._choice(tr("Theme"), "theme", [system, (tr("Light"), "light"), (tr("Dark"), "dark")])),
            _setting(
                self._choice(
                    tr("Size of the conversation’s text"), "text_scale", _percentages(TEXT_SCALES, now.text_scale)
                )
            ),
        )
        sample = button(tr("Hear it"), lambda: services.conversation.say(SAMPLE), symbol="speaker")
        sound = _section(
            tr("Sound"),
            _setting(SourceChoice(services), tr("For a call or a video, choose the computer’s sound.")),
            _setting(self._speak),
            _setting(self._voice, "", sample),
            _setting(self._choice(tr("Speed"), "speed", _percentages(SPEEDS, now.speed))),
            _setting(self._output),
        )
        keep = self._switch(tr("Keep a history"), "keep_history")
        privacy = _section(tr("Privacy"), _setting(keep, tr("Text only, on this computer. Sound is never kept.")))
        body = scrolling(column(appearance, sound, privacy, STRETCH, gap=16))
        check = button(tr("Check this computer"), lambda: Checkup(self, services).open(), "quiet", "check")
        self.arrange(body, tools=(check,), grow=body)
        services.sound.changed.connect(self._refresh)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._speak.setChecked(self._preferences.now.speak)
        self._services.sound.find_devices()
        self._services.sound.find_voices()

    def _choice(self, name: str, setting: str, options: Iterable[tuple[str, Any]] = ()) -> Choice:
        choice = Choice(name, lambda value: self._preferences.change(**{setting: value}))
        return choice.offer(options, getattr(self._preferences.now, setting))

    def _switch(self, name: str, setting: str) -> QCheckBox:
        on = getattr(self._preferences.now, setting)
        return switch(name, on, lambda value: self._preferences.change(**{setting: value}), labelled=False)

    def _refresh(self) -> None:
        sound, now = self._services.sound, self._preferences.now
        self._voice.offer([(tr("Default voice"), ""), *((voice.name, voice.id) for voice in sound.voices)], now.voice)
        outputs = {"": tr("Default speaker")} | {output.id: output.name for output in sound.outputs}
        outputs.setdefault(now.output, tr("Not connected"))
        self._output.offer(((name, output) for output, name in outputs.items()), now.output)


def _percentages(steps: Iterable[float], current: float) -> list[tuple[str, float]]:
    return [(f"{step:.0%}", step) for step in sorted({*steps, current})]


def _setting(control: QWidget, note: str = "", *beside: QWidget) -> QLayout:
    if isinstance(control, Choice):
        control.setFixedWidth(CHOICE_WIDTH)
    words = column(label(control.accessibleName()), *([label(note, "small", wrap=True)] if note else []), gap=1)
    line = row(words, *beside, control, margin=(0, 7), grow=words)
    line.addStrut(36)
    return line


def _section(name: str, first: QLayout, *others: QLayout) -> QLayout:
    ruled = [part for other in others for part in (frame(kind="rule"), other)]
    return column(label(name, "section"), frame(column(first, *ruled, gap=0, margin=(18, 2)), "card"), gap=6)

"""The first run: what Kouyi does, its speech model, and a microphone check."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from gui.adapters.services import Services
from gui.language import in_chinese, tr
from gui.look.icons import icon, logo
from gui.look.theme import colours
from gui.pages.microphone_check import MicrophoneCheck
from gui.pages.model_card import ModelCard
from gui.widgets.banner import Banner, announce
from gui.widgets.basic import STRETCH, button, column, frame, label, picture, restyle, row

WIDTH, HEIGHT = 660, 350
OFFERED_MODELS = ("whisper-small", "vosk-small-cn")


class Welcome(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self.setAccessibleName(tr("Welcome to Kouyi"))
        self.banner = Banner()
        self.check = MicrophoneCheck(services)
        self._steps = QStackedWidget()
        self._steps.setFixedHeight(HEIGHT)
        self._offer = self._download()
        for step in (self._introduction(), self._offer, self.check):
            self._steps.addWidget(step)
        self._place = label(kind="muted")
        self._back, self._next = (
            button(tr("Back"), lambda: self._go(-1), "quiet"),
            button("", lambda: self._go(1), "primary"),
        )
        self._next.setMinimumWidth(130)
        other, code = ("English", "en") if in_chinese() else ("中文", "zh")
        self._language = button(other, lambda: services.preferences.change(language=code))
        head = row(picture(logo(), 48), STRETCH, self._language)
        sheet = frame(column(head, self.banner, self._steps, row(self._place, STRETCH, self._back, self._next), gap=18))
        sheet.setFixedWidth(WIDTH)
        self.setLayout(column(STRETCH, row(STRETCH, sheet, STRETCH), STRETCH))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        services.models.changed.connect(self._follow_models)
        self._go(0)
        self._follow_models()

    def _introduction(self) -> QWidget:
        return frame(
            column(
                label(tr("Welcome to Kouyi"), "display"),
                _point(
                    "conversation",
                    tr("It translates one way, from Mandarin to English"),
                    tr("A reply in English is shown as it was heard, and is not translated."),
                ),
                _point(
                    "lock",
                    tr("What you say stays on this computer"),
                    tr("Kouyi works offline. It uses the internet only to download a model that you ask for."),
                ),
                _point(
                    "caution",
                    tr("It can be wrong"),
                    tr(
                        "Kouyi marks what it doubts, but not every mistake. "
                        "Check names, numbers and doses with the other person."
                    ),
                ),
                STRETCH,
                gap=26,
            )
        )

    def _download(self) -> QWidget:
        why = tr("Kouyi needs one to hear you. You can go on while it downloads, and typing works without it.")
        cards = (ModelCard(self._services, name) for name in OFFERED_MODELS)
        title = label(tr("Download a speech model"), "display")
        return frame(column(title, label(why, "muted", wrap=True), 4, *cards, STRETCH, gap=12))

    def _go(self, step: int) -> None:
        index = self._steps.currentIndex() + step
        if index == self._steps.count():
            self._services.preferences.change(first_run_done=True)
            return
        self._steps.setCurrentIndex(index)
        self._place.setText(tr("Step {step} of {steps}", step=index + 1, steps=self._steps.count()))
        self._back.setVisible(index > 0)
        self._language.setVisible(index == 0)
        self._name_next()
        announce(self, self._place.text())

    def _follow_models(self) -> None:
        """A model that is there before it is offered, as in an installer, needs no step."""
        if self._services.models.recogniser and self._steps.currentIndex() == 0 < self._steps.indexOf(self._offer):
            self._steps.removeWidget(self._offer)
            self._go(0)
        self._name_next()

    def _name_next(self) -> None:
        models = self._services.models
        skipping = self._steps.currentWidget() is self._offer and not (models.recogniser or models.downloads)
        last = self._steps.currentWidget() is self.check
        self._next.setText(tr("Start") if last else tr("Skip for now") if skipping else tr("Continue"))
        self._next.setAccessibleName(self._next.text())
        restyle(self._next, "plain" if skipping else "primary")


def _point(symbol: str, heading: str, text: str) -> QLayout:
    words = column(label(heading, "heading", wrap=True), label(text, "muted", wrap=True), gap=3)
    return row(column(picture(icon(symbol, colours().accent), 26), STRETCH), words, gap=16, grow=words)

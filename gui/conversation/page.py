"""The page where people talk."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QWidget

from gui.adapters.services import Services
from gui.conversation.displays import Displays
from gui.conversation.edit_dialog import EditDialog
from gui.conversation.line_card import LineActions
from gui.conversation.talk import HoldToTalk, TalkPanel
from gui.conversation.transcript import Transcript
from gui.conversation.wording import remembered
from gui.derivation.viewer import DerivationViewer
from gui.language import tr
from gui.widgets.basic import STRETCH, button, column, frame, row, switch
from gui.widgets.dialogs import confirm
from gui.widgets.page import Page, placeholder
from gui.widgets.sound import SourceChoice
from kouyi.live.events import Final

if TYPE_CHECKING:
    from kouyi.stores.corrections import Correction

LONGEST_TYPED = 1000
EXAMPLES = ("你好，很高兴认识你。", "请问洗手间在哪里？", "我从昨天开始头疼。")


class TypingBox(QLineEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not self.text():
            event.ignore()  # no sentence starts with a space, so it means hold-to-talk
        else:
            super().keyPressEvent(event)


class ConversationPage(Page):
    def __init__(self, services: Services, displays: Displays) -> None:
        super().__init__(tr("Conversation"))
        self._services, self._displays = services, displays
        self._conversation = conversation = services.conversation
        actions = LineActions(self._say, self._copy, self._fix_chinese, self._correct_english, self._explain)
        self.transcript = Transcript(conversation, actions, self._invitation())
        self.talk = TalkPanel(conversation)
        self._captions = self._toggle(tr("Captions"), "captions", displays.show_captions)
        self._large_type = self._toggle(tr("Large type"), "large", displays.show_large_type)
        afresh = button(tr("New conversation"), self._start_afresh, "quiet", "add")
        self.arrange(
            self.transcript,
            self.banner,
            self._dock(),
            tools=(self._captions, self._large_type, afresh),
            grow=self.transcript,
        )
        HoldToTalk(conversation, self)
        displays.changed.connect(self._follow)
        services.preferences.changed.connect(self._follow)
        self._follow()

    def _invitation(self) -> QWidget:
        examples = [button(example, partial(self._conversation.type, example)) for example in EXAMPLES]
        return placeholder(
            "conversation",
            tr("Say something in Mandarin"),
            tr("Its English appears here. A reply in English is shown as it was heard.\nOr try one of these:"),
            row(STRETCH, *examples, STRETCH),
        )

    def _dock(self) -> QWidget:
        preferences = self._services.preferences
        self.box = TypingBox(self._conversation.unsent, placeholderText=tr("Or type Chinese here"))
        self.box.textChanged.connect(partial(setattr, self._conversation, "unsent"))
        self.box.setAccessibleName(tr("Chinese to translate"))
        self.box.setProperty("kind", "large")
        self.box.returnPressed.connect(self._send)
        send = button(tr("Translate"), self._send)
        send.setFixedHeight(44)
        self._speak = switch(tr("Speak aloud"), preferences.now.speak, lambda on: preferences.change(speak=on))
        source = SourceChoice(self._services)
        source.setMinimumWidth(190)
        controls = row(self.talk, source, self._speak, gap=16, grow=self.talk)
        return frame(column(controls, row(self.box, send), gap=12, margin=16), "card")

    def _toggle(self, name: str, symbol: str, shown: Callable[[bool], None]) -> QPushButton:
        made = button(name, kind="quiet", symbol=symbol)
        made.setCheckable(True)
        made.clicked.connect(lambda: shown(made.isChecked()))
        return made

    def _follow(self) -> None:
        self._captions.setChecked(self._displays.captions is not None)
        self._large_type.setChecked(self._displays.large_type is not None)
        self._speak.setChecked(self._services.preferences.now.speak)

    def _send(self) -> None:
        if len(self.box.text()) > LONGEST_TYPED:
            self.banner.problem(tr("That is over {limit:,} characters. Translate it as a file.", limit=LONGEST_TYPED))
            return
        if text := self.box.text().strip():
            self._conversation.type(text)
            self.transcript.follow()
        self.box.clear()

    def _start_afresh(self) -> None:
        if all(isinstance(line, Final) and line.history_id is not None for line in self._conversation.lines.values()):
            self._conversation.start_afresh()
        else:
            consequence = tr("Some of its lines are not in the history, and will be gone.")
            confirm(self, tr("Clear this conversation?"), consequence, tr("Clear"), self._conversation.start_afresh)

    def _say(self, line: Final) -> None:
        self._conversation.say(line.utterance.english, doubtful=bool(line.utterance.doubts))

    def _copy(self, line: Final) -> None:
        QApplication.clipboard().setText(line.utterance.english)
        self.banner.news(tr("Copied."))

    def _fix_chinese(self, line: Final) -> None:
        def submit(chinese: str, dialog: EditDialog) -> None:
            self._conversation.retranslate(line, chinese, lambda _: dialog.taken(), dialog.refused)

        EditDialog(
            self,
            submit,
            title=tr("Fix the Chinese"),
            promise=tr("Use this when Kouyi misheard. The line is translated anew."),
            verb=tr("Translate again"),
            quote=line.utterance.english,
            text=line.utterance.chinese,
        ).open()

    def _correct_english(self, line: Final) -> None:
        def submit(english: str, dialog: EditDialog) -> None:
            def learned(correction: "Correction") -> None:
                dialog.taken()
                self._services.notices.news.emit(remembered(correction))

            self._conversation.correct(line, english, learned, dialog.refused)

        EditDialog(
            self,
            submit,
            title=tr("Correct the English"),
            promise=tr("Kouyi will say it this way from now on. You can undo that under Glossary."),
            verb=tr("Remember"),
            quote=line.utterance.chinese,
            text=line.utterance.english,
        ).open()

    def _explain(self, line: Final) -> None:
        def show(derivations: object) -> None:
            if derivations:
                DerivationViewer(self, self._services, line).show()
            else:
                self.banner.news(tr("Nothing in this line was translated."))

        made = line.utterance.translation
        self._services.worker.run(lambda: made and made.derivations, show, view=self)  # built when first read

"""The newest line, as large as it fits, to turn towards the other person."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QWidget

from gui.adapters.conversation import Conversation
from gui.conversation.talk import HoldToTalk, TalkPanel
from gui.conversation.wording import Text, chinese_of, doubts_of, english_of
from gui.language import tr
from gui.look.theme import colours, font
from gui.widgets.banner import Banner
from gui.widgets.basic import STRETCH, button, column, label, row, scrolling
from kouyi.live.events import Final, State

SIZES = (120, 96, 76, 60, 46, 34)
UNFINISHED_SIZE = 76  # leaves room for words that are still to come
LONGEST_CHINESE = 90


class LargeType(QWidget):
    def __init__(self, conversation: Conversation) -> None:
        super().__init__()
        self._conversation = conversation
        self._sized_line: int | None = None
        self._largest = SIZES[0]
        self.setWindowTitle(tr("Large type"))
        self.setAccessibleName(self.windowTitle())
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.banner = Banner()
        self.chinese, self.english, self.doubts = (
            label(kind="muted", wrap=True),
            label(wrap=True),
            label(kind="doubt", wrap=True),
        )
        self.chinese.setStyleSheet("font-size: 30px")
        self.doubts.setStyleSheet("font-size: 24px")
        self._area = scrolling(column(self.english, STRETCH), tr("English"))
        talk = TalkPanel(conversation)
        foot = row(talk, button(tr("Close"), self.close, symbol="close"), grow=talk)
        self.setLayout(
            column(self.banner, self.chinese, self._area, self.doubts, foot, gap=16, margin=(56, 36), grow=self._area)
        )
        self.resize(1100, 640)
        self.setFocus()
        HoldToTalk(conversation, self)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self, self._escape)
        QShortcut(QKeySequence("Ctrl+L"), self, conversation.toggle_listening)
        conversation.line_changed.connect(self._refresh)
        conversation.cleared.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._sized_line = None
        self._refresh()

    def _escape(self) -> None:
        if self._conversation.status.state == State.SPEAKING:
            self._conversation.stop_speaking()
        else:
            self.close()

    def _refresh(self) -> None:
        line = self._conversation.latest
        english = english_of(line) if line else Text("", tr("The English appears here."))
        (chinese_of(line) if line else Text("")).tail(LONGEST_CHINESE).show_in(self.chinese, colours().muted)
        english.show_in(self.english, colours().muted)
        self.doubts.setText(doubts_of(line, brief=True))
        if line is None or line.id != self._sized_line:
            self._sized_line = line.id if line else None
            self._largest = SIZES[0] if isinstance(line, Final) else UNFINISHED_SIZE
        self._shrink_to_fit(str(english))

    def _shrink_to_fit(self, text: str) -> None:
        """Within one line the type never grows again, so its words move only when they must."""
        if layout := self.layout():
            layout.activate()
        room = QRect(0, 0, self._area.width() - 16, self._area.height() - 4)
        for size in (size for size in SIZES if size <= self._largest):
            needed = QFontMetrics(font(size, QFont.Weight.DemiBold)).boundingRect(room, Qt.TextFlag.TextWordWrap, text)
            self._largest = size
            if needed.height() <= room.height() and needed.width() <= room.width():
                break
        self.english.setStyleSheet(f"font-size: {self._largest}px; font-weight: 600")

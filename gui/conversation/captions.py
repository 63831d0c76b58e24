"""A bar of captions that stays above other windows, for calls and videos."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QFrame, QSizeGrip

from gui.adapters.conversation import Conversation
from gui.conversation.talk import state_name
from gui.conversation.wording import Text, chinese_of, doubts_of, english_of
from gui.language import tr
from gui.look.icons import icon
from gui.look.theme import DARK
from gui.widgets.basic import STRETCH, button, column, label, row

LONGEST_CAPTION = 260
TROUBLE_MILLISECONDS = 30_000  # the main window keeps it until it is dismissed
WIDEST, LEAST_HEIGHT, BOTTOM_GAP = 960, 124, 48


class CaptionBar(QFrame):
    """Dark in either theme. It grows upwards for a long line, and is dragged by any part."""

    def __init__(self, conversation: Conversation, screen: QScreen, text_scale: float) -> None:
        super().__init__(None, Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)
        self._conversation = conversation
        self.setWindowTitle(tr("Captions"))
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setStyleSheet(f"QFrame {{ background: {DARK.sidebar} }} QPushButton:hover {{ background: {DARK.hover} }}")
        self.chinese, self.english, self.doubts = label(wrap=True), label(wrap=True), label(wrap=True)
        self._state, self._trouble = label(), label(wrap=True)
        self._trouble.hide()
        self._expiry = QTimer(self, singleShot=True, interval=TROUBLE_MILLISECONDS)
        self._expiry.timeout.connect(lambda: self.show_trouble(""))
        for text, colour, size in (
            (self.chinese, DARK.muted, 16),
            (self.english, DARK.text, 25),
            (self.doubts, DARK.caution, 14),
            (self._trouble, DARK.danger, 14),
            (self._state, DARK.muted, 12),
        ):
            text.setStyleSheet(f"color: {colour}; font-size: {round(size * text_scale)}px")
        self._listen = button(tr("Start listening"), conversation.toggle_listening, "icon")
        close = button(tr("Close"), self.close, "icon")
        close.setIcon(icon("close", DARK.muted))
        words = column(self.chinese, self.english, self.doubts, self._trouble, STRETCH, gap=2, margin=(16, 6))
        tools = column(row(STRETCH, self._listen, close, gap=0), STRETCH, row(STRETCH, self._state, QSizeGrip(self)))
        tools.addStrut(round(116 * text_scale))
        self._layout = row(words, tools, margin=6, grow=words)
        self.setLayout(self._layout)

        room = screen.availableGeometry()
        width = min(WIDEST, room.width() * 4 // 5)
        self.setMinimumWidth(WIDEST // 2)
        self.setGeometry(room.center().x() - width // 2, room.bottom() - BOTTOM_GAP - LEAST_HEIGHT, width, LEAST_HEIGHT)
        for signal in (conversation.line_changed, conversation.cleared, conversation.status_changed):
            signal.connect(self._refresh)
        self._refresh()

    def show_trouble(self, text: str) -> None:
        """During a call this bar may be all of Kouyi that can be seen."""
        self._trouble.setText(text)
        self._trouble.setVisible(bool(text))
        self._expiry.start()
        self._fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.windowHandle().startSystemMove()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()

    def _refresh(self) -> None:
        line, status = self._conversation.latest, self._conversation.status
        waiting = Text("", tr("Captions appear here."))
        (chinese_of(line) if line else Text("")).tail(LONGEST_CAPTION // 3).show_in(self.chinese, DARK.muted)
        (english_of(line) if line else waiting).tail(LONGEST_CAPTION).show_in(self.english, DARK.muted)
        self.doubts.setText(doubts_of(line, brief=True))
        self._state.setText(state_name(status.state))
        self._listen.setIcon(icon("microphone", DARK.danger if status.listening else DARK.accent))
        self._listen.setAccessibleName(tr("Stop listening") if status.listening else tr("Start listening"))
        self._listen.setToolTip(self._listen.accessibleName())
        self._fit()

    def _fit(self) -> None:
        place = self.geometry()
        self._layout.activate()
        height = max(LEAST_HEIGHT, self._layout.totalHeightForWidth(place.width()))
        place.setTop(max(self.screen().availableGeometry().top(), place.bottom() + 1 - height))
        place.setHeight(height)
        self.setGeometry(place)

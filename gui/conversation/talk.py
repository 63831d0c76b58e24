"""The microphone button, the state beside it, and hold-to-talk."""

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QWidget

from gui.adapters.conversation import Conversation
from gui.language import tr
from gui.look.icons import icon
from gui.look.theme import colours
from gui.widgets.basic import STRETCH, button, column, key_name, label, row
from gui.widgets.sound import LevelMeter
from kouyi.live.events import State

BUTTON_SIZE, HINT_HEIGHT = 68, 28
GRACE_MILLISECONDS = 150  # people let go on their last syllable, and X11 can pass off key repeat as a release


def state_name(state: State) -> str:
    return {
        State.IDLE: tr("Microphone off"),
        State.LOADING: tr("Loading…"),
        State.LISTENING: tr("Listening"),
        State.TRANSLATING: tr("Translating…"),
        State.SPEAKING: tr("Speaking"),
    }[state]


class TalkButton(QPushButton):
    def __init__(self) -> None:
        super().__init__()
        self._listening = False
        self.setStyleSheet(f"min-height: {BUTTON_SIZE}px; border: none; padding: 0")
        self.setFixedSize(BUTTON_SIZE, BUTTON_SIZE)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_listening(self, listening: bool) -> None:
        self._listening = listening
        self.setAccessibleName(tr("Stop listening") if listening else tr("Start listening"))
        self.setToolTip(f"{self.accessibleName()} ({key_name('Ctrl+L')})")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colours()
        ready = c.accent_hover if self.underMouse() else c.accent
        fill, halo = (c.danger, c.danger_soft) if self._listening else (ready, c.accent_soft)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(c.text if self.hasFocus() else halo), 2))
            painter.setBrush(QColor(halo))
            painter.drawEllipse(self.rect().adjusted(1, 1, -1, -1))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(fill))
            painter.drawEllipse(self.rect().adjusted(5, 5, -5, -5))
            if self._listening:
                painter.setBrush(QColor(c.on_accent))
                painter.drawRoundedRect(self._centred(20), 4, 4)
            else:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                icon("microphone", c.on_accent).paint(painter, self._centred(30))

    def _centred(self, size: int) -> QRect:
        return QRect((BUTTON_SIZE - size) // 2, (BUTTON_SIZE - size) // 2, size, size)


class TalkPanel(QWidget):
    def __init__(self, conversation: Conversation) -> None:
        super().__init__()
        self._conversation = conversation
        self.button = TalkButton()
        self.button.clicked.connect(conversation.toggle_listening)
        self.state, self._hint, self.meter = label(kind="heading"), label(kind="muted", wrap=True), LevelMeter(16)
        self.state.setMinimumWidth(126)
        self._hush = button(tr("Stop speaking"), conversation.stop_speaking, "small", "mute")
        self._hush.setToolTip("Esc")
        below = row(self._hint, grow=self._hint)
        below.addWidget(self._hush, alignment=Qt.AlignmentFlag.AlignLeft)  # in the hint's place, so it needs no room
        below.addStrut(HINT_HEIGHT)
        words = column(STRETCH, row(self.state, self.meter, STRETCH, gap=12), below, STRETCH, gap=4)
        self.setLayout(row(self.button, words, gap=14, grow=words))
        self.setFixedHeight(BUTTON_SIZE)
        conversation.status_changed.connect(self._show_status)
        conversation.level_changed.connect(self._show_level)
        self._show_status()

    def _show_level(self, level: float) -> None:
        if self._conversation.status.listening:
            self.meter.show_level(level)

    def _show_status(self) -> None:
        status = self._conversation.status
        self.button.show_listening(status.listening)
        self.button.setAccessibleDescription(state_name(status.state))
        self.state.setText(state_name(status.state))
        self._hint.setVisible(status.state != State.SPEAKING)
        self._hush.setVisible(status.state == State.SPEAKING)
        if not status.listening:
            self.meter.setValue(0)
            self._hint.setText(tr("Press the button, or hold the space bar."))
        elif self._conversation.holding:
            self._hint.setText(tr("Let go of the space bar when you have finished."))
        else:
            self._hint.setText(tr("Speak Mandarin, and pause between sentences."))


class HoldToTalk(QObject):
    """Listens while the space bar is down in `view`, unless a field or a button has a use for the key."""

    def __init__(self, conversation: Conversation, view: QWidget) -> None:
        super().__init__(view)
        self._conversation = conversation
        self._let_go = QTimer(self, singleShot=True, interval=GRACE_MILLISECONDS)
        self._let_go.timeout.connect(conversation.release)
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.WindowDeactivate, QEvent.Type.Hide):
            self._conversation.release()  # the key's release will go elsewhere
        elif isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
            if kind == QEvent.Type.KeyRelease and not event.isAutoRepeat():
                self._let_go.start()
            elif kind == QEvent.Type.KeyPress and not event.modifiers():
                self._let_go.stop()
                if not event.isAutoRepeat():
                    self._conversation.hold()
        return False

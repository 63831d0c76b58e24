"""Where a line's Chinese is fixed, or its English corrected."""

from collections.abc import Callable

import shiboken6
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gui.adapters.notices import explain
from gui.language import tr
from gui.widgets.basic import STRETCH, button, column, label, row, selectable
from gui.widgets.dialogs import Dialog

LONGEST_QUOTE = 300


class _Editor(QPlainTextEdit):
    entered = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)


class EditDialog(Dialog):
    """Stays open until the edit has been taken, so that one which is refused need not be typed again."""

    def __init__(
        self,
        parent: QWidget,
        submit: Callable[[str, "EditDialog"], object],
        *,
        title: str,
        promise: str,
        verb: str,
        quote: str,
        text: str,
    ) -> None:
        super().__init__(parent, title)
        self._submit = submit
        self._editor = _Editor(plainText=text, tabChangesFocus=True)
        self._editor.setAccessibleName(title)
        self._editor.setFixedHeight(96)
        self._editor.moveCursor(QTextCursor.MoveOperation.End)
        self._save = button(verb, self._send, "primary")
        self._editor.entered.connect(self._save.click)
        self._editor.textChanged.connect(lambda: self._save.setEnabled(bool(self._editor.toPlainText().strip())))
        self.failure = label(kind="failure", wrap=True)
        quoted = selectable(quote if len(quote) <= LONGEST_QUOTE else f"{quote[:LONGEST_QUOTE]}…")
        answers = row(STRETCH, button(tr("Cancel"), self.reject), self._save)
        notes = label(promise, "small", wrap=True), self.failure
        self.setLayout(column(label(title, "heading"), quoted, self._editor, *notes, answers, gap=10, margin=24))
        self.setMinimumWidth(560)

    def taken(self) -> None:
        if shiboken6.isValid(self):
            self.accept()

    def refused(self, error: Exception) -> None:
        if shiboken6.isValid(self):
            self.failure.setText(explain(error))
            self._save.setEnabled(True)

    def _send(self) -> None:
        self._save.setEnabled(False)
        self._submit(self._editor.toPlainText().strip(), self)

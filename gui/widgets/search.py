"""A field that filters a list while the user types."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit

from gui.look.icons import icon
from gui.widgets.basic import STRETCH, picture, row

PAUSE_MILLISECONDS = 200


class SearchField(QLineEdit):
    def __init__(self, name: str, search: Callable[[], object]) -> None:
        super().__init__(placeholderText=name)
        self.setAccessibleName(name)
        self.setLayout(row(picture(icon("search")), STRETCH, margin=(10, 0)))
        self.setTextMargins(24, 0, 0, 0)
        pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        pause.timeout.connect(search)
        self.textChanged.connect(lambda: pause.start())
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.setFocus)

"""News and problems, shown in the page so that they never interrupt a conversation."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QWidget

from gui.language import tr
from gui.look.icons import icon
from gui.look.theme import colours
from gui.widgets.basic import button, empty, picture, restyle, row, selectable

Remedy = tuple[str, Callable[[], object]]  # a button's text, and what it does
NEWS_MILLISECONDS = 8000


def announce(widget: QWidget, text: str) -> None:
    """Has a screen reader say `text`, wherever the focus is."""
    QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


class Banner(QFrame):
    """News goes away by itself. A problem stays until it is dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._row = row(gap=10, margin=(12, 6))
        self._expiry = QTimer(self, singleShot=True, interval=NEWS_MILLISECONDS)
        self._expiry.timeout.connect(self.dismiss)
        self.setLayout(self._row)
        self.hide()

    def news(self, text: str) -> None:
        self._show(text, "news", picture(icon("check", colours().accent)), None)
        self._expiry.start()

    def problem(self, text: str, remedy: Remedy | None = None) -> None:
        self._show(text, "problem", picture(icon("caution", colours().danger)), remedy)
        self._expiry.stop()

    def dismiss(self) -> None:
        self.text = ""
        self.hide()

    def _show(self, text: str, kind: str, symbol: QWidget, remedy: Remedy | None) -> None:
        self.text = text
        empty(self._row)
        self._row.addWidget(symbol)
        self._row.addWidget(selectable(text), 1)
        if remedy:
            fix = button(remedy[0], self.dismiss)
            fix.clicked.connect(lambda: remedy[1]())
            self._row.addWidget(fix)
        self._row.addWidget(button(tr("Dismiss"), self.dismiss, "icon", "close"))
        restyle(self, kind)
        self.show()
        announce(self, text)

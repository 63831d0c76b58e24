"""Labels, buttons and layouts. Made here, so that text is never read as markup and everything has a name."""

from collections.abc import Callable, Iterable
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFocusEvent, QIcon, QKeySequence
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from gui.look.icons import icon
from gui.look.theme import colours

STRETCH = None  # in a row or column: take up the spare room
Part = QWidget | QLayout | int | None  # an int is that many pixels of space
PROGRESS_STEPS = 1000


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("kind", kind)
    if wrap:
        made.setMinimumWidth(1)  # or one long unbroken word would widen the whole page
    return made


def selectable(text: str = "", kind: str = "") -> QLabel:
    made = label(text, kind, wrap=True)
    made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def picture(image: QIcon, size: int = 18) -> QLabel:
    made = label()
    made.setPixmap(image.pixmap(QSize(size, size), made.devicePixelRatioF()))
    made.setFixedSize(size, size)
    return made


def button(text: str, action: Callable[[], object] | None = None, kind: str = "plain", symbol: str = "") -> QPushButton:
    """A button of kind "icon" shows only its symbol, and its text as a tip."""
    made = QPushButton(autoDefault=False)
    made.setProperty("kind", kind)
    made.setAccessibleName(text)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    # A click must not take the focus, or the next press of the space bar would click again instead of listening.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if kind == "icon":
        made.setToolTip(text)
    else:
        made.setText(f" {text}" if symbol else text)
    if symbol:
        made.setIcon(icon(symbol, colours().on_accent if kind == "primary" else ""))
        made.setIconSize(QSize(18, 18))
    if action:
        made.clicked.connect(lambda: action())
    return made


def key_name(keys: str) -> str:
    """As this system writes it: "Ctrl+L" is ⌘L on macOS."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def tabs(owner: QWidget, names: Iterable[str], chosen: Callable[[int], object]) -> list[QPushButton]:
    group = QButtonGroup(owner)
    made = [button(name, kind="tab") for name in names]
    for index, each in enumerate(made):
        each.setCheckable(True)
        group.addButton(each, index)
    made[0].setChecked(True)
    group.idClicked.connect(chosen)
    return made


def switch(name: str, on: bool, changed: Callable[[bool], object], *, labelled: bool = True) -> QCheckBox:
    made = QCheckBox(name if labelled else "")
    made.setChecked(on)
    made.setProperty("kind", "" if labelled else "bare")
    made.setAccessibleName(name)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.toggled.connect(changed)
    return made


def field(name: str, kind: str = "") -> QLineEdit:
    made = QLineEdit(placeholderText=name)
    made.setAccessibleName(name)
    made.setProperty("kind", kind)
    return made


class Choice(QComboBox):
    """A drop-down list of (text, value) pairs."""

    def __init__(self, name: str, chosen: Callable[[Any], object]) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(11)
        self.activated.connect(lambda index: chosen(self._values[index]))

    def offer(self, options: Iterable[tuple[str, Any]], current: Any) -> "Choice":
        self.clear()
        self._values = []
        for text, value in options:
            self.addItem(text)
            self._values.append(value)
        self.select(current)
        return self

    def select(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else 0)

    def wheelEvent(self, event: Any) -> None:
        event.ignore()  # scrolling a page must not change the settings that pass under the pointer


def progress_bar(name: str) -> QProgressBar:
    made = QProgressBar(maximum=PROGRESS_STEPS, textVisible=False)
    made.setAccessibleName(name)
    return made


def row(*parts: Part, gap: int = 8, margin: int | tuple[int, int] = 0, grow: Part = None) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, gap, margin, grow)


def column(*parts: Part, gap: int = 8, margin: int | tuple[int, int] = 0, grow: Part = None) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, gap, margin, grow)


def _filled(box: QBoxLayout, parts: Iterable[Part], gap: int, margin: int | tuple[int, int], grow: Part) -> QBoxLayout:
    across, down = (margin, margin) if isinstance(margin, int) else margin
    box.setContentsMargins(across, down, across, down)
    box.setSpacing(gap)
    for part in parts:
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part, part is grow)
        elif part is not None:
            box.addWidget(part, part is grow)
    return box


def frame(layout: QLayout | None = None, kind: str = "") -> QFrame:
    made = QFrame()
    made.setProperty("kind", kind)
    if layout is not None:
        made.setLayout(layout)
    return made


class _ScrollArea(QScrollArea):
    def focusInEvent(self, event: QFocusEvent) -> None:
        restyle(self.verticalScrollBar(), "focused")

    def focusOutEvent(self, event: QFocusEvent) -> None:
        restyle(self.verticalScrollBar(), "")


def scrolling(layout: QLayout, name: str = "") -> QScrollArea:
    """Name one that holds text to read, and Tab stops there so that the arrow keys can scroll it."""
    area = _ScrollArea(widgetResizable=True)
    area.setAccessibleName(name)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus if name else Qt.FocusPolicy.NoFocus)
    area.setWidget(frame(layout, "scrolled"))
    return area


def restyle(widget: QWidget, kind: str) -> None:
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)
        elif (inner := item.layout()) is not None:
            empty(inner)

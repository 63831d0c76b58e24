"""A read-only table that stays quick with tens of thousands of rows."""

import html
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QColor, QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStackedWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gui.look.icons import icon
from gui.look.theme import colours
from gui.widgets.basic import column, frame

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROW_HEIGHT, ROW_PADDING, TALLEST_ROW = 42, 20, 200
CELL_PADDING = 8  # as in style.qss
SHARED = 0  # as a column's width: share the spare room


@dataclass(frozen=True)
class Cell:
    text: str
    colour: str = ""
    symbol: str = ""
    symbol_colour: str = ""
    tip: str = ""
    progress: float | None = None


class Table(QStackedWidget, Generic[T]):
    """Shows `when_empty` while it has no rows. `cells` is asked only about rows that can be seen."""

    selection_changed = Signal()
    activated = Signal()
    delete_pressed = Signal()

    def __init__(
        self, name: str, columns: dict[str, int], cells: Callable[[T], Sequence[Cell]], when_empty: QWidget
    ) -> None:
        super().__init__()
        self._model = _Rows(list(columns), cells, self)
        self.view = view = QTableView(showGrid=False)
        view.setTabKeyNavigation(False)
        view.setAccessibleName(name)
        view.setModel(self._model)
        view.setItemDelegate(_Delegate(view))
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = view.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionsClickable(False)
        for index, width in enumerate(columns.values()):
            header.resizeSection(index, width)
            header.setSectionResizeMode(
                index, QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch
            )
        self.addWidget(frame(column(when_empty), "card"))
        self.addWidget(view)

        self._refit = QTimer(self, singleShot=True, interval=0)
        self._refit.timeout.connect(self._fit_visible_rows)
        scroll = view.verticalScrollBar()
        for signal in (scroll.valueChanged, scroll.rangeChanged, header.sectionResized):
            signal.connect(lambda *_: self._refit.start())
        view.selectionModel().selectionChanged.connect(self.selection_changed)
        view.doubleClicked.connect(self.activated)
        for key, action in (
            (QKeySequence(Qt.Key.Key_Return), self.activated),
            (QKeySequence(Qt.Key.Key_Enter), self.activated),
            (QKeySequence.StandardKey.Delete, self.delete_pressed),
            (QKeySequence("Ctrl+Backspace"), self.delete_pressed),  # a Mac's keyboard has no Delete
            (QKeySequence.StandardKey.Copy, self._copy),
        ):
            QShortcut(key, view, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(action)

    @property
    def rows(self) -> Sequence[T]:
        return self._model.rows

    @property
    def selected(self) -> list[T]:
        spans = sorted((span.top(), span.bottom() + 1) for span in self.view.selectionModel().selection().toList())
        return [item for first, last in spans for item in self.rows[first:last]]

    def fill(self, rows: Sequence[T]) -> None:
        self._model.beginResetModel()
        self._model.rows = list(rows)
        self._model.endResetModel()
        self.setCurrentIndex(bool(rows))
        self._refit.start()
        self.selection_changed.emit()

    def redraw(self) -> None:
        """For rows that have changed in place."""
        self.view.viewport().update()
        self._refit.start()

    def _copy(self) -> None:
        lines = ("\t".join(cell.text for cell in self._model.cells(item)) for item in self.selected)
        QApplication.clipboard().setText("\n".join(lines))

    def _fit_visible_rows(self) -> None:
        index, room = max(0, self.view.rowAt(0)), self.view.viewport().height()
        while index < len(self.rows) and room > 0:
            height = min(TALLEST_ROW, max(ROW_HEIGHT, self.view.sizeHintForRow(index) + ROW_PADDING))
            self.view.setRowHeight(index, height)
            index, room = index + 1, room - height


class _Rows(QAbstractTableModel):
    def __init__(self, headings: list[str], cells: Callable[[Any], Sequence[Cell]], parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Any] = []
        self.cells = cells
        self._headings = headings

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> str | None:
        return (
            self._headings[section] if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        answer = _ANSWERS.get(role)
        return answer and answer(self.cells(self.rows[index.row()])[index.column()])


_ANSWERS: dict[int, Callable[[Cell], object]] = {
    Role.DisplayRole: lambda cell: cell.text,
    Role.ForegroundRole: lambda cell: QColor(cell.colour) if cell.colour else None,
    Role.DecorationRole: lambda cell: icon(cell.symbol, cell.symbol_colour) if cell.symbol else None,
    Role.ToolTipRole: lambda cell: f"<p>{html.escape(cell.tip)}</p>" if cell.tip else None,
    Role.AccessibleDescriptionRole: lambda cell: cell.tip,
    Role.UserRole: lambda cell: cell.progress,
}


class _Delegate(QStyledItemDelegate):
    """Draws a cell's progress beside its text, which is then a short percentage."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        padded = QStyleOptionViewItem(option)
        padded.rect = option.rect.adjusted(CELL_PADDING, 0, -CELL_PADDING, 0)  # Qt would wrap as if there were none
        return super().sizeHint(padded, index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if (progress := index.data(Role.UserRole)) is None:
            return
        track = QRectF(option.rect.left() + 60, option.rect.center().y() - 2, option.rect.width() - 76, 6)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, share in ((colours().border, 1), (colours().accent, progress)):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(track.adjusted(0, 0, (share - 1) * track.width(), 0), 3, 3)
        painter.restore()

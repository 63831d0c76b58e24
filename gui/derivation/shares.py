"""Each feature's share of a score, as bars in plain words."""

from collections import defaultdict
from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui.language import in_chinese, tr
from gui.look.theme import colours
from gui.widgets.basic import STRETCH, column, label, row
from smt.features.names import describe

NEGLIGIBLE = 0.005
BAR_WIDTH, BAR_HEIGHT = 72, 8


def shares(features: Mapping[str, float], weights: Mapping[str, float]) -> dict[str, float]:
    """By meaning, the largest first."""
    sums: dict[str, float] = defaultdict(float)
    for name, value in features.items():
        meaning = describe(name)
        sums[meaning.chinese if in_chinese() else meaning.english] += value * weights.get(name, 0.0)
    return dict(sorted(sums.items(), key=lambda item: -abs(item[1])))


def _signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−")


class ShareChart(QWidget):
    """Keeps its rows from one score to the next, since making them anew would be felt."""

    def __init__(self) -> None:
        super().__init__()
        self._heading, self._total = label(kind="section"), label(kind="section")
        self._rows: list[_Row] = []
        self._list = column(gap=5)
        note = label(tr("Kouyi prefers the translation with the highest score."), "small", wrap=True)
        self.setLayout(column(row(self._heading, STRETCH, self._total), self._list, note, gap=6))

    def present(self, heading: str, by_meaning: Mapping[str, float]) -> None:
        self._heading.setText(heading)
        self._total.setText(_signed(sum(by_meaning.values())))
        shown = [(meaning, share) for meaning, share in by_meaning.items() if abs(share) >= NEGLIGIBLE]
        largest = max(map(abs, by_meaning.values()), default=0)
        while len(self._rows) < len(shown):
            self._rows.append(_Row())
            self._list.addWidget(self._rows[-1])
        for index, each in enumerate(self._rows):
            if index < len(shown):
                each.present(*shown[index], largest)
            each.setVisible(index < len(shown))
        self.setVisible(bool(by_meaning))


class _Row(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._meaning, self._bar, self._figure = label(wrap=True), _Bar(), label(kind="small")
        self._figure.setFixedWidth(42)
        self._figure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(row(self._meaning, self._bar, self._figure, gap=4, grow=self._meaning))

    def present(self, meaning: str, share: float, largest: float) -> None:
        self._meaning.setText(meaning)
        self._figure.setText(_signed(share))
        self._bar.present(share / largest)


class _Bar(QWidget):
    """Grows right of the middle for a gain, and left for a cost."""

    def __init__(self) -> None:
        super().__init__()
        self._length = 0.0
        self.setFixedSize(BAR_WIDTH, 2 * BAR_HEIGHT)

    def present(self, length: float) -> None:
        self._length = length
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        middle = BAR_WIDTH // 2
        with QPainter(self) as painter:
            painter.fillRect(middle, 0, 1, self.height(), QColor(colours().border))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().accent if self._length > 0 else colours().outline))
            painter.drawRoundedRect(
                QRectF(middle, BAR_HEIGHT / 2, middle * self._length, BAR_HEIGHT).normalized(), 2, 2
            )

"""Each feature's share of a score, as bars in plain words."""

from collections import defaultdict
from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from gui.language import in_chinese
from gui.look.theme import colours
from gui.widgets.basic import column, label, row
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


def signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−")


def share_chart(by_meaning: Mapping[str, float]) -> QLayout:
    largest = max(map(abs, by_meaning.values()), default=0)
    chart = column(gap=5)
    for meaning, share in by_meaning.items():
        if abs(share) >= NEGLIGIBLE:
            name, figure = label(meaning, wrap=True), label(signed(share), "small")
            figure.setFixedWidth(42)
            figure.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            chart.addLayout(row(name, _Bar(share / largest), figure, gap=4, grow=name))
    return chart


class _Bar(QWidget):
    """Grows right of the middle for a gain, and left for a cost."""

    def __init__(self, length: float) -> None:
        super().__init__()
        self._length = length
        self.setFixedSize(BAR_WIDTH, 2 * BAR_HEIGHT)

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

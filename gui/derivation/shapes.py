"""The two things that a derivation is drawn with: boxes of text, and the lines between them."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsSceneHoverEvent,
    QGraphicsSceneMouseEvent,
    QStyleOptionGraphicsItem,
    QWidget,
)


class Box(QGraphicsItem):
    """A word or a node. `pointed` is told when the pointer comes and goes."""

    def __init__(
        self, text: str, font: QFont, rect: QRectF, pointed: Callable[[bool], None], clicked: Callable[[], None]
    ) -> None:
        super().__init__()
        self.text, self._font, self._rect = text, font, rect
        self._pointed, self._clicked = pointed, clicked
        self.ink = self.fill = self.edge = ""
        self.setAcceptHoverEvents(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setZValue(2)

    def tint(self, ink: str, fill: str, edge: str) -> None:
        if (ink, fill, edge) != (self.ink, self.fill, self.edge):
            self.ink, self.fill, self.edge = ink, fill, edge
            self.update()

    def boundingRect(self) -> QRectF:
        return self._rect.adjusted(-1, -1, 1, 1)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setPen(QPen(QColor(self.edge), 1.2))
        painter.setBrush(QColor(self.fill))
        painter.drawRoundedRect(self._rect, 8, 8)
        painter.setPen(QColor(self.ink))
        painter.setFont(self._font)
        painter.drawText(self._rect, Qt.AlignmentFlag.AlignCenter, self.text)

    def hoverEnterEvent(self, event: QGraphicsSceneHoverEvent) -> None:
        self._pointed(True)

    def hoverLeaveEvent(self, event: QGraphicsSceneHoverEvent) -> None:
        self._pointed(False)

    def mousePressEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self._clicked()


class Stroke(QGraphicsPathItem):
    def tint(self, colour: str, *, lit: bool) -> None:
        self.setPen(QPen(QColor(colour), 2.2 if lit else 1.1, c=Qt.PenCapStyle.RoundCap))
        self.setZValue(lit)


def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def curve(top: QPointF, bottom: QPointF) -> Stroke:
    middle = (top.y() + bottom.y()) / 2
    path = QPainterPath(top)
    path.cubicTo(QPointF(top.x(), middle), QPointF(bottom.x(), middle), bottom)
    return Stroke(path)


def bracket(node: QPointF, feet: list[QPointF]) -> Stroke:
    """A bar through the node, with a line to each foot. The outermost two turn a rounded corner."""
    path = QPainterPath()
    for foot in feet[1:-1]:
        path.moveTo(foot.x(), node.y())
        path.lineTo(foot)
    for foot in feet[:1] + feet[1:][-1:]:
        across, down = (max(-7.0, min(7.0, gap)) for gap in (foot.x() - node.x(), foot.y() - node.y()))
        path.moveTo(node)
        path.lineTo(foot.x() - across, node.y())
        path.quadTo(foot.x(), node.y(), foot.x(), node.y() + down)
        path.lineTo(foot)
    return Stroke(path)

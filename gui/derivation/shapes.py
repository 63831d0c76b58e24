"""The two things that a derivation is drawn with: boxes of text, and the lines between them."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainterPath, QPen
from PySide6.QtWidgets import (
    QGraphicsPathItem,
    QGraphicsSceneHoverEvent,
    QGraphicsSceneMouseEvent,
    QGraphicsSimpleTextItem,
)


class Box(QGraphicsPathItem):
    """A word or a node. `pointed` is told when the pointer comes and goes.

    Qt paints it unaided: painting in Python would wait for a busy worker at every call.
    """

    def __init__(
        self, text: str, font: QFont, rect: QRectF, pointed: Callable[[bool], None], clicked: Callable[[], None]
    ) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(rect, 8, 8)
        super().__init__(outline)
        self.text = text
        self._pointed, self._clicked = pointed, clicked
        self.ink = self.fill = self.edge = ""
        self._caption = QGraphicsSimpleTextItem(text, self)
        self._caption.setFont(font)
        self._caption.setPos(rect.center() - self._caption.boundingRect().center())
        self.setAcceptHoverEvents(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setZValue(2)

    def tint(self, ink: str, fill: str, edge: str) -> None:
        if (ink, fill, edge) != (self.ink, self.fill, self.edge):
            self.ink, self.fill, self.edge = ink, fill, edge
            self.setPen(QPen(QColor(edge), 1.2))
            self.setBrush(QColor(fill))
            self._caption.setBrush(QColor(ink))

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

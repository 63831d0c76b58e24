"""Shows a drawing of a derivation, and saves it as a picture."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPaintDevice, QPainter, QPicture, QResizeEvent, QWheelEvent
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from gui.derivation.scenes import TreeScene
from gui.language import tr
from gui.look.theme import colours

ZOOM_STEP, SMALLEST_ZOOM, LARGEST_ZOOM = 1.2, 0.1, 4.0
READABLE_ZOOM, COMFORTABLE_ZOOM = 0.8, 1.35
PNG_SCALE = 2


class Canvas(QGraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self._zoomed_by_user = False
        self.setAccessibleName(tr("Derivation drawing"))
        self.setAccessibleDescription(tr("The left and right arrow keys move from step to step."))
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def present(self, scene: TreeScene) -> None:
        self.setScene(scene)
        self._zoomed_by_user = False
        self._open_readably()

    def zoom_by(self, factor: float) -> None:
        self._zoomed_by_user = True
        self._zoom_to(self.zoom * factor)

    def fit(self) -> None:
        self.zoom_by(self._fitting_zoom() / self.zoom)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.scene() and not self._zoomed_by_user:
            self._open_readably()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120))
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        scene = self.scene()
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if step is None or not isinstance(scene, TreeScene):
            super().keyPressEvent(event)
            return
        stops = [None, *scene.nodes]
        here = next(index for index, node in enumerate(stops) if node is scene.selected)
        scene.select(stops[(here + step) % len(stops)])

    def reveal_selection(self) -> None:
        scene = self.scene()
        assert isinstance(scene, TreeScene)
        for fork, box, _ in reversed(scene.forks):  # the Chinese side last, so that it wins
            if fork.node is scene.selected:
                self.ensureVisible(QRectF(fork.room.left, 0, fork.room.right - fork.room.left, 1), 12, 12)
                self.ensureVisible(box, 12, 12)

    def _open_readably(self) -> None:
        """A long sentence scrolls from its first word, where fitting it all in would make it too small to read."""
        self._zoom_to(max(READABLE_ZOOM, self._fitting_zoom()))
        self.centerOn(0, 0)

    def _fitting_zoom(self) -> float:
        room, needed = self.maximumViewportSize(), self.sceneRect()
        return min(COMFORTABLE_ZOOM, (room.width() - 4) / needed.width(), (room.height() - 4) / needed.height())

    def _zoom_to(self, zoom: float) -> None:
        factor = max(SMALLEST_ZOOM, min(LARGEST_ZOOM, zoom)) / self.zoom
        self.scale(factor, factor)


class Snapshot:
    """A scene's drawing commands, which any thread may then write out."""

    def __init__(self, scene: QGraphicsScene) -> None:
        self._size = scene.sceneRect().size().toSize()
        self._drawing = QPicture()
        with QPainter(self._drawing) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            page = QRectF(0, 0, self._size.width(), self._size.height())
            painter.fillRect(page, QColor(colours().surface))
            scene.render(painter, page)

    def save(self, path: Path) -> None:
        """As SVG if the name ends so, and otherwise as PNG."""
        buffer = QBuffer()
        if path.suffix.lower() == ".svg":
            svg = QSvgGenerator()
            svg.setOutputDevice(buffer)
            svg.setSize(self._size)
            svg.setViewBox(QRectF(0, 0, self._size.width(), self._size.height()))
            svg.setResolution(self._drawing.logicalDpiX())
            self._replay(svg, 1)
        else:
            image = QImage(self._size * PNG_SCALE, QImage.Format.Format_RGB32)
            self._replay(image, PNG_SCALE)
            image.save(buffer, "PNG")  # type: ignore[call-overload]
        path.write_bytes(buffer.data().data())

    def _replay(self, device: QPaintDevice, scale: int) -> None:
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            painter.drawPicture(0, 0, self._drawing)

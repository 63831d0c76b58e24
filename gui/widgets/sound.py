"""The level meter, and the list of things to listen to."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QProgressBar

from gui.adapters.services import Services
from gui.language import tr
from gui.look.theme import colours
from gui.widgets.basic import Choice

BAR_WIDTH, BAR_PITCH = 4, 7


class LevelMeter(QProgressBar):
    """A progress bar underneath, so that a screen reader can ask for its value."""

    def __init__(self, bars: int, height: int = 14) -> None:
        super().__init__(maximum=bars, value=0)
        self.setAccessibleName(tr("Sound level"))
        self.setStyleSheet(f"min-height: {height}px; max-height: {height}px")
        self.setFixedWidth(bars * BAR_PITCH)

    def show_level(self, level: float) -> None:
        self.setValue(max(round(level * self.maximum()), self.value() - 2, 0))  # falls gently, or it would flicker

    def paintEvent(self, event: QPaintEvent) -> None:
        lit, unlit = QColor(colours().accent), QColor(colours().border)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for bar in range(self.maximum()):
                painter.setBrush(lit if bar < self.value() else unlit)
                painter.drawRoundedRect(QRectF(bar * BAR_PITCH, 0, BAR_WIDTH, self.height()), 2, 2)


class SourceChoice(Choice):
    """Looks for devices again whenever it opens, so one that was just plugged in is there."""

    def __init__(self, services: Services) -> None:
        super().__init__(tr("Listen to"), lambda source: services.preferences.change(source=source))
        self._services = services
        services.sound.changed.connect(self._refill)
        services.preferences.changed.connect(self._refill)
        self._refill()

    def showPopup(self) -> None:
        self._services.sound.find_devices()
        super().showPopup()

    def _refill(self) -> None:
        chosen = self._services.preferences.now.source
        names = {"": tr("Default microphone")}
        for device in sorted(self._services.sound.sources, key=lambda device: device.loopback):
            names[device.id] = tr("Computer’s sound ({name})", name=device.name) if device.loopback else device.name
        names.setdefault(chosen, tr("Not connected"))
        self.offer(((name, source) for source, name in names.items()), chosen)
        if QApplication.activePopupWidget() and self.view().isVisible():
            super().showPopup()  # again, to fit the new list

"""Opens and closes the conversation's other windows."""

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QWidget

from gui.adapters.services import Services
from gui.conversation.captions import CaptionBar
from gui.conversation.large_type import LargeType


class Displays(QObject):
    """They have no parent window, so that they stay up while the main one is minimised."""

    changed = Signal()

    def __init__(self, services: Services, window: QWidget) -> None:
        super().__init__(window)
        self._services, self._window = services, window
        self.captions: CaptionBar | None = None
        self.large_type: LargeType | None = None

    def show_captions(self, shown: bool) -> None:
        if self.captions:
            self.captions.close()
        if shown:
            scale = self._services.preferences.now.text_scale
            self.captions = CaptionBar(self._services.conversation, self._window.screen(), scale)
            self.captions.installEventFilter(self)
            self.captions.show()
            self.changed.emit()

    def show_large_type(self, shown: bool) -> None:
        if self.large_type:
            self.large_type.close()
        if shown:
            self.large_type = LargeType(self._services.conversation)
            self.large_type.installEventFilter(self)
            self.large_type.showMaximized()
            self.changed.emit()

    def reopen(self) -> None:
        """For a new language or theme."""
        self.show_captions(self.captions is not None)
        self.show_large_type(self.large_type is not None)

    def close(self) -> None:
        self.show_captions(False)
        self.show_large_type(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and isinstance(watched, QWidget):
            if watched is self.captions:
                self.captions = None
            elif watched is self.large_type:
                self.large_type = None
            watched.deleteLater()  # which also hands it from Python to Qt, so it outlives this event
            self.changed.emit()
        return False

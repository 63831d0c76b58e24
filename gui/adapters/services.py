"""Everything that the views share."""

from PySide6.QtCore import QObject

from gui.adapters.background import Worker
from gui.adapters.conversation import Conversation
from gui.adapters.file_queue import FileQueue
from gui.adapters.library import Library
from gui.adapters.models import Models
from gui.adapters.notices import Notices
from gui.adapters.preferences import Preferences
from gui.adapters.sound import Sound
from kouyi.settings import Settings

CLOSING_SECONDS = 5


class Services(QObject):
    """Making this loads nothing. `start` does, once the window is on the screen."""

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.notices = Notices(self)
        self.worker = Worker(self)
        self.library = Library()
        self.preferences = Preferences(settings, self.worker)
        self.conversation = Conversation(self.library, self.preferences, self.worker)
        self.models = Models(self.preferences, self.worker)
        self.sound = Sound(self.preferences, self)
        self.files = FileQueue(self.library, self.preferences, self.worker)
        self.worker.failed.connect(self.notices.report)
        self.sound.worker.failed.connect(self.notices.report)
        self.models.changed.connect(self._warm_up)

    def start(self) -> None:
        self.models.refresh()
        self.sound.find_devices()

    def close(self) -> None:
        for part in (self.files, self.models, self.sound, self.conversation):
            part.close()
        self.worker.close(CLOSING_SECONDS)
        self.notices.close()

    def _warm_up(self) -> None:
        self.conversation.warm_up(recogniser=self.models.recogniser is not None)

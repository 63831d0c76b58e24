"""The sidebar and its pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from gui.adapters.background import breather
from gui.adapters.services import Services
from gui.conversation.displays import Displays
from gui.conversation.page import ConversationPage
from gui.language import tr
from gui.look.icons import icon, logo
from gui.look.theme import colours
from gui.pages.files import FilesPage
from gui.pages.glossary import GlossaryPage
from gui.pages.history import HistoryPage
from gui.pages.models import ModelsPage
from gui.pages.settings import SettingsPage
from gui.widgets.banner import Banner
from gui.widgets.basic import STRETCH, button, column, frame, key_name, label, picture, row
from gui.widgets.page import Page

SIDEBAR_WIDTH = 196


class Shell(QWidget):
    """A page is made when it is first wanted. Nothing is shown until one is opened."""

    def __init__(self, services: Services, displays: Displays, first: str, window: QWidget) -> None:
        super().__init__(window)
        self._conversation, self._models = services.conversation, services.models
        self._entries: dict[str, tuple[str, str, Callable[[], Page]]] = {
            "conversation": (tr("Conversation"), "conversation", lambda: ConversationPage(services, displays)),
            "files": (tr("Files"), "file", lambda: FilesPage(services)),
            "history": (tr("History"), "clock", lambda: HistoryPage(services)),
            "glossary": (tr("Glossary"), "book", lambda: GlossaryPage(services)),
            "models": (tr("Models"), "model", lambda: ModelsPage(services)),
            "settings": (tr("Settings"), "settings", lambda: SettingsPage(services)),
        }
        self.pages: dict[str, Page] = {}
        self.current = first
        self._stack = QStackedWidget()
        self._revealing = breather(self, lambda: self._stack.setUpdatesEnabled(True))
        self._links = {name: self._link(name, number) for number, name in enumerate(self._entries, 1)}
        self._microphone = button(tr("Stop listening"), self._conversation.toggle_listening, symbol="microphone")
        self._microphone.setIcon(icon("microphone", colours().danger))
        self._download = label(kind="small", wrap=True)
        self._download.setContentsMargins(12, 0, 12, 6)
        brand = row(picture(logo(), 30), label("Kouyi", "heading"), label("口译", "muted"), STRETCH, margin=(8, 10))
        promise = row(
            picture(icon("lock"), 14), label(tr("Offline and private"), "small"), STRETCH, gap=6, margin=(12, 6)
        )
        parts = (brand, 8, *self._links.values(), STRETCH, self._download, self._microphone, promise)
        sidebar = frame(column(*parts, gap=2, margin=(12, 14)), "sidebar")
        sidebar.setFixedWidth(SIDEBAR_WIDTH)
        self.setLayout(row(sidebar, self._stack, gap=0))
        self._conversation.status_changed.connect(self._show_microphone)
        self._models.changed.connect(self._show_download)
        self._models.progressed.connect(self._show_download)
        self._show_download()

    @property
    def banner(self) -> Banner:
        return self._page(self.current).banner

    def open(self, name: str) -> Page:
        page = self._page(name)
        self.current = name
        self._stack.setCurrentWidget(page)
        self.setFocusProxy(page)
        self.setFocus(Qt.FocusReason.OtherFocusReason)
        for other, link in self._links.items():
            link.setChecked(other == name)
            link.setIcon(icon(self._entries[other][1], colours().accent if other == name else ""))
        self._show_microphone()
        return page

    def _page(self, name: str) -> Page:
        if name not in self.pages:
            if self.pages:  # making a page and painting it, done in one go, would be felt
                self._stack.setUpdatesEnabled(False)
                self._revealing.start()
            self.pages[name] = self._entries[name][2]()
            self._stack.addWidget(self.pages[name])
        return self.pages[name]

    def _link(self, name: str, number: int) -> QPushButton:
        title, symbol, _ = self._entries[name]
        link = button(title, partial(self.open, name), "nav", symbol)
        link.setText(f"  {title}")
        link.setCheckable(True)
        link.setToolTip(key_name(f"Ctrl+{number}"))
        QShortcut(QKeySequence(f"Ctrl+{number}"), self, link.click)
        return link

    def _show_download(self) -> None:
        progress = next(filter(None, self._models.downloads.values()), None)
        self._download.setVisible(progress is not None)
        if progress:
            self._download.setText(tr("Downloading a model: {percent}%", percent=100 * progress.done // progress.total))

    def _show_microphone(self) -> None:
        """An open microphone is never out of sight."""
        self._microphone.setVisible(self._conversation.status.listening and self.current != "conversation")

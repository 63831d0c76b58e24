"""The main window."""

import shiboken6
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow

from gui.adapters.background import breather
from gui.adapters.services import Services
from gui.conversation.displays import Displays
from gui.conversation.troubles import trouble_text
from gui.language import set_language, tr
from gui.look.icons import logo
from gui.look.theme import apply_theme
from gui.pages.welcome import Welcome
from gui.shell import Shell
from gui.widgets.banner import Banner, Remedy
from gui.widgets.dialogs import confirm
from kouyi.live.events import Problem, Trouble
from kouyi.settings import Settings

_REBUILT_FOR = {"language", "theme", "text_scale", "first_run_done"}


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.services = services = Services(settings, self)
        self.displays = Displays(services, self)
        self._trouble = ""
        self._silent = False  # whether that trouble is a silent microphone
        self.setWindowTitle("Kouyi")
        self.setWindowIcon(logo())
        self.resize(self.screen().availableSize().boundedTo(QSize(1180, 760)))
        self.view: Shell | Welcome = self._build("conversation")
        self._open_view()
        # A rebuilt view is made, opened and painted in three turns, each too short to be felt.
        self._opening, self._revealing = breather(self, self._open_view), breather(self, self._reveal)
        self._opening.timeout.connect(self._revealing.start)
        # Queued, because the control that made the change is among those to be deleted.
        services.preferences.changed.connect(self._follow_settings, Qt.ConnectionType.QueuedConnection)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._rebuild)
        services.notices.news.connect(self._show_news)
        services.notices.problem.connect(self._show_problem)
        services.conversation.trouble.connect(self._show_trouble)
        services.conversation.asked_to_listen.connect(self._withdraw_trouble)
        services.conversation.level_changed.connect(self._notice_sound)
        QShortcut(QKeySequence("Ctrl+L"), self, self._toggle_listening)
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self, services.conversation.stop_speaking)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)
        QTimer.singleShot(0, self, services.start)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.services.files.busy:
            event.ignore()
            consequence = tr("Finished files are kept. The rest will not be translated.")
            confirm(self, tr("Quit while files are being translated?"), consequence, tr("Quit"), self._abandon_files)
        else:
            self.displays.close()

    def _abandon_files(self) -> None:
        self.services.files.cancel(self.services.files.jobs)
        self.close()

    def _build(self, page: str) -> Shell | Welcome:
        settings = self.services.preferences.now
        set_language(settings.language)
        apply_theme(settings.theme, settings.text_scale)
        view = Shell(self.services, self.displays, page, self) if settings.first_run_done else Welcome(self.services)
        self.setCentralWidget(view)
        return view

    def _open_view(self) -> None:
        if isinstance(self.view, Shell):
            self.view.open(self.view.current)
        self.view.setFocus()

    def _reveal(self) -> None:
        self.setUpdatesEnabled(True)
        self.displays.reopen()

    def _follow_settings(self, names: frozenset[str]) -> None:
        if names & _REBUILT_FOR:
            self._rebuild()

    def _rebuild(self) -> None:
        page = self.view.current if isinstance(self.view, Shell) else "conversation"
        self.setUpdatesEnabled(False)  # the old picture stays until the new one is whole
        self.view.hide()
        shiboken6.delete(self.view)  # now, so that the new theme is not first applied to every old widget
        self.view = self._build(page)
        self._revealing.stop()
        self._opening.start()

    def _toggle_listening(self) -> None:
        if isinstance(self.view, Shell):
            self.services.conversation.toggle_listening()

    @property
    def _banner(self) -> Banner:
        large_type = self.displays.large_type
        return large_type.banner if large_type and not self.isActiveWindow() else self.view.banner

    def _show_news(self, text: str) -> None:
        self._banner.news(text)

    def _show_problem(self, text: str) -> None:
        self._banner.problem(text)

    def _show_trouble(self, problem: Problem) -> None:
        remedy: Remedy | None = None
        if problem.kind == Trouble.NO_MODEL:
            remedy = tr("Open Models"), self._open_models
        elif problem.kind in (Trouble.NO_DEVICE, Trouble.UNPLUGGED):
            remedy = tr("Try again"), self.services.conversation.listen
            self.services.sound.find_devices()
        self._trouble = trouble_text(problem, self.services.models)
        self._silent = problem.kind == Trouble.SILENT
        self._banner.problem(self._trouble, remedy)
        if self.displays.captions:
            self.displays.captions.show_trouble(self._trouble)

    def _notice_sound(self, level: float) -> None:
        if self._silent and level > 0:
            self._silent = False
            self._withdraw_trouble()

    def _withdraw_trouble(self) -> None:
        """If it is still there, it will be reported again."""
        if self._banner.text == self._trouble:
            self._banner.dismiss()
        if self.displays.captions:
            self.displays.captions.show_trouble("")

    def _open_models(self) -> None:
        self.displays.show_large_type(False)
        if isinstance(self.view, Shell):
            self.view.open("models")

"""Starts the window."""

import gc
import os
import signal
import sys
from logging import getLogger
from logging.handlers import BufferingHandler

from PySide6.QtWidgets import QApplication

from gui.window import MainWindow
from kouyi.errors import USER_ERRORS
from kouyi.settings import Settings, load_settings

# Qt gives up Python's lock at every call, and by default waits 5 ms to get it back from a busy worker.
SWITCH_SECONDS = 0.0001


def open_window() -> int:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & os.environ.keys():
        print("kouyi: There is no screen to open a window on. `kouyi --help` lists the commands.", file=sys.stderr)
        return 1
    app = make_application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for the next event
    window = make_window()
    sys.excepthook = window.services.notices.report_bug
    window.show()
    try:
        return app.exec()
    finally:
        window.services.close()


def make_application() -> QApplication:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # a full collection stops every thread, and need not look through what has been imported
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Kouyi")
    app.setStyle("Fusion")
    return app


def make_window() -> MainWindow:
    """Opens with the default settings, and says why, if the user's cannot be read."""
    early = BufferingHandler(capacity=100)
    getLogger("kouyi").addHandler(early)
    try:
        settings = load_settings()
    except USER_ERRORS as error:
        getLogger("kouyi").warning("%s", error)
        settings = Settings()
    getLogger("kouyi").removeHandler(early)
    window = MainWindow(settings)
    for record in early.buffer:
        getLogger("kouyi").handle(record)
    return window

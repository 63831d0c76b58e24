"""Gathers what the user should be told, from any thread."""

import logging
import sys
from types import TracebackType

from PySide6.QtCore import QObject, Signal

from gui.language import tr
from gui.language.remedies import without_commands
from kouyi import errors


def explain(error: BaseException) -> str:
    if isinstance(error, errors.USER_ERRORS):
        return without_commands(errors.explain(error))
    return tr("Something went wrong inside Kouyi: {error}", error=f"{type(error).__name__}: {error}")


class Notices(QObject):
    """Includes the application's logged warnings, such as that a damaged store was set aside."""

    news = Signal(str)
    problem = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._handler = _Forward(self)
        logging.getLogger("kouyi").addHandler(self._handler)

    def report(self, error: BaseException) -> None:
        self.problem.emit(explain(error))

    def report_bug(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`: a button must not seem to do nothing."""
        sys.__excepthook__(kind, error, trace)
        self.report(error)

    def close(self) -> None:
        logging.getLogger("kouyi").removeHandler(self._handler)


class _Forward(logging.Handler):
    def __init__(self, notices: Notices) -> None:
        super().__init__(logging.WARNING)
        self._notices = notices

    def emit(self, record: logging.LogRecord) -> None:
        self._notices.problem.emit(without_commands(record.getMessage()))

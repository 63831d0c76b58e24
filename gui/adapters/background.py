"""Keeps slow work off the interface's thread."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from kouyi import worker
from kouyi.errors import USER_ERRORS

T = TypeVar("T")
BREATH_MILLISECONDS = 25


def breather(owner: QObject, step: Callable[[], object]) -> QTimer:
    """For work that only the interface's thread can do: once started, it lets the window paint before the `step`."""
    timer = QTimer(owner, singleShot=True, interval=BREATH_MILLISECONDS)
    timer.timeout.connect(step)
    return timer


class Worker(QObject):
    """Runs jobs in order on one thread, and hands each outcome back on the interface's thread."""

    failed = Signal(Exception)
    _posted = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._closed = False
        self._thread = worker.Worker("window's work")

    def run(
        self,
        job: Callable[[], T],
        done: Callable[[T], object] | None = None,
        *,
        failed: Callable[[Exception], object] | None = None,
        view: QObject | None = None,
    ) -> None:
        """`done` is dropped if `view` has gone by then. A failure goes to `failed`, or else to the signal."""

        def attempt() -> None:
            try:
                result = job()
                if done:
                    self.post(done, result, view=view)
            except Exception as error:
                if not isinstance(error, USER_ERRORS):
                    logging.getLogger(__name__).exception("A background job failed")
                self.post(failed or self.failed.emit, error)

        self._thread.submit(attempt)

    def post(self, call: Callable[..., object], *arguments: Any, view: QObject | None = None) -> None:
        """From any thread, has `call` made on the interface's, unless `view` has gone by then."""
        if not self._closed:
            self._posted.emit(partial(call, *arguments), view)

    def close(self, timeout: float) -> None:
        """Lets the jobs already asked for finish, for up to `timeout` seconds."""
        self._closed = True
        self._thread.close(timeout)

    def _deliver(self, call: Callable[[], object], view: QObject | None) -> None:
        if not self._closed and (view is None or shiboken6.isValid(view)):
            call()

"""A thread that does jobs in order. Unlike an executor's, it never keeps the program from exiting."""

import logging
import queue
import threading
from collections.abc import Callable

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, name: str, on_change: Callable[[], None] = lambda: None) -> None:
        """`on_change` is called, on any thread, when `busy` may have changed."""
        self._jobs: queue.Queue[Callable[[], object] | None] = queue.Queue()
        self._on_change = on_change
        self._closed = False
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        return self._jobs.unfinished_tasks > 0

    def submit(self, job: Callable[[], object]) -> None:
        if not self._closed:
            self._jobs.put(job)
            self._on_change()

    def close(self, timeout: float) -> None:
        """Takes no more jobs, and gives those it has `timeout` seconds to finish."""
        if not self._closed:
            self._closed = True
            self._jobs.put(None)
        self._thread.join(timeout)

    def _work(self) -> None:
        while job := self._jobs.get():
            try:
                job()
            except Exception:  # a bug in one job must not cost the user all later ones
                log.exception("%s failed", self._thread.name)
            self._jobs.task_done()
            self._on_change()
        self._jobs.task_done()

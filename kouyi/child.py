"""An object that lives in a process of its own, where it cannot stall the window and can be killed if it hangs."""

import multiprocessing
import os
import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from kouyi.errors import USER_ERRORS, KouyiError
from kouyi.processes import follow_parent, interrupts_held

_START_SECONDS = 120.0
_ASKING_SECONDS = 0.01  # between looks at whether a result is still wanted


class ChildError(KouyiError):
    """The process died, hung, was closed, or met an error that is not the user's."""


class Child:
    """One thread at a time may `call`; any thread may `close`. A frozen app must call `freeze_support` first."""

    def __init__(self, name: str, build: Callable[..., object], *arguments: object) -> None:
        """Starts `build(*arguments)` in a new process, without waiting for it. `name` begins error messages."""
        self._name = name
        context = multiprocessing.get_context("spawn")  # forking would copy Qt's and the sound server's threads
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, build, arguments), name=name, daemon=True)
        with interrupts_held():
            self._process.start()
        theirs.close()
        self._built = False
        self.usable = True  # until it is closed, or is found to have failed

    def wait_until_built(self, timeout: float | None = _START_SECONDS) -> None:
        if not self._built:
            try:
                self._reply(timeout)
            except USER_ERRORS:
                self.close()
                raise
            self._built = True

    def call(self, method: str, *arguments: object, timeout: float, unwanted: Callable[[], bool] | None = None) -> Any:
        """Once the result is `unwanted`, the object's `interrupt` is called on another thread until the call ends."""
        self.wait_until_built()
        # Killing the process also ends a send that it is no longer reading.
        watchdog = threading.Timer(timeout, self.close)
        watchdog.daemon = True
        watchdog.start()
        try:
            self._pipe.send((method, arguments))
            while unwanted and not self.has_replied(_ASKING_SECONDS):
                if unwanted():
                    self._pipe.send(None)
        except OSError:
            self.close()
        finally:
            watchdog.cancel()
        try:
            return self._reply(timeout)
        except ChildError:
            self.close()
            raise

    def has_replied(self, timeout: float) -> bool:
        try:
            return self._pipe.poll(timeout)
        except BrokenPipeError:  # how Windows tells that the process has ended, which is a reply of a kind
            return True

    def close(self) -> None:
        self.usable = False
        self._process.kill()
        self._process.join(5)

    def _reply(self, timeout: float | None) -> Any:
        try:
            if not self._pipe.poll(timeout):
                raise ChildError(f"{self._name} did not answer within {timeout:g} s.")
            result = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise ChildError(f"{self._name} stopped working.") from error
        if isinstance(result, Exception):
            raise result
        return result


def _serve(pipe: Connection, build: Callable[..., object], arguments: tuple[object, ...]) -> None:
    follow_parent()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # libraries print, and standard output is for results
    served: Any = _attempt(build, arguments)
    calls: queue.SimpleQueue[tuple[str, tuple[object, ...]] | None] = queue.SimpleQueue()

    def receive() -> None:
        with suppress(EOFError, ConnectionError):
            while True:
                if call := pipe.recv():
                    calls.put(call)
                else:
                    served.interrupt()
        calls.put(None)

    with suppress(ConnectionError):
        if isinstance(served, Exception):
            return pipe.send(served)
        pipe.send(None)
        threading.Thread(target=receive, name="receiving", daemon=True).start()
        while call := calls.get():
            pipe.send(_attempt(getattr(served, call[0]), call[1]))


def _attempt(function: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return function(*arguments)
    except USER_ERRORS as error:
        return error
    except Exception as error:
        return ChildError(f"{multiprocessing.current_process().name} failed: {error!r}")

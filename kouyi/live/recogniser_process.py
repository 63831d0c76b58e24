"""A recogniser in a child process, which is started when first needed and again if it dies."""

import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import psutil

from asr.errors import ModelError
from asr.recogniser import Heard, Recogniser
from kouyi.child import Child, ChildError
from kouyi.downloads.catalogue import Kind
from kouyi.downloads.store import Installed

_STEP_SECONDS = 300.0  # only a hung recogniser takes this long
_LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)


class RecogniserProcess:
    """One thread listens and reads; any may `load` or `close`."""

    def __init__(self, model: Installed, background: bool = False, unhurried: bool = False) -> None:
        """In the `background` it gets only the processor time that nothing else wants. Recordings are `unhurried`."""
        self._model = model
        self._background = background
        self._unhurried = unhurried
        self._lock = threading.Lock()
        self._loading = threading.Lock()
        self._child: Child | None = None
        self._closed = False

    def load(self) -> None:
        self._running()

    def listen(self, samples: np.ndarray, draft: bool = False) -> None:
        self._running().call("listen", samples, draft, timeout=_STEP_SECONDS)

    def read(self, settled: str = "", hints: Sequence[str] = ()) -> Heard:
        heard: Heard = self._running().call("read", settled, hints, timeout=_STEP_SECONDS)
        return heard

    def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._child:
                self._child.close()

    def _running(self) -> Child:
        with self._lock:
            if self._closed:
                raise ChildError("The recogniser was closed.")
            if not self._child or not self._child.usable:
                self._child = Child("The recogniser", _load, self._model, self._background, self._unhurried)
            child = self._child
        with self._loading:
            child.wait_until_built(_STEP_SECONDS)
        return child


def _load(model: Installed, background: bool, unhurried: bool) -> Recogniser:
    # Threads that spin while they wait for each other lose much of their speed to capture's small interruptions.
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")
    if background:
        with suppress(psutil.Error, OSError):
            psutil.Process().nice(_LOWEST_PRIORITY)
            if (
                sys.platform == "linux"
            ):  # a core with merely nice work looks busy, and the final's threads share another
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    try:
        if model.kind is Kind.VOSK:
            from asr.vosk_recogniser import VoskRecogniser

            return VoskRecogniser(model.folder)
        from asr.whisper.recogniser import WhisperRecogniser

        return WhisperRecogniser(model.folder, unhurried)
    except ModelError as error:
        raise ModelError(f"{error} Delete it with `kouyi models remove {model.name}`, and get it again.") from error

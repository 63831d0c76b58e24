"""A recogniser in a child process, which is started when first needed and again if it dies."""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from asr.errors import ModelError
from asr.recogniser import Engine, Heard
from kouyi.child import Child, ChildError
from kouyi.downloads.catalogue import Kind
from kouyi.downloads.store import Installed

_STEP_SECONDS = 300.0  # only a hung recogniser takes this long


class RecogniserProcess:
    """One thread may `hear`; any may `load` or `close`."""

    def __init__(self, model: Installed) -> None:
        self.model = model
        self._lock = threading.Lock()
        self._loading = threading.Lock()
        self._child: Child | None = None
        self._closed = False

    @property
    def streams(self) -> bool:
        """Whether it takes sound as it arrives, so that each draft brings the final nearer."""
        return self.model.kind is Kind.VOSK

    def load(self) -> None:
        self._running()

    def hear(
        self,
        samples: np.ndarray,
        settled: str = "",
        hints: Sequence[str] = (),
        draft: bool = False,
        unwanted: Callable[[], bool] | None = None,
    ) -> Heard:
        """Once the words are `unwanted`, it may raise Interrupted."""
        child = self._running()
        heard: Heard = child.call("hear", samples, settled, hints, draft, timeout=_STEP_SECONDS, unwanted=unwanted)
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
                self._child = Child("The recogniser", _load, self.model)
            child = self._child
        with self._loading:
            child.wait_until_built(_STEP_SECONDS)
        return child


def _load(model: Installed) -> Engine:
    try:
        if model.kind is Kind.VOSK:
            from asr.vosk_recogniser import VoskRecogniser

            return VoskRecogniser(model.folder)
        from asr.whisper.recogniser import WhisperRecogniser

        return WhisperRecogniser(model.folder)
    except ModelError as error:
        replace = f"Delete it with `kouyi models remove {model.name}`, and get it again."
        raise ModelError(f"{error} {'Install Kouyi again.' if model.bundled else replace}") from error

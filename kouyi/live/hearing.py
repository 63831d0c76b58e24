"""One speech model at work: its recogniser processes, and the transcriber that keeps them busy."""

from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from kouyi.downloads.catalogue import Kind
from kouyi.downloads.store import Installed
from kouyi.errors import USER_ERRORS
from kouyi.live.recogniser_process import RecogniserProcess
from kouyi.live.transcriber import Reader, Transcriber

Spawn = Callable[[Installed, bool], RecogniserProcess]


class Hearing:
    def __init__(self, model: Installed, spawn: Spawn, reader: Reader, *, drafts: bool) -> None:
        self.model = model
        self._recogniser = spawn(model, False)
        self._drafter = self._recogniser if model.kind is Kind.VOSK else spawn(model, True) if drafts else None
        self.transcriber = Transcriber(self._recogniser, self._drafter, reader)

    def load(self) -> None:
        """Waits for the recogniser but not for the drafter, which may get no processor time for a long while."""
        self._recogniser.load()
        Thread(target=self._load_drafter, name="loading drafter", daemon=True).start()

    def close(self) -> None:
        self.transcriber.close()
        self._recogniser.close()
        if self._drafter:
            self._drafter.close()

    def _load_drafter(self) -> None:
        if self._drafter:
            with suppress(*USER_ERRORS):  # finals do without it
                self._drafter.load()

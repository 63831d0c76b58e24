"""Decides what the recogniser does next, so that finals come soon, in order, and are never skipped.

Recognition starts at the first pause, before the end of the utterance is certain. If the speaker goes on, that work
serves as a draft. Other drafts fill the time between pauses, and a pause interrupts them, so a final never waits.
"""

import logging
import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from asr.recogniser import Heard
from asr.segmenter import Speech, Stage
from kouyi.child import ChildError
from kouyi.errors import USER_ERRORS
from kouyi.live.interpret import agreed_clauses
from kouyi.live.recogniser_process import RecogniserProcess

log = logging.getLogger(__name__)


class Reader(Protocol):
    """Where a transcriber's results go. No draft of an utterance follows its final."""

    def hints(self) -> Sequence[str]: ...
    def draft(self, speech: Speech, heard: Heard, settled: str) -> None: ...
    def final(self, speech: Speech, heard: Heard) -> None: ...
    def failed(self, speech: Speech, error: Exception) -> None: ...
    def changed(self) -> None: ...


@dataclass
class _Progress:
    """What is known of one utterance."""

    latest: Speech
    settled: str = ""
    heard: Heard = field(default_factory=Heard)
    final_length: int | None = None  # how many samples `heard` covers, if it could be the final
    tried: Speech | None = None  # the last that was given to the recogniser

    def has_overtaken(self, speech: Speech) -> bool:
        """Whether the speaker has paused since, with more said."""
        latest = self.latest
        return latest.stage is not Stage.GOING and len(latest.samples) != len(speech.samples)


class Transcriber:
    def __init__(self, recogniser: RecogniserProcess, reader: Reader, *, drafts: bool) -> None:
        """Without `drafts`, the only ones are those made at pauses and those of a streaming recogniser."""
        self.recogniser = recogniser
        self._reader = reader
        self._drafts = drafts or recogniser.streams
        self._changed = threading.Condition()
        self._open: deque[_Progress] = deque()  # all but the last have ended
        self._closed = False
        threading.Thread(target=self._work, name="transcriber", daemon=True).start()

    @property
    def busy(self) -> bool:
        """Whether an utterance has ended and is waiting for its words."""
        with self._changed:
            return not self._closed and bool(self._open) and self._open[0].latest.stage is Stage.ENDED

    def offer(self, speech: Speech) -> None:
        with self._changed:
            if self._open and self._open[-1].latest.number == speech.number:
                self._open[-1].latest = speech
            else:
                self._open.append(_Progress(speech))
            self._changed.notify_all()
        self._reader.changed()

    def close(self) -> None:
        """Closes the recogniser too."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self.recogniser.close()

    def _has_work(self) -> bool:
        if not self._open or self._open[0].tried is self._open[0].latest:
            return False
        return self._drafts or self._open[0].latest.stage is not Stage.GOING

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._has_work())
                if self._closed:
                    return
                progress = self._open[0]
                speech = progress.tried = progress.latest
            if speech.stage is Stage.ENDED:
                self._finish(progress, speech)
            else:
                self._attempt(progress, speech)

    def _finish(self, progress: _Progress, speech: Speech) -> None:
        try:
            known = progress.final_length == len(speech.samples)
            self._reader.final(speech, progress.heard if known else self._hear(speech, progress.settled))
        except USER_ERRORS as error:
            if not self._closed:
                self._reader.failed(speech, error)
        with self._changed:
            self._open.popleft()
        self._reader.changed()

    def _hear(self, speech: Speech, settled: str) -> Heard:
        try:
            return self.recogniser.hear(speech.samples, settled, self._reader.hints())
        except ChildError:
            return self.recogniser.hear(speech.samples, settled, self._reader.hints())  # in a new process

    def _attempt(self, progress: _Progress, speech: Speech) -> None:
        draft = speech.stage is Stage.GOING or self.recogniser.streams
        overtaken = partial(progress.has_overtaken, speech)
        try:
            heard = self.recogniser.hear(speech.samples, progress.settled, self._reader.hints(), draft, overtaken)
        except USER_ERRORS as error:  # if it lasts, the final will report it
            log.debug("A draft came to nothing: %r", error)
            return
        if overtaken():
            return
        progress.settled = max(progress.settled, agreed_clauses(progress.heard, heard), key=len)
        progress.heard, progress.final_length = heard, None if draft else len(speech.samples)
        if heard.text and progress.latest.stage is not Stage.ENDED:
            self._reader.draft(speech, heard, progress.settled)

"""Decides what the recogniser does next, so that finals come soon, in order, and are never skipped.

Recognition starts at the first pause, before the end of the utterance is certain. If the speaker goes on, the work is
abandoned or serves as a draft. Other drafts come from a second recogniser at the lowest priority, so that a final never
waits for one; a streaming recogniser makes its own, since they bring its final nearer.
"""

import logging
import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from asr.recogniser import Heard, Recogniser
from asr.segmenter import Speech, Stage
from kouyi.child import ChildError
from kouyi.errors import USER_ERRORS
from kouyi.live.interpret import agreed_clauses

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
    heard_length: int = 0  # how many samples `heard` covers
    thorough: bool = False  # whether `heard` could be the final
    tried: Speech | None = None  # the last that was given to a recogniser

    def is_latest(self, speech: Speech) -> bool:
        return len(speech.samples) == len(self.latest.samples)


class Transcriber:
    def __init__(self, recogniser: Recogniser, drafter: Recogniser | None, reader: Reader) -> None:
        """A streaming recogniser is its own `drafter`. With none, the only drafts are those made at pauses."""
        self._reader = reader
        self._streams = drafter is recogniser
        self._changed = threading.Condition()
        self._open: deque[_Progress] = deque()  # all but the last have ended
        self._closed = False
        lanes = [(recogniser, self._next_urgent)]
        if drafter and not self._streams:
            lanes.append((drafter, self._next_draft))
        for lane in lanes:
            threading.Thread(target=self._work, args=lane, name="transcriber", daemon=True).start()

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
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _next_urgent(self) -> _Progress | None:
        if not self._open:
            return None
        first = self._open[0]
        if first.latest.stage is Stage.ENDED:
            return first
        wanted = self._streams or first.latest.stage is Stage.PAUSED
        return first if wanted and first.tried is not first.latest else None

    def _next_draft(self) -> _Progress | None:
        if not self._open:
            return None
        first = self._open[0]
        return first if first.latest.stage is Stage.GOING and first.tried is not first.latest else None

    def _work(self, recogniser: Recogniser, next_job: Callable[[], _Progress | None]) -> None:
        while True:
            with self._changed:
                while not (self._closed or (progress := next_job())):
                    self._changed.wait()
                if self._closed:
                    return
                assert progress
                speech = progress.tried = progress.latest
            if speech.stage is Stage.ENDED:
                self._finish(recogniser, progress, speech)
                continue
            try:
                self._attempt(recogniser, progress, speech)
            except USER_ERRORS as error:  # if it lasts, the final will report it
                log.debug("A draft failed: %s", error)

    def _finish(self, recogniser: Recogniser, progress: _Progress, speech: Speech) -> None:
        try:
            if progress.thorough and progress.heard_length == len(speech.samples):
                heard = progress.heard
            else:
                try:
                    heard = self._recognise(recogniser, speech, progress.settled)
                except ChildError:
                    heard = self._recognise(recogniser, speech, progress.settled)  # in a new process
            self._reader.final(speech, heard)
        except USER_ERRORS as error:
            if not self._closed:
                self._reader.failed(speech, error)
        with self._changed:
            self._open.popleft()
            self._changed.notify_all()
        self._reader.changed()

    def _recognise(self, recogniser: Recogniser, speech: Speech, settled: str) -> Heard:
        recogniser.listen(speech.samples)
        return recogniser.read(settled, self._reader.hints())

    def _attempt(self, recogniser: Recogniser, progress: _Progress, speech: Speech) -> None:
        thorough = speech.stage is Stage.PAUSED and not self._streams
        recogniser.listen(speech.samples, not thorough)
        with self._changed:
            # Finishing would make the next pause wait or, for a draft that a pause has overtaken, come too late.
            if not progress.is_latest(speech) and (thorough or progress.latest.stage is not Stage.GOING):
                return
            settled = progress.settled
        heard = recogniser.read(settled, self._reader.hints())
        with self._changed:
            overtaken = not progress.is_latest(speech) and progress.latest.stage is not Stage.GOING
            if overtaken or len(speech.samples) < progress.heard_length or not heard.text.startswith(progress.settled):
                return
            progress.settled = max(progress.settled, agreed_clauses(progress.heard, heard), key=len)
            progress.heard, progress.heard_length, progress.thorough = heard, len(speech.samples), thorough
            if heard.text and progress.latest.stage is not Stage.ENDED:
                self._reader.draft(speech, heard, progress.settled)

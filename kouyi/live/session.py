"""A live conversation: capture -> voice activity -> recogniser -> translator -> history -> subscriber, voice."""

import itertools
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from asr.capture import Playback
from kouyi.downloads.store import Installed, ModelStore
from kouyi.errors import USER_ERRORS
from kouyi.live.events import Event, Problem, State, Status, Trouble
from kouyi.live.lines import Lines
from kouyi.live.listener import speeches
from kouyi.live.meter import metered
from kouyi.live.recogniser_process import RecogniserProcess
from kouyi.live.transcriber import Transcriber
from kouyi.settings import Settings
from kouyi.stores import history as stored
from kouyi.translator import Translator
from kouyi.voice.speaker import Speaker
from kouyi.worker import Worker

_LAST_WORDS_SECONDS = 3.0  # how long closing waits for what was being said


class Session:
    """All methods but `wait` and `close` return at once. `publish` is called on any thread, and must not wait."""

    def __init__(
        self,
        translator: Translator,
        publish: Callable[[Event], None],
        settings: Settings,
        history: stored.History | None = None,
        *,
        drafts: bool = True,
        spawn: Callable[[Installed], RecogniserProcess] = RecogniserProcess,
    ) -> None:
        """Without `drafts`, Whisper rests while someone talks, and partials come only at pauses."""
        self._publish = publish
        self._settings = settings
        self._drafts = drafts
        self._spawn = spawn
        self._ids = itertools.count(1)
        self._status = Status(State.IDLE, listening=False)
        self._changed = threading.Condition()
        self._stop = threading.Event()  # of the present spell of listening
        self._stop.set()
        self._held = False
        self._closed = False
        self._transcriber: Transcriber | None = None
        self._playback = Playback()
        self._speaker = Speaker(settings, self._playback, self._refresh, partial(self._report, Trouble.VOICE))
        self._lines = Lines(translator, settings, history, self._speaker, publish, self._refresh)
        self._listening = Worker("listening", self._refresh)
        self._loading = Worker("loading", self._refresh)

    def configure(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        self._speaker.settings = self._lines.settings = settings
        if before.speak and not settings.speak:
            self.stop_speaking()
        if not self._stop.is_set() and _what_listens(before) != _what_listens(settings):
            self.stop()
            self.start(hold=self._held)

    def prepare(self) -> None:
        """Loads the models ahead of their first use."""
        if self._stop.is_set():
            self._listening.submit(self._ready_transcriber)
        if self._settings.speak:
            self._speaker.warm_up()

    def start(self, hold: bool = False) -> None:
        """Sound is kept from now on, even while the model loads. With `hold`, pauses do not end a line."""
        with self._changed:
            if not self._stop.is_set():
                return
            self._stop, self._held = threading.Event(), hold
            self._listening.submit(partial(self._listen, self._stop, hold))
        if self._settings.speak:
            self._speaker.warm_up()

    def stop(self) -> None:
        """Closes the microphone. Whatever was said, to the last word, is still interpreted."""
        self._stop.set()
        self._refresh()

    def type(self, text: str) -> None:
        if text.strip():
            self._lines.typed(next(self._ids), text.strip())

    def say(self, english: str, doubtful: bool = False) -> None:
        self._lines.say(english, doubtful)

    def stop_speaking(self) -> None:
        self._speaker.stop()

    def new_conversation(self) -> None:
        """Later lines go to a new session in the history."""
        self._lines.conversation = stored.Session()

    def wait(self, timeout: float | None = None) -> bool:
        """Until listening has stopped and every line is shown and spoken. False if the time ran out first."""
        with self._changed:
            return self._changed.wait_for(lambda: not (self._listening.busy or self._working()), timeout)

    def close(self) -> None:
        """Takes a few seconds at most, whatever has hung."""
        self.configure(replace(self._settings, speak=False))
        self.stop()
        self._speaker.close()
        self.wait(_LAST_WORDS_SECONDS)
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        if self._transcriber:
            self._transcriber.close()
        for part in (self._listening, self._loading, self._lines):
            part.close(0.5)

    def _listen(self, stop: threading.Event, hold: bool) -> None:
        try:
            if transcriber := self._ready_transcriber():
                began = round(time.time() - self._lines.epoch, 3)
                number, id = -1, 0
                for speech in speeches(metered(self._settings.source, stop, self._playback, self._publish), held=hold):
                    if speech.number != number:
                        number, id = speech.number, next(self._ids)
                    start, end = (round(began + at, 3) for at in (speech.start, speech.end))
                    transcriber.offer(replace(speech, number=id, start=start, end=end))
        finally:
            stop.set()

    def _ready_transcriber(self) -> Transcriber | None:
        """For the chosen model, which may still be loading."""
        try:
            model = ModelStore.chosen(self._settings).require_recogniser(self._settings.model)
        except USER_ERRORS as error:
            self._report(Trouble.NO_MODEL, str(error))
            return None
        with self._changed:
            former = self._transcriber
            if former and former.recogniser.model == model:
                return former
            self._changed.wait_for(lambda: self._closed or not (former and former.busy))
            if self._closed:
                return None
            transcriber = self._transcriber = Transcriber(self._spawn(model), self._lines, drafts=self._drafts)
        if former:
            former.close()
        self._loading.submit(partial(self._load, transcriber))
        return transcriber

    def _load(self, transcriber: Transcriber) -> None:
        try:
            transcriber.recogniser.load()
        except USER_ERRORS as error:
            with self._changed:
                if self._closed or transcriber is not self._transcriber:
                    return
                self._transcriber = None
            transcriber.close()
            self._report(Trouble.NO_MODEL, str(error))
            self.stop()

    def _report(self, kind: Trouble, message: str) -> None:
        self._publish(Problem(kind, message))

    def _translating(self) -> bool:
        return bool(self._transcriber and self._transcriber.busy) or self._lines.busy

    def _working(self) -> bool:
        return self._translating() or self._speaker.speaking

    def _refresh(self) -> None:
        with self._changed:
            listening = not self._stop.is_set()
            states = (
                (State.SPEAKING, self._speaker.speaking),
                (State.LOADING, self._loading.busy),
                (State.TRANSLATING, self._translating()),
                (State.LISTENING, listening),
            )
            status = Status(next((state for state, holds in states if holds), State.IDLE), listening)
            if status != self._status and not self._closed:
                self._status = status
                self._publish(status)
            self._changed.notify_all()


def _what_listens(settings: Settings) -> tuple[str, ...]:
    return settings.source, settings.model, settings.models_folder

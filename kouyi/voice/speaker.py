"""Speaks phrases in order. Kouyi plays the samples itself, so it knows what it is saying and can stop at once."""

import queue
import re
import textwrap
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
import soxr

from asr import RATE, devices
from asr.capture import Playback
from kouyi.errors import USER_ERRORS
from kouyi.settings import Settings
from kouyi.voice.engines import Sound
from kouyi.voice.renderer import Renderer
from kouyi.worker import Worker

_OUTPUT_RATE = 24_000
_BLOCK = _OUTPUT_RATE // 50
_SILENCE = np.zeros(_BLOCK, np.float32)
# The device stays open this long after a phrase, so that the echo of the next one has the same delay.
_LINGER_BLOCKS = 200
_TAIL_BLOCKS = 12  # silence that pushes the end of a phrase through the device's buffer
_LONGEST_PIECE = 300  # characters; long text starts sooner in pieces
_UNSPEAKABLE = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")  # eSpeak says "Chinese letter"


class Speaker:
    """Every method returns at once. The callbacks come on any thread."""

    def __init__(
        self, settings: Settings, playback: Playback, on_change: Callable[[], None], on_problem: Callable[[str], None]
    ) -> None:
        self.settings = settings
        self._playback = playback
        self._on_change = on_change
        self._on_problem = on_problem
        self._renderer = Renderer()
        self._stopped = threading.Event()  # set, and replaced, by `stop`; each phrase keeps the one it began under
        self._lock = threading.Lock()
        self._unspoken = 0
        self._rendered: queue.Queue[tuple[np.ndarray, threading.Event]] = queue.Queue(maxsize=2)
        self._rendering = Worker("voice rendering")
        self._playing = Worker("voice playing")

    @property
    def speaking(self) -> bool:
        return self._unspoken > 0

    def warm_up(self) -> None:
        def start_engine() -> None:
            with suppress(*USER_ERRORS):  # the first phrase will report it
                self._renderer.warm_up(self.settings)

        self._rendering.submit(start_engine)

    def say(self, text: str) -> None:
        sentences = re.split(r"(?<=[.?!])\s+(?=[A-Z])", text) if len(text) > _LONGEST_PIECE else [text]
        with self._lock:
            for sentence in sentences:
                for piece in textwrap.wrap(_UNSPEAKABLE.sub(" ", sentence), _LONGEST_PIECE):
                    if re.search(r"\w", piece):
                        self._unspoken += 1
                        self._rendering.submit(partial(self._render, piece, self._stopped))
        self._on_change()

    def stop(self) -> None:
        with self._lock:
            self._stopped.set()
            self._stopped, self._unspoken = threading.Event(), 0
        self._on_change()

    def close(self) -> None:
        self.stop()
        self._renderer.close()
        self._rendering.close(1)
        self._playing.close(1)

    def _render(self, text: str, stopped: threading.Event) -> None:
        if stopped.is_set():
            return
        try:
            sound = self._renderer.render(text, self.settings)
        except USER_ERRORS as error:
            self._finished(stopped, error)
        else:
            self._rendered.put((_at_output_rate(sound), stopped))
            self._playing.submit(self._play_all)

    def _play_all(self) -> None:
        phrase = self._next()
        while phrase:
            output, stopped = self.settings.output, phrase[1]
            try:
                with devices.open_output(output, _OUTPUT_RATE) as write:
                    while phrase and phrase[1] is stopped and self.settings.output == output:
                        self._play(phrase[0], stopped, write)
                        phrase = None
                        self._finished(stopped)
                        phrase = self._linger(stopped, write)
            except USER_ERRORS as error:
                if phrase:
                    self._finished(phrase[1], error)
                phrase = None
            self._playback.cancel()
            phrase = phrase or self._next()

    def _play(self, samples: np.ndarray, stopped: threading.Event, write: Callable[[np.ndarray], object]) -> None:
        self._playback.add(soxr.resample(samples, _OUTPUT_RATE, RATE))
        for block in samples.reshape(-1, _BLOCK):
            if stopped.is_set():
                return
            write(block)

    def _linger(
        self, stopped: threading.Event, write: Callable[[np.ndarray], object]
    ) -> tuple[np.ndarray, threading.Event] | None:
        """Plays silence until there is another phrase, or it is time to close the device."""
        for _ in range(_LINGER_BLOCKS):
            if stopped.is_set():
                break
            if phrase := self._next():
                return phrase
            self._playback.add(np.zeros(_BLOCK * RATE // _OUTPUT_RATE, np.float32))
            write(_SILENCE)
        return None

    def _next(self) -> tuple[np.ndarray, threading.Event] | None:
        while not self._rendered.empty():
            samples, stopped = self._rendered.get()
            if not stopped.is_set():
                return samples, stopped
        return None

    def _finished(self, stopped: threading.Event, error: Exception | None = None) -> None:
        if error and not stopped.is_set():
            self._on_problem(str(error))
        with self._lock:
            if not stopped.is_set():
                self._unspoken -= 1
        self._on_change()


def _at_output_rate(sound: Sound) -> np.ndarray:
    """In whole blocks, with the tail of silence."""
    samples = soxr.resample(sound.samples, sound.rate, _OUTPUT_RATE)
    return np.pad(samples, (0, -len(samples) % _BLOCK + _TAIL_BLOCKS * _BLOCK))

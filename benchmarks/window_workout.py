"""Puts an open window through each kind of work, and notes its event loop's longest stall in each."""

import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog

from benchmarks.window_driving import LONG, pause, press, wait_until
from kouyi import paths
from kouyi.live.events import Final, State

CLIPS, TYPED_LINES, IDLE_SECONDS = 4, 40, 10


class Workout:
    def __init__(self, window: Any) -> None:
        self._window, self._services = window, window.services
        self._conversation = window.services.conversation
        self.stalls: dict[str, list[float]] = {}
        self.idle_share: float | None = None
        self._work = ""
        self._last = _clocks()
        self._timer = QTimer(window, interval=5, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def first_translation(self) -> float:
        with self._timing("loading the translator"):
            wait_until(lambda: self._conversation.lines)
            return time.time()

    def run(self, *, speech: bool) -> None:
        with self._timing("loading models and voice"):
            wait_until(lambda: self._conversation.status.state == State.IDLE)
        if speech:
            self._listen()
        self._services.preferences.change(speak=False)
        with self._timing("typing"):
            for number in range(TYPED_LINES):
                self._type(f"我住在{number}号房间。")
        for display in ("Captions", "Large type"):
            with self._timing(display.lower()):
                press(self._window, display)
                self._type(LONG)
        self._window.displays.close()
        self._view_derivation()
        with self._timing("resizing"):
            for width in range(1000, 1400, 80):
                self._window.resize(width, 720)
                pause(0.1)
        for page in ("history", "glossary", "models", "settings", "files"):
            with self._timing(f"opening {page}"):
                self._window.view.open(page)
                pause(1)
        with self._timing("translating a file"):
            self._services.files.add([paths.home() / "long.txt"])
            wait_until(lambda: self._services.files.jobs and not self._services.files.busy)
        self._window.view.open("settings")
        for change in ({"theme": "dark"}, {"language": "zh"}):
            with self._timing(f"changing the {next(iter(change))}"):
                self._services.preferences.change(**change)
                pause(1)
        with self._timing("back to the conversation"):
            self._window.view.open("conversation")
            pause(1)

    def _listen(self) -> None:
        from benchmarks.speech_clips import read_clips

        clips = read_clips("everyday")[:CLIPS]
        with self._timing("interpreting speech"):
            self._conversation.listen()
            wait_until(lambda: self._conversation.status.state == State.LISTENING)
            for clip in clips:
                player = subprocess.Popen(["paplay", "-d", "mic_feed", clip.path])
                wait_until(lambda player=player: player.poll() is not None)
                pause(1)
                wait_until(lambda: self._conversation.status.state == State.LISTENING)
        assert len(self._conversation.lines) > 1, "nothing was heard"
        before = time.thread_time()
        pause(IDLE_SECONDS)
        self.idle_share = (time.thread_time() - before) / IDLE_SECONDS
        self._conversation.toggle_listening()

    def _view_derivation(self) -> None:
        card = self._window.view.open("conversation").transcript.cards[self._conversation.latest.id]
        with self._timing("viewing a long derivation"):
            press(card, "How it was translated")
            wait_until(lambda: self._window.findChild(QDialog))
            pause(1)
            viewer: Any = self._window.findChild(QDialog)
            for node in viewer.scene.nodes[:5]:
                viewer.scene.select(node)
                pause(0.2)
            viewer.export(paths.home() / "derivation.png")
            wait_until(lambda: viewer.banner.text)
            viewer.close()

    def _type(self, text: str) -> None:
        before = self._conversation.latest
        self._conversation.type(text)
        wait_until(lambda: self._conversation.latest is not before and isinstance(self._conversation.latest, Final))

    @contextmanager
    def _timing(self, work: str) -> Iterator[None]:
        self._work, self._last = work, _clocks()
        self._timer.start()
        yield
        pause(0.1)
        self._timer.stop()

    def _tick(self) -> None:
        before, self._last = self._last, _clocks()
        longest = self.stalls.get(self._work, [0.0] * len(before))
        self.stalls[self._work] = [
            max(most, now - then) for most, then, now in zip(longest, before, self._last, strict=True)
        ]


def _clocks() -> tuple[float, float, float]:
    return time.perf_counter(), time.thread_time(), time.process_time()

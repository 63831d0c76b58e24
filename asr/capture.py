"""A device's sound as it arrives, beside what Kouyi's own speaker was playing at the time."""

import queue
import threading
import time
from collections.abc import Generator

import numpy as np

from asr import RATE, devices
from asr.errors import DeviceError
from asr.resample import Resampler

_POLL_SECONDS = 0.1
_STALLED_POLLS = 15  # some drivers just stop delivering when their device goes
_PATIENT_POLLS = 100  # for opening, and for a sound server: it names what has gone, and a busy machine can stall it
_LAST_SYLLABLE_SECONDS = 0.2  # still on its way when the user presses Stop


class Playback:
    """What has been sent to the speaker and not yet matched with the microphone. Shared between their threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting = np.zeros(0, np.float32)
        self._ends = 0.0

    def add(self, samples: np.ndarray) -> None:
        self.catch_up(slack=2.0)  # nothing takes samples while the microphone is closed
        with self._lock:
            self._waiting = np.concatenate([self._waiting, samples])
            self._ends = max(self._ends, time.monotonic()) + len(samples) / RATE

    def cancel(self) -> None:
        with self._lock:
            self._waiting, self._ends = self._waiting[:0], 0.0

    def catch_up(self, slack: float = 0.0) -> None:
        """Drops what the speaker finished playing more than `slack` seconds ago."""
        with self._lock:
            unplayed = max(0, round((self._ends - time.monotonic() + slack) * RATE))
            self._waiting = self._waiting[max(0, len(self._waiting) - unplayed) :]

    def take(self, count: int) -> np.ndarray:
        with self._lock:
            taken, self._waiting = self._waiting[:count], self._waiting[count:]
        return np.pad(taken, (0, count - len(taken)))


def capture(
    device: devices.Device, stop: threading.Event, playback: Playback
) -> Generator[tuple[np.ndarray, np.ndarray], None, None]:
    """Pairs of equal length, heard and played, until `stop` is set. A DeviceError comes after all that was heard."""
    arrivals: queue.SimpleQueue[tuple[np.ndarray, float, np.ndarray] | DeviceError | None] = queue.SimpleQueue()
    closing = threading.Event()
    frames = 0

    def deliver(block: np.ndarray, rate: float) -> None:
        nonlocal frames
        if not frames:
            playback.catch_up(slack=len(block) / rate)
        before, frames = frames, frames + len(block)
        arrivals.put((block, rate, playback.take(int(frames * RATE / rate) - int(before * RATE / rate))))

    def record() -> None:
        try:
            devices.record(device, deliver, closing)
        except DeviceError as error:
            arrivals.put(error)
        arrivals.put(None)

    recorder = threading.Thread(target=record, name="capture", daemon=True)
    recorder.start()
    resampler = None
    played = np.zeros(0, np.float32)
    empty_polls, stalled_polls = 0, _PATIENT_POLLS if devices.are_watched() else _STALLED_POLLS
    try:
        while True:
            if stop.is_set() and not closing.is_set():
                time.sleep(_LAST_SYLLABLE_SECONDS)
                closing.set()
            try:
                arrival = arrivals.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                empty_polls += 1
                if stop.is_set() and empty_polls > _STALLED_POLLS:
                    return
                if empty_polls > (stalled_polls if resampler else _PATIENT_POLLS):
                    raise (device.lost() if resampler else device.refused(TimeoutError("it sent no sound"))) from None
                continue
            if arrival is None:
                return
            if isinstance(arrival, DeviceError):
                raise arrival
            block, rate, its_playback = arrival
            resampler = resampler or Resampler(rate)
            heard, played, empty_polls = resampler.feed(block), np.concatenate([played, its_playback]), 0
            yield heard, np.pad(played[: len(heard)], (0, max(0, len(heard) - len(played))))
            played = played[len(heard) :]
    finally:
        closing.set()
        recorder.join(1)

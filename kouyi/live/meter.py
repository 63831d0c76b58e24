"""Listens to a device, and publishes its level and its troubles. On its own it is the microphone check."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing

import numpy as np

from asr import RATE, devices
from asr.capture import Playback, capture
from asr.errors import DeviceError, DeviceLostError
from kouyi.live.events import Event, Level, Problem, Trouble

_LEVEL_EVERY = RATE // 16
_RANGE_DECIBELS = 60
DEAD = 1e-4  # three steps of a 16-bit sample: a working microphone in a quiet room gives more
_DEAD_FOR = 5 * RATE


def metered(
    source: str, stop: threading.Event, playback: Playback, publish: Callable[[Event], None]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """As `capture`, but a device that fails is published as a Problem, and just ends the sound."""
    try:
        device = devices.find_source(source)
        alive = device.loopback  # the computer may well be silent
        total = unshown = 0
        peak = 0.0
        with closing(capture(device, stop, playback)) as blocks:
            for heard, played in blocks:
                total, unshown = total + len(heard), unshown + len(heard)
                peak = max(peak, float(np.abs(heard).max(initial=0)))
                alive = alive or peak > DEAD
                if unshown >= _LEVEL_EVERY:
                    publish(Level(float(np.clip(1 + 20 * np.log10(peak + 1e-9) / _RANGE_DECIBELS, 0, 1))))
                    unshown, peak = 0, 0.0
                if not alive and total >= _DEAD_FOR:
                    alive = True  # said once
                    publish(Problem(Trouble.SILENT, silent_message(device)))
                yield heard, played
    except DeviceError as error:
        publish(Problem(Trouble.UNPLUGGED if isinstance(error, DeviceLostError) else Trouble.NO_DEVICE, str(error)))
    publish(Level(0.0))


def silent_message(device: devices.Device) -> str:
    return (
        f"{device.name} is sending no sound. Check that it is not muted and that Kouyi may use it, "
        "or choose another source."
    )


class Meter:
    """Starts at once, on a thread of its own, and needs no model."""

    def __init__(self, source: str, publish: Callable[[Event], None]) -> None:
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(source, publish), name="meter", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Returns at once; the device closes within a moment."""
        self._stop.set()

    def _run(self, source: str, publish: Callable[[Event], None]) -> None:
        for _ in metered(source, self._stop, Playback(), publish):
            pass

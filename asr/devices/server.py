"""Devices through the `soundcard` library: those of PulseAudio or PipeWire, and the computer's own sound on Windows."""

import ctypes
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np

from asr import RATE
from asr.devices.device import BLOCK_SECONDS, OUTPUT_BUFFER_SECONDS, Deliver, Device, speaker_failed

_GONE = (IndexError, RuntimeError, TypeError, OverflowError)  # how the library meets a device or server that has gone


def lists_everything() -> bool:
    return sys.platform == "linux" and bool(sources())


def sources() -> list[Device]:
    library = _library()
    found = []
    for source in library.all_microphones(include_loopback=True) if library else []:
        try:
            if source.isloopback or sys.platform == "linux":
                found.append(Device(source.id, source.name, source.isloopback))
        except _GONE:
            continue
    return found


def outputs() -> list[Device]:
    try:
        return [Device(speaker.id, speaker.name) for speaker in _library().all_speakers()]
    except _GONE:
        return []


def default_source() -> str:
    try:
        return str(_library().default_microphone().id)
    except (*_GONE, KeyError):
        return ""


def has_source(id: str) -> bool:
    return any(source.id == id for source in _library().all_microphones(include_loopback=True))


def record(device: Device, deliver: Deliver, stop: threading.Event) -> None:
    """The library cannot tell a device's own rate, so the sound server converts it."""
    started = False
    try:
        source = _library().get_microphone(device.id, include_loopback=True)
        frames = round(RATE * BLOCK_SECONDS)
        with source.recorder(RATE, channels=min(2, source.channels), blocksize=frames) as recorder:
            started, began, read = True, time.monotonic(), 0.0
            length = math.inf
            while read < length:  # on a busy machine, sound from before the stop may still be waiting in the server
                deliver(recorder.record(frames), RATE)
                read += BLOCK_SECONDS
                if stop.is_set():
                    length = min(length, time.monotonic() - began - BLOCK_SECONDS)
    except _GONE as error:
        raise (device.lost() if started else device.refused(error)) from error


@contextmanager
def open_output(id: str, rate: int) -> Iterator[Callable[[np.ndarray], object]]:
    try:
        speaker = _library().get_speaker(id) if id else _library().default_speaker()
        with speaker.player(rate, 1, round(rate * OUTPUT_BUFFER_SECONDS)) as player:
            yield player.play
    except _GONE as error:
        raise speaker_failed(error) from error


def _library() -> Any:
    """None where there is no sound server. macOS records its own sound only with a driver, which PortAudio lists."""
    return None if sys.platform == "darwin" else _connected(os.environ.get("PULSE_SERVER"))


@cache
def _connected(address: str | None) -> Any:
    """Importing the library connects it. A failed attempt leaks a thread, so each address is tried once."""
    if sys.platform == "win32":
        # The library prepares COM only for the thread that imports it. This serves every thread, for good.
        ctypes.windll.ole32.CoIncrementMTAUsage(ctypes.byref(ctypes.c_void_p()))
    try:
        import soundcard
    except (AssertionError, OSError, RuntimeError, IndexError):
        return None
    return soundcard

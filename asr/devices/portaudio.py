"""Devices through PortAudio (the `sounddevice` library), each at its own rate. A device's id is its name."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any
from weakref import WeakSet

import numpy as np
import soxr

from asr.devices.device import BLOCK_SECONDS, OUTPUT_BUFFER_SECONDS, WATCH_SECONDS, Deliver, Device, speaker_failed
from asr.errors import DeviceError

# PortAudio is one per process. It notices new devices only when restarted, and restarting closes every stream.
_restarting = threading.RLock()
_streams: WeakSet[Any] = WeakSet()


def sources() -> list[Device]:
    return _listed("input")


def outputs() -> list[Device]:
    return _listed("output")


def record(device: Device, deliver: Deliver, stop: threading.Event) -> None:
    library = _library()
    try:
        with _restarting:
            info = _find("input", device.id)
            rate = info["default_samplerate"]
            channels = min(2, info["max_input_channels"])
            stream = library.InputStream(
                rate,
                round(rate * BLOCK_SECONDS),
                info["index"],
                channels,
                callback=lambda block, *_: deliver(block.copy(), rate),
            )
            _streams.add(stream)
        with closing(stream):
            stream.start()
            while not stop.wait(WATCH_SECONDS):
                if not stream.active:
                    raise device.lost()
    except library.PortAudioError as error:
        raise device.refused(error) from error


@contextmanager
def open_output(id: str, rate: int) -> Iterator[Callable[[np.ndarray], object]]:
    library = _library()
    try:
        with _restarting:
            info = _find("output", id)
            own_rate = info["default_samplerate"]
            stream = library.OutputStream(own_rate, device=info["index"], channels=1, latency=OUTPUT_BUFFER_SECONDS)
            _streams.add(stream)
        resampler = soxr.ResampleStream(rate, own_rate, 1)
        with closing(stream):  # closing drops what is buffered
            stream.start()
            yield lambda block: stream.write(resampler.resample_chunk(block))
    except library.PortAudioError as error:
        raise speaker_failed(error) from error


def _library() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise DeviceError("PortAudio is missing. On Debian or Ubuntu: sudo apt install libportaudio2") from error
    return sounddevice


def _listed(direction: str) -> list[Device]:
    try:
        with _restarting:
            return [Device(info["name"], info["name"]) for info in _devices(direction)]
    except DeviceError:
        return []


def _devices(direction: str) -> list[dict[str, Any]]:
    library = _library()
    if all(stream.closed for stream in _streams):
        try:
            if library._initialized:  # not if the last restart failed
                library._terminate()
            library._initialize()
        except library.PortAudioError as error:
            raise DeviceError(f"The sound system is not answering ({error}). Try again in a moment.") from error
    # Windows lists each device once for every one of its sound systems.
    return [
        info
        for info in library.query_devices()
        if info[f"max_{direction}_channels"] and info["hostapi"] == library.default.hostapi
    ]


def _find(direction: str, id: str) -> dict[str, Any]:
    named = {info["name"]: info for info in _devices(direction)}
    if id and id not in named:
        raise DeviceError(f"“{id}” is not connected. Choose another device.")
    # ALSA's own default may be a sound card that the sound server is holding.
    info: dict[str, Any] = named.get(id or "pulse") or _library().query_devices(kind=direction)
    return info

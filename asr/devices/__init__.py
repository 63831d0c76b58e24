"""Microphones, speakers and the computer's own sound.

PortAudio opens the default devices everywhere, and every device on Windows and macOS. It can neither name the devices
of Linux's sound server nor record what the computer plays, so those go through the `soundcard` library.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from threading import Event, Thread

import numpy as np

from asr.devices import portaudio, server
from asr.devices.device import WATCH_SECONDS, Deliver, Device
from asr.errors import DeviceError

__all__ = ["Device", "are_watched", "find_source", "open_output", "outputs", "record", "source_named", "sources"]

NO_MICROPHONE = "No microphone was found. Plug one in and try again, or type the Chinese instead."


def sources() -> list[Device]:
    """Microphones first, then the computer's own sound."""
    found = server.sources() if server.lists_everything() else portaudio.sources() + server.sources()
    return sorted(found, key=lambda device: device.loopback)


def outputs() -> list[Device]:
    return server.outputs() if server.lists_everything() else portaudio.outputs()


def find_source(id: str) -> Device:
    """The empty id is the default microphone. A source that has gone is never replaced by another."""
    known = sources()
    if id:
        return _only([device for device in known if device.id == id], id, known)
    microphones = [device for device in known if not device.loopback]
    if not microphones:
        raise DeviceError(NO_MICROPHONE)
    if not server.lists_everything():
        return Device("", "The microphone")
    # With no microphone chosen, the server's default may be the speakers' monitor, which nobody asked to share.
    default = server.default_source()
    return next((Device("", device.name) for device in microphones if device.id == default), microphones[0])


def source_named(name: str) -> Device:
    """By its id, its name, or a part of its name as a user types it. A microphone wins over a monitor."""
    known, folded = sources(), name.casefold()
    exact = [device for device in known if folded in (device.id.casefold(), device.name.casefold())]
    similar = [device for device in known if folded in device.name.casefold()]
    return _only(exact or [device for device in similar if not device.loopback] or similar, name, known)


def are_watched() -> bool:
    """Whether `record` learns for certain, from a sound server, that a device has gone."""
    return server.lists_everything()


def record(device: Device, deliver: Deliver, stop: Event) -> None:
    """Delivers the device's sound until `stop` is set. If the device goes first, sets it and raises DeviceLostError."""
    listed, gone = are_watched(), Event()

    def watch(id: str) -> None:
        # When a source goes, the server moves its streams to another without a word, so its list has to be watched.
        while not stop.wait(WATCH_SECONDS):
            if not server.has_source(id):
                gone.set()
                stop.set()

    if listed:
        Thread(target=watch, args=(device.id or server.default_source(),), name="device watch", daemon=True).start()
    (server if device.loopback or (listed and device.id) else portaudio).record(device, deliver, stop)
    if gone.is_set():
        raise device.lost()


def open_output(id: str, rate: int) -> AbstractContextManager[Callable[[np.ndarray], object]]:
    """Gives a function that plays a block of mono samples, returning once the device has room for more."""
    if id and id not in (device.id for device in outputs()):
        raise DeviceError(f"The speaker “{id}” is not connected. Choose another in the settings.")
    return (server if server.lists_everything() else portaudio).open_output(id, rate)


def _only(matches: list[Device], wanted: str, known: list[Device]) -> Device:
    if len(matches) == 1:
        return matches[0]
    if not known:
        raise DeviceError(NO_MICROPHONE)
    names = ", ".join(f"“{device.name}”" for device in matches or known)
    problem = "matches several devices" if matches else "is not connected"
    raise DeviceError(f"“{wanted}” {problem}. Choose one of: {names}.")

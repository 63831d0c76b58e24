"""Tries each part of Kouyi for real, and says how to fix those that do not work."""

import ctypes
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from asr import RATE, devices
from asr.capture import Playback, capture
from asr.vad import VoiceDetector
from kouyi import paths
from kouyi.downloads.store import ModelStore
from kouyi.errors import USER_ERRORS, KouyiError
from kouyi.live.meter import DEAD, silent_message
from kouyi.live.recogniser_process import RecogniserProcess
from kouyi.settings import Settings, load_settings
from kouyi.stores.corrections import Corrections
from kouyi.stores.glossary import Glossary
from kouyi.stores.history import History
from kouyi.translator import Translator
from kouyi.voice.renderer import Renderer

_LISTEN_SECONDS = 1.5


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    remedy: str = ""
    essential: bool = False  # whether even typed text fails without it


@dataclass(frozen=True)
class _Check:
    name: str
    attempt: Callable[[Settings], str]
    remedy: str
    essential: bool = False


def examine() -> Iterator[Finding]:
    """Takes some seconds in all. Opens the microphone briefly, and keeps nothing of what it hears."""
    try:
        settings = load_settings()
        yield Finding("Settings", True, "readable")
    except USER_ERRORS as error:
        settings = Settings()
        yield Finding("Settings", False, str(error), essential=True)
    for check in _CHECKS:
        try:
            finding = Finding(check.name, True, check.attempt(settings), essential=check.essential)
        except Exception as error:  # a broken installation can fail in any way, and the other checks must still run
            finding = Finding(check.name, False, str(error) or repr(error), check.remedy, check.essential)
        yield finding


def _translator(settings: Settings) -> str:
    return f"你好 gives “{Translator().translate('你好').english}”"


def _user_data(settings: Settings) -> str:
    home = paths.home()
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=home):
        pass
    Corrections().sentences_by_key()
    return f"{home}; glossary terms: {len(Glossary().terms())}, conversations: {len(History().sessions())}"


def _recogniser(settings: Settings) -> str:
    silence = np.zeros(RATE, np.float32)
    VoiceDetector().feed(silence)
    model = ModelStore.chosen(settings).require_recogniser(settings.model)
    with closing(RecogniserProcess(model)) as recogniser:
        recogniser.hear(silence)
    return f"{model.name}, in {model.folder.parent}"


def _microphone(settings: Settings) -> str:
    device = devices.find_source(settings.source)
    count = 0
    with closing(capture(device, threading.Event(), Playback())) as blocks:
        for heard, _ in blocks:
            count += len(heard)
            if device.loopback or np.abs(heard).max(initial=0) > DEAD:
                break
            if count > _LISTEN_SECONDS * RATE:
                raise KouyiError(silent_message(device))
    return device.name


def _own_sound(settings: Settings) -> str:
    names = [device.name for device in devices.sources() if device.loopback]
    if not names:
        raise KouyiError("Calls and videos cannot be captioned directly.")
    return ", ".join(names)


def _speaker(settings: Settings) -> str:
    with devices.open_output(settings.output, RATE) as write:
        write(np.zeros(RATE // 10, np.float32))
    return settings.output or "the default speaker"


def _voice(settings: Settings) -> str:
    with closing(Renderer()) as renderer:
        if not renderer.render("Hello.", settings).samples.any():
            raise KouyiError("The speech engine gave no sound.")
    return settings.voice or "the system's English voice"


def _ffmpeg(settings: Settings) -> str:
    if not (found := shutil.which("ffmpeg")):
        raise KouyiError("ffmpeg is not installed, so only WAV, FLAC, Ogg and MP3 can be read.")
    return found


def _window(settings: Settings) -> str:
    """Loads Qt's X11 plug-in by hand, since a missing library makes Qt abort rather than fail."""
    qt = find_spec("PySide6")
    if not qt or not qt.origin:
        raise KouyiError("PySide6 is not installed.")
    if sys.platform == "linux":
        try:
            ctypes.CDLL(str(Path(qt.origin).parent / "Qt" / "plugins" / "platforms" / "libqxcb.so"))
        except OSError as error:
            raise KouyiError(f"Qt lacks a library: {error}.") from error
        if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            raise KouyiError("There is no screen here.")
    return "Qt is installed"


_CHECKS = (
    _Check("Translator", _translator, "If the pack is damaged, install Kouyi again.", essential=True),
    _Check("Your data", _user_data, "Set KOUYI_HOME to a folder that you can write in.", essential=True),
    _Check("Recogniser", _recogniser, "`kouyi models list` shows the models. Typing works without one."),
    _Check("Microphone", _microphone, "`kouyi listen --list-devices` shows the sources. Typing works without one."),
    _Check(
        "Computer's sound",
        _own_sound,
        "Linux needs PulseAudio or PipeWire. On macOS, install a loopback driver such as BlackHole and choose it as "
        "the microphone.",
    ),
    _Check("Speaker", _speaker, "The English is still shown without one."),
    _Check("Voice", _voice, "Install an English voice in the system's settings; on Linux, install espeak-ng."),
    _Check("Videos and m4a", _ffmpeg, "Install ffmpeg from your package manager or ffmpeg.org."),
    _Check("Window", _window, "Run Kouyi on a desktop, and install any missing library. Commands work without one."),
)

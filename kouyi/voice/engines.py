"""The engines that turn text into samples. They run in a child process, because they hang, crash and print."""

import importlib.util
import os
import queue
import re
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import soundfile

from kouyi.errors import KouyiError

_WORDS_A_MINUTE = 170
_MARKUP = re.compile(r"[<>\[\]\x00-\x1f]")  # SAPI obeys XML tags, and macOS and Piper obey [[commands]]


@dataclass(frozen=True)
class Voice:
    id: str
    name: str


@dataclass(frozen=True, eq=False)
class Sound:
    samples: np.ndarray
    rate: int


def piper_available() -> bool:
    return importlib.util.find_spec("piper") is not None


class SystemEngine:
    """The operating system's voices, through pyttsx3."""

    def __init__(self, scratch: Path) -> None:
        import pyttsx3

        try:
            self._engine = pyttsx3.init()
        except Exception as error:  # each platform's driver raises its own
            remedy = " On Debian or Ubuntu: sudo apt install espeak-ng" if sys.platform == "linux" else ""
            raise KouyiError(f"This computer has no working speech engine ({error}).{remedy}") from error
        self._file = scratch / ("phrase.aiff" if sys.platform == "darwin" else "phrase.wav")
        self._endings: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._engine.connect("finished-utterance", lambda completed, **_: self._endings.put(completed))
        own = self._engine.getProperty("voice")
        english = [voice for voice in self._engine.getProperty("voices") if _speaks_english(voice)]
        self._voices = [Voice(voice.id, voice.name) for voice in sorted(english, key=lambda voice: voice.id != own)]

    def voices(self) -> list[Voice]:
        """The English ones. The first is the default, since the system's own may be Chinese."""
        return self._voices

    def render(self, text: str, voice: str, speed: float) -> Sound:
        ids = [known.id for known in self._voices]
        if ids:
            self._engine.setProperty("voice", voice if voice in ids else ids[0])
        self._engine.setProperty("rate", round(_WORDS_A_MINUTE * speed))
        if sys.platform == "linux":
            self._let_espeak_settle()
        self._engine.save_to_file(_MARKUP.sub(" ", text), str(self._file))
        self._engine.runAndWait()
        # With eSpeak, runAndWait returns before the file is written. SAPI writes it at once, and announces nothing.
        completed = sys.platform == "win32" or self._endings.get()
        samples, rate = soundfile.read(self._file, dtype="float32", always_2d=True)
        self._file.unlink()
        if not (completed and len(samples)):
            raise RuntimeError("it gave no sound")
        return Sound(samples.mean(axis=1), rate)

    def _let_espeak_settle(self) -> None:
        """eSpeak applies settings on its own thread, and pyttsx3 cancels the phrase if it finds that thread busy."""
        self._engine.proxy.setBusy(False)
        time.sleep(0.02)


class PiperEngine:
    def __init__(self, network: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Piper loads ONNX Runtime, which would report to Microsoft
        import piper

        self._voice = piper.PiperVoice.load(network)
        self._options = piper.SynthesisConfig

    def render(self, text: str, voice: str, speed: float) -> Sound:
        chunks = self._voice.synthesize(_MARKUP.sub(" ", text), self._options(length_scale=1 / speed))
        samples = np.concatenate([np.zeros(0, np.float32), *(chunk.audio_float_array for chunk in chunks)])
        return Sound(samples, self._voice.config.sample_rate)


def _speaks_english(voice: Any) -> bool:
    return any(str(language).lower().startswith("en") for language in voice.languages) or "English" in voice.name

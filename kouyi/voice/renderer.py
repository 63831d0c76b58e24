"""Keeps the chosen speech engine running in a child process, and replaces it when it hangs or dies."""

import tempfile
import threading
from contextlib import closing
from pathlib import Path

from kouyi.child import Child, ChildError
from kouyi.downloads.catalogue import Kind
from kouyi.downloads.layout import piper_file
from kouyi.downloads.store import ModelStore
from kouyi.errors import KouyiError
from kouyi.settings import Settings
from kouyi.voice.engines import PiperEngine, Sound, SystemEngine, Voice, piper_available

ENGINE_NAME = "The speech engine"
_START_SECONDS = 30.0
_PHRASE_SECONDS, _SECONDS_A_CHARACTER = 5.0, 0.05


class Renderer:
    """For one thread, though any may `close` it."""

    def __init__(self) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="kouyi-voice-", ignore_cleanup_errors=True)
        self._lock = threading.Lock()
        self._child: Child | None = None
        self._network: Path | None = None  # the child's Piper voice, if it has one
        self._closed = False

    def render(self, text: str, settings: Settings) -> Sound:
        try:
            return self._render(text, settings)
        except ChildError:
            return self._render(text, settings)

    def system_voices(self) -> list[Voice]:
        voices: list[Voice] = self._engine(None).call("voices", timeout=_PHRASE_SECONDS)
        return voices

    def warm_up(self, settings: Settings) -> None:
        self._engine(_piper_voices(settings).get(settings.voice))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._discard()
        self._scratch.cleanup()

    def _render(self, text: str, settings: Settings) -> Sound:
        engine = self._engine(_piper_voices(settings).get(settings.voice))
        timeout = _PHRASE_SECONDS + _SECONDS_A_CHARACTER * len(text)
        sound: Sound = engine.call("render", text, settings.voice, settings.speed, timeout=timeout)
        return sound

    def _engine(self, network: Path | None) -> Child:
        with self._lock:
            if self._closed:
                raise ChildError(f"{ENGINE_NAME} was closed.")
            if not self._child or not self._child.usable or network != self._network:
                self._discard()
                recipe = (PiperEngine, network) if network else (SystemEngine, Path(self._scratch.name))
                self._child, self._network = Child(ENGINE_NAME, *recipe), network
            child = self._child
        child.wait_until_built(_START_SECONDS)
        return child

    def _discard(self) -> None:
        if self._child:
            self._child.close()


def list_voices(settings: Settings) -> list[Voice]:
    """Installed Piper voices, then the system's English ones. Raises KouyiError if there are none at all."""
    natural = [Voice(name, f"{name} (Piper)") for name in _piper_voices(settings)]
    with closing(Renderer()) as renderer:
        try:
            return natural + renderer.system_voices()
        except KouyiError:
            if natural:
                return natural
            raise


def _piper_voices(settings: Settings) -> dict[str, Path | None]:
    models = ModelStore.chosen(settings).installed().values() if piper_available() else []
    return {model.name: piper_file(model.folder) for model in models if model.kind is Kind.PIPER}

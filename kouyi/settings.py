"""The user's choices, kept as one JSON file in their data folder."""

import json
import logging
import os
import re
import tempfile
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from kouyi import paths
from kouyi.errors import KouyiError

VERSION = 1
SLOWEST, FASTEST = 0.5, 2.0
_RANGES = {"speed": (SLOWEST, FASTEST), "text_scale": (0.5, 4.0)}
_CHOICES = {"language": ("", "en", "zh"), "theme": ("", "light", "dark")}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    """An empty string means the system's own choice."""

    source: str = ""  # the id of a microphone, or of the computer's own sound
    model: str = "whisper-small"
    models_folder: str = ""
    speak: bool = True
    voice: str = ""
    speed: float = 1.0
    output: str = ""  # the id of a speaker
    keep_history: bool = True
    language: str = ""  # of the interface
    theme: str = ""
    text_scale: float = 1.0
    bilingual: bool = False  # whether translated files keep the Chinese
    first_run_done: bool = False


def settings_file() -> Path:
    return paths.home() / "settings.json"


def load_settings() -> Settings:
    """A damaged file is set aside, a senseless value gives way to its default, and a newer file is refused."""
    path = settings_file()
    try:
        content = path.read_bytes()
        stored = json.loads(content)
        newer = stored["version"] > VERSION
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (ValueError, TypeError, KeyError):
        kept = path.replace(path.with_suffix(".damaged.json"))
        log.warning("The settings were damaged, so Kouyi is using its defaults. The old file is now %s.", kept)
        # Damage must not start a record that the user had switched off.
        return _save(Settings(keep_history=not re.search(rb'"keep_history":\s*false', content)))
    if newer:
        raise KouyiError(
            f"{path} is from a newer Kouyi (format {stored['version']}; this one reads {VERSION}). "
            "Update Kouyi, or move that file away."
        )
    names = (field.name for field in fields(Settings))
    return Settings(**{name: stored[name] for name in names if _is_valid(name, stored.get(name))})


def change_settings(**changes: Any) -> Settings:
    """Saves these values, keeps whatever else is stored, and returns the result."""
    from filelock import FileLock  # slow to import, and most runs only read

    for name, value in changes.items():
        if not _is_valid(name, value):
            raise KouyiError(f"{value!r} is not a possible value of the setting {name}.")
    path = settings_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        return _save(replace(load_settings(), **changes))


def _save(settings: Settings) -> Settings:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=paths.home(), delete=False) as draft:
        json.dump({"version": VERSION, **asdict(settings)}, draft, indent=2)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(settings_file())
    return settings


def _is_valid(name: str, value: Any) -> bool:
    if name in _RANGES:
        low, high = _RANGES[name]
        return type(value) in (int, float) and low <= value <= high
    if name in _CHOICES:
        return value in _CHOICES[name]
    return isinstance(value, type(getattr(Settings, name)))

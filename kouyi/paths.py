"""Where Kouyi keeps things."""

import os
from pathlib import Path

import platformdirs

SHIPPED_PACK = Path(__file__).resolve().parent.parent / "models" / "zh-en"
BUNDLED_MODELS = SHIPPED_PACK.with_name("speech")  # only the installers fill this


def home() -> Path:
    """The folder of the user's history, glossary, corrections and settings."""
    return Path(os.environ.get("KOUYI_HOME") or platformdirs.user_data_path("kouyi", appauthor=False))


def default_models_folder() -> Path:
    """Where downloads go unless the user chose a folder. KOUYI_HOME does not move it."""
    return platformdirs.user_data_path("kouyi", appauthor=False) / "models"

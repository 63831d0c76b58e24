"""Where Kouyi keeps things."""

import os
from pathlib import Path

import platformdirs

ROOT = Path(__file__).resolve().parent.parent
SHIPPED_PACK = ROOT / "models" / "zh-en"
BUNDLED_MODELS = ROOT / "models" / "speech"  # only the installers fill this


def home() -> Path:
    """The folder of the user's history, glossary, corrections and settings."""
    return Path(os.environ.get("KOUYI_HOME") or platformdirs.user_data_path("kouyi", appauthor=False))


def default_models_folder() -> Path:
    """Where downloads go unless the user chose a folder. KOUYI_HOME does not move it."""
    return platformdirs.user_data_path("kouyi", appauthor=False) / "models"

"""What goes into the frozen app, where PyInstaller's own choice would be too much or too little."""

import re
import sys
from importlib.machinery import all_suffixes
from importlib.metadata import PackagePath, distribution
from pathlib import Path

from kouyi import paths

Entry = tuple[str, str, str]  # as PyInstaller lists a file: its name in the app, its source, and its kind

_TRAINING = ("smt.train", "smt.evaluate.experiment")
UNUSED_MODULES = [
    *_TRAINING,
    "readline",  # GPL
    *("bz2", "curses", "setuptools", "tkinter"),
    *("ctranslate2._ext", "ctranslate2.converters", "ctranslate2.extensions"),  # only its file format is used
    *("huggingface_hub", "PySide6.QtDBus", "PySide6.QtNetwork", "yaml"),
]
# Under the LGPL, so kept as source files that a user can replace. The other LGPL parts are shared libraries.
REPLACEABLE_MODULES = ["PySide6", "num2words", "shiboken6", "soxr"]

_UNUSED_FILES = re.compile(
    r"opengl32sw\.dll"
    r"|_sounddevice_data/.*-asio\.dll"  # Steinberg's licence
    r"|translations/(?!qtbase_zh_CN)"
    r"|opencc/clib/(bin|include|lib)"
)
# Linux supplies every library but these, which many desktops lack. Its own are kept up to date, and match its drivers.
_BUNDLED_ON_LINUX = re.compile(r"libpython|libxcb-(cursor|icccm|image|keysyms|render-util|util)\.")


def own_modules() -> list[str]:
    """All of them, since some are imported by name."""
    files = (file for file in _own_files() if file.suffix == ".py")
    names = (".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files)
    return [name for name in names if not name.startswith(_TRAINING)]


def own_data() -> list[tuple[str, str]]:
    """Each file of the wheel that is not code, with the folder that it goes in."""
    return [
        (str(file.locate()), str(file.parent)) for file in _own_files() if not file.name.endswith(tuple(all_suffixes()))
    ]


def _own_files() -> list[PackagePath]:
    return [file for file in distribution("kouyi").files or () if file.parts[0].removesuffix(".py").isidentifier()]


def recogniser(folder: Path) -> tuple[str, str]:
    return str(folder), str(paths.BUNDLED_MODELS.relative_to(paths.ROOT) / folder.name)


def is_wanted(entry: Entry) -> bool:
    name, source, kind = entry
    if sys.platform == "linux" and kind == "BINARY" and not Path(source).is_relative_to(sys.prefix):
        return bool(_BUNDLED_ON_LINUX.match(name))
    return not _UNUSED_FILES.search(Path(name).as_posix())

"""Where an installed app starts, and each of its worker processes, since those are the same program run again."""

import multiprocessing
import os
import sys

import main

_MACOS_PROGRAM_FOLDERS = ("/opt/homebrew/bin", "/opt/local/bin")


def _keep_bundled_libraries_private() -> None:
    """Or ffmpeg and the file manager would load them in place of the system's. This process has read the path."""
    del os.environ["LD_LIBRARY_PATH"]
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that a worker sets the path for itself


def _find_homebrew_programs() -> None:
    """An app that Finder starts does not have the shell's PATH, and would miss ffmpeg."""
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), *_MACOS_PROGRAM_FOLDERS])


def _supply_missing_streams() -> None:
    """A program without a console has None for each, which libraries do not expect."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115


if __name__ == "__main__":
    if sys.platform == "linux":
        _keep_bundled_libraries_private()
    elif sys.platform == "darwin":
        _find_homebrew_programs()
    else:
        _supply_missing_streams()
    multiprocessing.freeze_support()
    sys.exit(main.main())

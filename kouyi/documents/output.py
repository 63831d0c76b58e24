"""Writes files so that they appear whole or not at all."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from kouyi.errors import KouyiError


class OutputExists(KouyiError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} already exists. Choose another name, or replace it with --force.")


@contextmanager
def whole_file(path: Path, *, overwrite: bool = False) -> Iterator[BinaryIO]:
    """A draft beside `path`, which takes its place if the block ends without an error."""
    if path.is_dir():
        raise KouyiError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not path.is_file():  # a device or a pipe, which must not be replaced
        with path.open("wb") as stream:
            yield stream
        return
    if path.exists() and not overwrite:
        raise OutputExists(path)
    final = Path(os.path.realpath(path))
    draft = final.with_name(f".kouyi-{os.urandom(6).hex()}.part")
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        stream = draft.open("xb")
    except OSError as error:
        raise KouyiError(f"Cannot write in {final.parent}: {error.strerror}.") from error
    try:
        with stream:
            if final.exists() and sys.platform != "win32":  # there it only means that the draft cannot be deleted
                shutil.copymode(final, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if final.exists() and not overwrite:  # it appeared while the work went on
            raise OutputExists(path)
        _replace(final, draft)
    finally:
        draft.unlink(missing_ok=True)


def _replace(final: Path, draft: Path) -> None:
    try:
        draft.replace(final)
    except PermissionError as error:  # Windows holds any file that Word or Excel has open
        raise KouyiError(f"{final} is open in another program, or protected. Close it and try again.") from error


def suffix_among(path: Path, allowed: tuple[str, ...]) -> str:
    """The suffix that names the format of `path`, in lower case."""
    if path.suffix.lower() not in allowed:
        raise KouyiError(f"The name {path.name} must end in {', '.join(allowed[:-1])} or {allowed[-1]}.")
    return path.suffix.lower()

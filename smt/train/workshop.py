"""The folder in which training's stages keep their results, so that a second run does only what is left."""

import hashlib
import json
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import duckdb
from tqdm import tqdm

from smt.errors import InputError
from smt.pack.manifest import FORMAT, checksum
from smt.train.recipe import Source

Item = TypeVar("Item")
_DATABASE_MEMORY = "3GB"
_MARKER = "kouyi-training"


@dataclass(frozen=True)
class Stage:
    """A finished stage. Some stages differ from run to run, so those after it depend on `run`, not on its inputs."""

    folder: Path
    run: str


class Workshop:
    def __init__(self, folder: Path, redo: Collection[str] = ()) -> None:
        """Stages clear their own subfolders, so `folder` must be new, empty, or a workshop already."""
        marker = folder / _MARKER
        if folder.exists() and not marker.exists() and any(folder.iterdir()):
            raise InputError(f"{folder} holds other files. Choose an empty work folder.")
        folder.mkdir(parents=True, exist_ok=True)
        marker.touch()
        self.folder = folder
        self._redo = set(redo)
        self._checksum = cache(checksum)

    def stage(self, name: str, build: Callable[..., None], *inputs: object, resumes: bool = False) -> Stage:
        """Calls `build(folder, *inputs)` unless it has finished on these inputs. A stage is passed as its folder.

        A `build` that `resumes` is given the folder as a stopped run on the same inputs left it.
        """
        folder, record = self.folder / name, self.folder / f"{name}.json"
        key = hashlib.sha256(json.dumps([FORMAT, self._fingerprint(inputs)]).encode()).hexdigest()
        done = json.loads(record.read_bytes()) if record.exists() and folder.exists() else {}
        begun = done.get("key") == key and name not in self._redo
        if begun and "run" in done:
            report(f"{name}: already done")
            return Stage(folder, done["run"])
        report(f"{name} ...")
        self._redo.discard(name)
        if not (begun and resumes):
            record.unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            _write_record(record, key=key)
        started = time.monotonic()
        build(folder, *map(_with_folders, inputs))
        run, seconds = uuid.uuid4().hex, round(time.monotonic() - started)
        _write_record(record, key=key, run=run, seconds=seconds)
        report(f"{name}: done in {seconds} s")
        return Stage(folder, run)

    def _fingerprint(self, value: object) -> object:
        match value:
            case Stage():
                return value.run
            case Path():
                return self._checksum(value)
            case Source():  # a corrected credit is no reason to train again
                return self._fingerprint([value.path, value.weight, value.hold_back])
            case list() | tuple():
                return [self._fingerprint(part) for part in value]
            case dict():
                return {key: self._fingerprint(part) for key, part in value.items()}
        return astuple(value) if is_dataclass(value) and not isinstance(value, type) else value


def _write_record(path: Path, **fields: object) -> None:
    draft = path.with_suffix(".part")
    draft.write_text(json.dumps(fields), "utf-8")
    draft.replace(path)


def _with_folders(value: object) -> object:
    if isinstance(value, dict):
        return {key: _with_folders(part) for key, part in value.items()}
    return value.folder if isinstance(value, Stage) else value


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def progress(items: Iterable[Item], unit: str, total: int | None = None) -> Iterable[Item]:
    """A bar on a terminal; in a log, a line now and then."""
    interval = 0.2 if sys.stderr.isatty() else 30
    shown: Iterable[Item] = tqdm(items, unit=f" {unit}", total=total, leave=False, mininterval=interval, delay=interval)
    return shown


@contextmanager
def database(folder: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """A scratch database that spills to disk, so that counting takes no more memory as the corpus grows."""
    scratch = folder / "counts"
    scratch.mkdir()
    settings: dict[str, Any] = {
        "memory_limit": _DATABASE_MEMORY,
        "preserve_insertion_order": False,
        "autoinstall_known_extensions": False,
    }
    try:
        with duckdb.connect(scratch / "counts.db", config=settings) as connection:
            connection.execute("SET enable_progress_bar = false")
            yield connection
    finally:
        shutil.rmtree(scratch)

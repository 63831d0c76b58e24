"""A private, versioned SQLite file that several threads and processes may use at once."""

import logging
import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from kouyi.errors import KouyiError

T = TypeVar("T")

LOCK_WAIT_SECONDS = 30
_FULL_OR_FAILING = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


class _Damaged(Exception):
    pass


class Database:
    """Every call has a connection of its own, so there is nothing to close. Reading creates nothing.

    The journal is SQLite's default one. A write-ahead log would keep deleted text, and needs a writable folder to read.
    """

    def __init__(self, path: Path, version: int, schema: Sequence[str]) -> None:
        self.path = path.absolute()
        self._version = version
        self._schema = schema

    def revision(self) -> tuple[int, ...] | None:
        """A value that changes with every write, by any process. It costs one `stat`."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def read(self, query: str, parameters: Sequence[object] = ()) -> list[Any]:
        def select(connection: sqlite3.Connection) -> list[Any]:
            connection.execute("BEGIN")
            return connection.execute(query, parameters).fetchall() if self._has_tables(connection) else []

        revision = self.revision()
        if revision is None:
            return []
        try:
            return self._run(select)
        except _Damaged:
            self._set_aside(revision)
            return []

    def write(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """Runs `change` as one transaction, which is on the disk when this returns."""

        def transact(connection: sqlite3.Connection) -> T:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("BEGIN IMMEDIATE")
            if not self._has_tables(connection):
                for statement in self._schema:
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {self._version}")
            result = change(connection)
            connection.execute("COMMIT")
            # The system's own stamp is coarse enough for two writes to share one, which `revision` would miss.
            with suppress(OSError):
                os.utime(self.path, ns=(time.time_ns(),) * 2)
            return result

        while True:
            self._create()
            revision = self.revision()
            try:
                return self._run(transact)
            except _Damaged:
                if not self._set_aside(revision):
                    raise KouyiError(f"Nothing was saved: move the damaged {self.path} out of the way.") from None

    def erase(self, statement: str, parameters: Sequence[object] = ()) -> int:
        """Runs a statement that removes text, leaves no trace of that in the file, and counts the rows."""
        if self.revision() is None:
            return 0
        count = self.write(lambda connection: connection.execute(statement, parameters).rowcount)
        if count:
            # The rows are zeroed already. This also drops copies left behind when pages were split, if there is room.
            with suppress(KouyiError, _Damaged):
                self._run(_vacuum)
        return count

    def damaged_copies(self) -> list[Path]:
        return sorted(self.path.parent.glob(f"{self.path.name}.damaged-*"))

    def _create(self) -> None:
        # Only if it is missing: closing any handle on the file would release other threads' locks on it.
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                self.path.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise KouyiError(f"Cannot save in {self.path.parent}: {error.strerror}.") from error

    def _run(self, action: Callable[[sqlite3.Connection], T]) -> T:
        # This mode never creates the file, and reads one that is write-protected. `as_uri` would not do: it makes
        # the server of a Windows share into a host, which SQLite refuses.
        address = f"file:{quote(bytes(self.path), safe='')}?mode=rw"
        try:
            with closing(sqlite3.connect(address, LOCK_WAIT_SECONDS, isolation_level=None, uri=True)) as connection:
                connection.text_factory = bytes.decode
                return action(connection)
        except UnicodeDecodeError as error:
            raise _Damaged from error
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise _Damaged from error
            remedy = " Free some disk space and try again; nothing was lost." if code in _FULL_OR_FAILING else ""
            raise KouyiError(f"Cannot use {self.path}: {error}.{remedy}") from error

    def _has_tables(self, connection: sqlite3.Connection) -> bool:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > self._version:
            raise KouyiError(
                f"{self.path} was written by a newer Kouyi (format {version}, where this one reads {self._version}). "
                "It has not been changed. Update Kouyi to use it."
            )
        tables = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}
        if tables and not tables.issuperset(self._schema):
            raise _Damaged
        return bool(tables)

    def _set_aside(self, revision: tuple[int, ...] | None) -> bool:
        """Renames the damaged file, unless another process just has. False if it is still in the way."""
        from filelock import FileLock  # slow to import, and rarely needed

        log = logging.getLogger(__name__)
        aside = self.path.with_name(f"{self.path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}")
        try:
            with FileLock(self.path.with_suffix(".lock"), timeout=LOCK_WAIT_SECONDS):
                if self.revision() == revision:
                    self.path.rename(aside)
                    log.warning("%s was damaged. It is kept as %s, and a new one is started.", self.path, aside.name)
        except OSError as error:
            log.warning("%s is damaged and is not used. It could not be set aside: %s.", self.path, error.strerror)
            return False
        return True


def _vacuum(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA temp_store = MEMORY")  # or the text would pass through the system's temporary folder
    connection.execute("VACUUM")

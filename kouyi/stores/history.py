"""What was said, and its English. No audio is kept."""

import json
import os
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from kouyi import paths
from kouyi.stores.database import Database
from smt.text.normalise import normalise

VERSION = 1
_SCHEMA = (
    "CREATE TABLE sessions (id TEXT PRIMARY KEY, started REAL NOT NULL, source TEXT NOT NULL)",
    "CREATE TABLE utterances (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    " session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE, time REAL NOT NULL, start REAL NOT NULL,"
    " end REAL NOT NULL, chinese TEXT NOT NULL, english TEXT NOT NULL, doubts TEXT NOT NULL, searchable TEXT NOT NULL)",
    "CREATE INDEX utterances_by_session ON utterances (session)",
    "CREATE TRIGGER drop_empty_session AFTER DELETE ON utterances"
    " WHEN NOT EXISTS (SELECT 1 FROM utterances WHERE session = old.session)"
    " BEGIN DELETE FROM sessions WHERE id = old.session; END",
)


@dataclass(frozen=True)
class Session:
    """One conversation. Making one costs nothing: it is stored with its first utterance."""

    source: str = ""  # such as the microphone's name
    started: float = field(default_factory=time.time)
    id: str = field(default_factory=lambda: os.urandom(8).hex())


@dataclass(frozen=True)
class Entry:
    id: int
    session: str
    time: float  # when it was saved, in seconds since 1970
    start: float  # seconds into the session
    end: float
    chinese: str  # empty where English was spoken
    english: str
    doubts: tuple[str, ...]


class History:
    """Safe to share between threads. A failure to save raises KouyiError."""

    def __init__(self, folder: Path | None = None) -> None:
        self._database = Database((folder or paths.home()) / "history.sqlite", VERSION, _SCHEMA)

    def add(
        self,
        session: Session,
        chinese: str,
        english: str,
        *,
        start: float | None = None,
        end: float | None = None,
        doubts: Sequence[str] = (),
    ) -> int:
        """Saves an utterance and returns its id. A typed line needs no `start` or `end`."""
        now = time.time()
        start = max(0.0, now - session.started) if start is None else start
        row = (session.id, now, start, start if end is None else end, *_text_columns(chinese, english, doubts))

        def insert(connection: sqlite3.Connection) -> int:
            connection.execute(
                "INSERT OR IGNORE INTO sessions VALUES (?, ?, ?)", (session.id, session.started, session.source)
            )
            return (
                connection.execute("INSERT INTO utterances VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0
            )

        return self._database.write(insert)

    def update(self, entry: int, chinese: str, english: str, doubts: Sequence[str] = ()) -> None:
        """Replaces the text of a line that the user has fixed."""
        self._database.erase(
            "UPDATE utterances SET chinese = ?, english = ?, doubts = ?, searchable = ? WHERE id = ?",
            (*_text_columns(chinese, english, doubts), entry),
        )

    def sessions(self) -> list[tuple[Session, int]]:
        """Each session with its number of utterances, the newest first."""
        rows = self._database.read(
            "SELECT source, started, id, (SELECT count(*) FROM utterances WHERE session = sessions.id)"
            " FROM sessions ORDER BY started DESC"
        )
        return [(Session(*session), count) for *session, count in rows]

    def entries(self, *, session: str | None = None, search: str = "", limit: int | None = None) -> list[Entry]:
        """The last `limit` utterances that match, the oldest first. `search` ignores letter case and script."""
        rows = self._database.read(
            "SELECT id, session, time, start, end, chinese, english, doubts FROM utterances"
            " WHERE session = coalesce(?, session) AND instr(searchable, ?) ORDER BY id DESC LIMIT ?",
            (session, _searchable(search), -1 if limit is None else limit),
        )
        return [replace(Entry(*row), doubts=tuple(json.loads(row[-1]))) for row in reversed(rows)]

    def delete(self, *entries: int) -> int:
        """Like the two below, returns how many rows there were to delete."""
        return self._database.erase(
            "DELETE FROM utterances WHERE id IN (SELECT value FROM json_each(?))", (json.dumps(entries),)
        )

    def delete_session(self, session: str) -> int:
        return self._database.erase("DELETE FROM utterances WHERE session = ?", (session,))

    def clear(self) -> int:
        return self._database.erase("DELETE FROM utterances")

    def damaged_copies(self) -> list[Path]:
        """Files that were set aside. They may still hold text, and only the user deletes them."""
        return self._database.damaged_copies()


def _text_columns(chinese: str, english: str, doubts: Sequence[str]) -> tuple[str, ...]:
    searchable = f"{_searchable(chinese)}\n{_searchable(english)}"
    return chinese, english, json.dumps(list(doubts), ensure_ascii=False), searchable


def _searchable(text: str) -> str:
    return normalise(text).text.casefold()

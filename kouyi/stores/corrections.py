"""Sentences that the user has corrected, and the phrases learned from each."""

import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from kouyi import paths
from kouyi.stores.database import Database
from kouyi.stores.glossary import Term
from smt.personal.keys import sentence_key, term_key

VERSION = 1
MAX_CHINESE = 1000
MAX_ENGLISH = 5000
_SCHEMA = (
    "CREATE TABLE sentences (key TEXT NOT NULL UNIQUE, chinese TEXT NOT NULL, english TEXT NOT NULL,"
    " time REAL NOT NULL)",
    "CREATE TABLE phrases (sentence TEXT NOT NULL REFERENCES sentences (key) ON DELETE CASCADE, key TEXT NOT NULL,"
    " chinese TEXT NOT NULL, english TEXT NOT NULL)",
    "CREATE INDEX phrases_by_sentence ON phrases (sentence)",
)


@dataclass(frozen=True)
class Correction:
    chinese: str
    english: str
    time: float  # seconds since 1970
    phrases: tuple[Term, ...]  # what other sentences have learned from it


class Corrections:
    """Safe to share between threads. `Translator.correct` is what adds to it."""

    def __init__(self, folder: Path | None = None) -> None:
        self._database = Database((folder or paths.home()) / "corrections.sqlite", VERSION, _SCHEMA)
        self.revision = self._database.revision

    def add(self, chinese: str, english: str, phrases: Sequence[Term]) -> Correction:
        """Replaces any earlier correction of the sentence, with all that was learned from that."""
        key, now = sentence_key(chinese), time.time()
        rows = [(key, term_key(phrase.chinese), phrase.chinese, phrase.english) for phrase in phrases]

        def insert(connection: sqlite3.Connection) -> None:
            connection.execute("DELETE FROM sentences WHERE key = ?", (key,))
            connection.execute("INSERT INTO sentences VALUES (?, ?, ?, ?)", (key, chinese, english, now))
            connection.executemany("INSERT INTO phrases VALUES (?, ?, ?, ?)", rows)

        self._database.write(insert)
        return Correction(chinese, english, now, tuple(phrases))

    def remove(self, chinese: str) -> bool:
        """Undoes a correction and what was learned from it. False if there was none."""
        return self._database.erase("DELETE FROM sentences WHERE key = ?", (sentence_key(chinese),)) > 0

    def remove_phrase(self, chinese: str) -> bool:
        """Forgets a learned phrase, and keeps the sentences that taught it. False if there was none."""
        return self._database.erase("DELETE FROM phrases WHERE key = ?", (term_key(chinese),)) > 0

    def all(self) -> list[Correction]:
        """The oldest first."""
        rows = self._database.read(
            "SELECT s.chinese, s.english, s.time, p.chinese, p.english"
            " FROM sentences s LEFT JOIN phrases p ON p.sentence = s.key ORDER BY s.rowid, p.rowid"
        )
        return [
            Correction(chinese, english, made, tuple(Term(*row[3:]) for row in group if row[3] is not None))
            for (chinese, english, made), group in groupby(rows, key=lambda row: row[:3])
        ]

    def sentences_by_key(self) -> dict[str, str]:
        return dict(self._database.read("SELECT key, english FROM sentences"))

    def phrases_by_key(self, *, without: str = "") -> dict[str, str]:
        """The latest English of each phrase, leaving out what the sentence `without` taught."""
        query = "SELECT key, english FROM phrases WHERE sentence != ? ORDER BY rowid"
        return dict(self._database.read(query, (sentence_key(without),)))

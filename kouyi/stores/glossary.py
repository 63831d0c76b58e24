"""The user's own terms."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from kouyi import paths
from kouyi.stores.database import Database
from kouyi.stores.pairs import checked_pair
from smt.personal.keys import term_key

VERSION = 1
MAX_CHINESE = 100
MAX_ENGLISH = 500
_SCHEMA = ("CREATE TABLE terms (key TEXT NOT NULL UNIQUE, chinese TEXT NOT NULL, english TEXT NOT NULL)",)


@dataclass(frozen=True, slots=True)
class Term:
    chinese: str
    english: str

    @classmethod
    def checked(cls, chinese: str, english: str) -> "Term":
        return cls(*checked_pair(chinese, english, MAX_CHINESE, MAX_ENGLISH))


class Glossary:
    """Safe to share between threads. A term is the same term in either script."""

    def __init__(self, folder: Path | None = None) -> None:
        self._database = Database((folder or paths.home()) / "glossary.sqlite", VERSION, _SCHEMA)
        self.revision = self._database.revision

    def add(self, chinese: str, english: str) -> None:
        """Adds a term, or replaces its English."""
        self.add_all([Term(chinese, english)])

    def add_all(self, terms: Iterable[Term]) -> None:
        """Adds all of them or none."""
        checked = (Term.checked(term.chinese, term.english) for term in terms)
        rows = [(term_key(term.chinese), term.chinese, term.english) for term in checked]
        self._database.write(lambda connection: connection.executemany("REPLACE INTO terms VALUES (?, ?, ?)", rows))

    def remove(self, *chinese: str) -> int:
        """Returns how many of them there were to remove."""
        keys = json.dumps([term_key(term) for term in chinese])
        return self._database.erase("DELETE FROM terms WHERE key IN (SELECT value FROM json_each(?))", (keys,))

    def terms(self) -> list[Term]:
        """The oldest first."""
        return [Term(*row) for row in self._database.read("SELECT chinese, english FROM terms ORDER BY rowid")]

    def by_key(self) -> dict[str, str]:
        return dict(self._database.read("SELECT key, english FROM terms"))

"""What to check in a translated document, which has no place of its own to say so."""

from kouyi.documents.passages import Passage

_SHOWN = 10
_QUOTED_CHARACTERS = 40


class DoubtList:
    """Keeps the first few, and only counts the rest."""

    def __init__(self) -> None:
        self._first: list[str] = []
        self._others = 0

    def add(self, english: Passage) -> None:
        if not english.doubts:
            return
        text = " ".join(english.text.split())
        quoted = text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "…"
        if len(self._first) < _SHOWN:
            self._first.append(f"Check “{quoted}”: {' '.join(english.doubts)}")
        else:
            self._others += 1

    def notes(self) -> list[str]:
        more = f"More passages to check: {self._others:,}. `kouyi translate --json` gives every doubt."
        return [*self._first, more] if self._others else self._first

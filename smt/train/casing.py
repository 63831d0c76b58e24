"""Gives each English word its natural case, so that "The" is "the" while "May" and "may" stay apart."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

_BEFORE_CAPITAL = frozenset({".", "?", "!", '"', ":", "...", "'", "(", "-"})
_MIN_SHARE = 0.08  # of a word's uses, below which a form is taken for emphasis, a title or a slip


class Casing:
    def __init__(self, usual: dict[str, str], also: Iterable[str]) -> None:
        self._usual = usual  # by lower-case form
        self._also = frozenset(also)

    @classmethod
    def learn(cls, sentences: Iterable[Sequence[str]]) -> "Casing":
        """From the middle of sentences, in text whose writer uses capitals."""
        counts: Counter[str] = Counter()
        for words in sentences:
            if not words[0].islower():
                counts.update(word for before, word in pairwise(words) if before not in _BEFORE_CAPITAL)
        usual: dict[str, str] = {}
        also = []
        for form, count in counts.most_common():
            if usual.setdefault(form.lower(), form) != form and count >= _MIN_SHARE * counts[usual[form.lower()]]:
                also.append(form)
        return cls(usual, also)

    @classmethod
    def read(cls, path: Path) -> "Casing":
        return cls(*json.loads(path.read_bytes()))

    def write(self, path: Path) -> None:
        path.write_text(json.dumps([self._usual, sorted(self._also)]), "utf-8")

    def apply(self, words: Sequence[str]) -> list[str]:
        return [
            word if word in self._also and before not in _BEFORE_CAPITAL else self._usual_form(word, before)
            for before, word in zip([".", *words], words, strict=False)
        ]

    def _usual_form(self, word: str, before: str) -> str:
        lower = word.lower()
        return self._usual.get(lower, lower if before in _BEFORE_CAPITAL and word.istitle() else word)

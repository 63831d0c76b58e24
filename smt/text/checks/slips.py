"""Slips of English that come of joining rules, and that the language models do not always mind."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from smt.text.address import has_address
from smt.text.marks import ENGLISH_MARKS

_STOPS = frozenset(",;:.?!")
_ARTICLES = ("a", "an", "the", "your")
_RIGHTLY_DOUBLED = frozenset(("had", "that", "very", "really", "so", "no", "bye", "ha", "many"))


class SlipCheck:
    def __init__(self, words: Sequence[str]) -> None:
        self._opens_with_a_word = bool(words) and words[0] not in ENGLISH_MARKS
        self._has_address = has_address(words)
        self._repeats = any(word == following for word, following in pairwise(words))

    def count(self, english: Sequence[str]) -> int:
        return self._stray_marks(english) + self._doubled_words(english) + self._articles_in_address(english)

    def _stray_marks(self, english: Sequence[str]) -> int:
        """Reordering can bring a clause's comma to the front, or next to another stop."""
        at_front = bool(english) and english[0] in _STOPS and self._opens_with_a_word
        return at_front + sum(word == "," and following in _STOPS for word, following in pairwise(english))

    def _doubled_words(self, english: Sequence[str]) -> int:
        doubled = (word for word, following in pairwise(english) if word == following and word.isalpha())
        return 0 if self._repeats else sum(word not in _RIGHTLY_DOUBLED for word in doubled)

    def _articles_in_address(self, english: Sequence[str]) -> int:
        """As in "Hello, the doctor"."""
        if not self._has_address:
            return 0
        clauses = (list(words) for _, words in groupby(english, _STOPS.__contains__))
        return sum(len(words) == 2 and words[0].lower() in _ARTICLES for words in clauses)

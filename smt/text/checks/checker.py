"""All the checks, behind one call."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from smt.text.address import has_address
from smt.text.checks.negation import NegationCheck
from smt.text.checks.numbers import NumberCheck
from smt.text.checks.omissions import OmissionCheck
from smt.text.checks.reflexives import ReflexiveCheck
from smt.text.marks import ENGLISH_MARKS
from smt.text.tokens import Sentence

_STOPS = frozenset(",;:.?!")
_COST_OF_A_STRAY_MARK = 5.0  # reordering can bring a clause's comma to the front, or next to another stop
_COST_OF_AN_ARTICLE_IN_ADDRESS = 5.0  # "Hello, the doctor"
_COST_OF_A_WRONG_PERSON = 8.0


class Checker:
    """Analyses a sentence once, to check many translations of it."""

    def __init__(self, sentence: Sentence) -> None:
        self._fillings = [token.filling.english for token in sentence.tokens if token.filling]
        self._offered = [offer.filling.english for offer in sentence.offers]
        self._numbers = NumberCheck(sentence)
        self._negation = NegationCheck(sentence.tokens)
        self._omissions = OmissionCheck(sentence.tokens)
        self._reflexives = ReflexiveCheck(sentence.words)
        self._has_address = has_address(sentence.words)
        self._opens_with_a_word = bool(sentence.tokens) and sentence.tokens[0].word not in ENGLISH_MARKS

    def doubts(self, english: Sequence[str], links: Sequence[tuple[int, int]]) -> list[str]:
        """Empty if the translation passes.

        A slot's filling is one item of `english`. `links` pair a token's index with an item's, and may be incomplete.
        """
        words, missing = self._blank_fillings(english)
        lost = [f"The English has lost “{filling}”." for filling in missing]
        changed = self._numbers.doubts(words) + self._negation.doubts(words, links)
        return list(dict.fromkeys(lost + changed + self._omissions.doubts(words, links)))

    def _blank_fillings(self, english: Sequence[str]) -> tuple[list[str], list[str]]:
        """`english` in lower case without its fillings, which are right by rule; and the fillings that it lacks."""
        missing, offered = list(self._fillings), list(self._offered)
        words = []
        for word in english:
            pool = missing if word in missing else offered if word in offered else None
            if pool is not None:
                pool.remove(word)
            words.append(word.lower() if pool is None else "")
        return words, missing

    def reservation(self, english: Sequence[str]) -> float:
        """What to take from the score of a translation that passes, but might be plainer."""
        stray_marks = sum(word == "," and following in _STOPS for word, following in pairwise(english))
        stray_marks += bool(english) and english[0] in _STOPS and self._opens_with_a_word
        cost = self._negation.indirectness(english) + _COST_OF_A_STRAY_MARK * stray_marks
        cost += _COST_OF_A_WRONG_PERSON * self._reflexives.mismatches(english)
        return cost + _COST_OF_AN_ARTICLE_IN_ADDRESS * (self._has_address and _has_lone_noun_with_article(english))


def _has_lone_noun_with_article(english: Sequence[str]) -> bool:
    clauses = (list(words) for _, words in groupby(english, _STOPS.__contains__))
    return any(len(words) == 2 and words[0].lower() in ("a", "an", "the", "your") for words in clauses)

"""All the checks, behind one call."""

from collections.abc import Sequence

from smt.text.checks.negation import NegationCheck
from smt.text.checks.numbers import NumberCheck
from smt.text.checks.omissions import OmissionCheck
from smt.text.checks.reflexives import ReflexiveCheck
from smt.text.checks.slips import SlipCheck
from smt.text.tokens import Sentence

_COST_OF_A_SLIP = 5.0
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
        self._slips = SlipCheck(sentence.words)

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
        return (
            self._negation.indirectness(english)
            + _COST_OF_A_SLIP * self._slips.count(english)
            + _COST_OF_A_WRONG_PERSON * self._reflexives.mismatches(english)
        )

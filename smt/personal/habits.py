"""Among translations that are nearly as good, prefers the wording of the user's own corrections.

This is a cache language model (Kuhn and De Mori 1990), used to rescore the best few translations.
"""

from collections.abc import Iterable, Sequence

from smt.personal import word_classes as classes
from smt.result import Translation
from smt.text.checks.english import is_plain
from smt.text.english import is_word, split_words

LEAST_CORRECTIONS = 20  # fewer show no habit, and are not worth the longer search
CANDIDATES = 20
_BONUS = 0.45  # for each familiar word pair or triple, in units of the language model's weight


class Habits:
    def __init__(self, corrected: Iterable[str], language_model_weight: float) -> None:
        self._familiar = {ngram for english in corrected for ngram in _ngrams(_words(english))}
        self._bonus = _BONUS * language_model_weight

    def reorder(self, translations: Sequence[Translation]) -> list[Translation]:
        """Brings the preferred one to the front. It must agree with the best in person, tense, negation and number."""
        best = translations[0]
        if not all(tree.totals for tree in best.derivations):  # a corrected sentence, which has no rival
            return list(translations)
        best_words, best_score = _words(best.english), _score(best)

        def merit(translation: Translation) -> float:
            words = _words(translation.english)
            if len(translation.doubts) > len(best.doubts) or not _same_grammar(words, best_words):
                return float("-inf")
            return min(_score(translation), best_score) + self._bonus * len(_ngrams(words) & self._familiar)

        preferred = max(translations[:CANDIDATES], key=merit)
        return [preferred, *(translation for translation in translations if translation is not preferred)]


def _score(translation: Translation) -> float:
    return sum(tree.score for tree in translation.derivations)


def _words(english: str) -> list[str]:
    return [word for word in split_words(english.lower()) if is_word(word)]


def _ngrams(words: list[str]) -> set[tuple[str, ...]]:
    padded = ["<s>", *words, "</s>"]
    return {tuple(padded[start : start + size]) for size in (2, 3) for start in range(len(padded) - size + 1)}


def _same_grammar(one: list[str], other: list[str]) -> bool:
    # Stems on both sides of the difference are one word in two forms: book and books, go and went.
    only_one, only_other = ({classes.stem(word) for word in set(a) - set(b)} for a, b in ((one, other), (other, one)))
    return _grammar(one) == _grammar(other) and only_one.isdisjoint(only_other)


def _grammar(words: list[str]) -> tuple[set[str], int, tuple[bool, bool]]:
    return (
        {word for word in words if word in classes.PERSONS or word in classes.NUMBERS or word[0].isdigit()},
        sum(map(is_plain, words)),
        classes.tense(words),
    )

"""Finds the user's terms that Whisper may have written with the wrong characters.

Only those go into its prompt, for a second try. A list of all terms would slow every utterance, and Whisper copies
a list's commas into ordinary sentences.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from pypinyin import lazy_pinyin

_MOST = 3
_ACCENT = re.compile(r"(?<=^[zcs])h|(?<=n)g$")  # differences that many speakers do not make


def misheard_terms(text: str, terms: Sequence[str]) -> list[str]:
    """Terms that the text does not hold, though a part of it sounds like them. The longest come first."""
    said = _syllables(text)

    @cache
    def stretches(length: int) -> set[tuple[str, ...]]:
        return {key for start in range(len(said) - length + 1) for key in _keys(said[start : start + length])}

    absent = (term for term in terms if len(term) > 1 and term not in text)
    found = [term for term in absent if not stretches(len(term)).isdisjoint(_keys(_syllables(term)))]
    return sorted(found, key=len, reverse=True)[:_MOST]


def _keys(syllables: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """Two stretches sound alike if they share a key. From three syllables up, one may differ."""
    yield syllables
    if len(syllables) > 2:
        for place in range(len(syllables)):
            yield (*syllables[:place], "", *syllables[place + 1 :])


@lru_cache(maxsize=8192)
def _syllables(text: str) -> tuple[str, ...]:
    syllables = lazy_pinyin(text, errors=list)  # type: ignore[arg-type]  # one for each character, Chinese or not
    return tuple(_ACCENT.sub("", syllable) for syllable in syllables)

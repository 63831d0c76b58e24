"""A translation's word links, as stretches of the user's Chinese and of the finished English."""

import re
from dataclasses import dataclass

from smt.result import Translation

_SEARCH_AHEAD = 40  # characters: finishing may drop a word, whose next use must not be taken for it


@dataclass(frozen=True, slots=True)
class Link:
    chinese: tuple[int, int]
    english: tuple[int, int]


def character_links(translation: Translation, english: str) -> list[Link]:
    """`english` is the translation's own text, perhaps respaced. A word that finishing rewrote has no link."""
    links = []
    position = 0
    for derivation in translation.derivations:
        places = {}
        for index, word in enumerate(derivation.english_words):
            edge = r"(?<![^\W\d])" if word[:1].isalpha() and word != "n't" else ""
            pattern = re.compile(edge + re.escape(word), re.IGNORECASE)
            if found := pattern.search(english, position, position + len(word) + _SEARCH_AHEAD):
                places[index], position = found.span(), found.end()
        for source, target in derivation.links:
            span = derivation.chinese_words[source].span
            if target in places and span[0] < span[1]:
                links.append(Link(span, places[target]))
    return links

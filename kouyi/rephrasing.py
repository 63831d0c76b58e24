"""Other ways to say a translated text, or one phrase of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from smt.result import Derivation, Node, Translation
from smt.text.english import is_word, join_words

if TYPE_CHECKING:  # the window imports this before it loads the decoder
    from kouyi.translator import Translator

_SEARCHED = 30


@dataclass(frozen=True)
class Rephrasing:
    wording: str  # the new English of the part that was asked about
    english: str  # the whole text with it, ready for `Translator.correct`


def rephrase_text(translator: "Translator", translation: Translation, count: int) -> list[Rephrasing]:
    others = (other.english for other in translator.alternatives(translation.chinese, count + 1))
    return [Rephrasing(english, english) for english in others if english != translation.english][:count]


def rephrase_part(
    translator: "Translator", translation: Translation, sentence: int, node: Node, count: int
) -> list[Rephrasing]:
    """Changes only the English of `node`, which belongs to `translation.derivations[sentence]`."""
    derivation = translation.derivations[sentence]
    first, last = node.english_range
    words = derivation.english_words
    if not (part := _find_part(translation, sentence)):
        return []
    before, after = translation.english[: part.start()], translation.english[part.end() :]
    found: dict[str, Rephrasing] = {}
    for other in _wordings(translator, translation.chinese, derivation, node):
        changed = join_words([*words[:first], *other, *words[last:]], capital=part[0][:1].isupper())
        english = before + changed + after
        if any(map(is_word, other)) and english.casefold() != translation.english.casefold():
            found.setdefault(english.casefold(), Rephrasing(join_words(other), english))
        if len(found) == count:
            break
    return list(found.values())


def _find_part(translation: Translation, sentence: int) -> re.Match[str] | None:
    """Joining the parts into a line may change their capitals, and the spaces around their marks."""
    end, part = 0, None
    for derivation in translation.derivations[: sentence + 1]:
        pattern = r"\s*".join(map(re.escape, "".join(derivation.english.split())))
        if part := re.compile(pattern, re.IGNORECASE).search(translation.english, end):
            end = part.end()
    return part


def _wordings(translator: "Translator", chinese: str, derivation: Derivation, node: Node) -> Iterator[Sequence[str]]:
    """First those that the decoder weighed in this very sentence, then those of the phrase by itself."""
    offset = derivation.span[0]
    span = (node.span[0] - offset, node.span[1] - offset)
    for other in translator.alternatives(chinese[slice(*derivation.span)], _SEARCHED):
        for tree in other.derivations:
            if same := next((each for each in tree.walk() if each.span == span and _size(each) == _size(node)), None):
                yield tree.english_words[slice(*same.english_range)]
    current = derivation.english_words[slice(*node.english_range)]
    for other in translator.alternatives(chinese[slice(*node.span)], _SEARCHED):
        alone = [word for tree in other.derivations for word in tree.english_words]
        yield [*_without_end_marks(alone), *current[len(_without_end_marks(current)) :]]


def _size(node: Node) -> int:
    """Tells apart nodes whose spans differ only by a mark that the decoder supplied."""
    return node.words[1] - node.words[0]


def _without_end_marks(words: Sequence[str]) -> Sequence[str]:
    return words[: max((index + 1 for index, word in enumerate(words) if is_word(word)), default=0)]

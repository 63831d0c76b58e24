"""Lines a user's English up with the Chinese, by way of the decoder's own word links."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from smt.personal import word_classes as classes
from smt.result import Translation
from smt.text.english import split_words

Translate = Callable[[str, int], Sequence[Translation]]  # a text, and how many translations of it

_ALTERNATIVES = 30
_SENSES = 12
_RARE = 6000  # a word's rank


@dataclass(eq=False)
class Source:
    """A Chinese word."""

    index: int
    text: str  # as the decoder saw it, so a number or name is its slot
    span: tuple[int, int]
    is_content: bool
    translate_alone: Callable[[], Sequence[Translation]] = field(repr=False)
    places: list[int] = field(default_factory=list)  # of the words that it became, in `Comparison.before`
    could_be: set[str] = field(default_factory=set)  # stems that it has in the sentence's other translations

    @cached_property
    def senses(self) -> set[str]:
        """Its English words when it stands alone."""
        words = (word.lower() for translation in self.translate_alone() for word in split_words(translation.english))
        return set(filter(classes.is_content, words))

    @property
    def is_verb(self) -> bool:
        forms = set(map(classes.singular, self.senses))
        inflected = {word for word in forms if classes.is_past(word) or classes.is_participle(word)}
        return not set(map(classes.stem, inflected)).isdisjoint(map(classes.stem, forms - inflected))


@dataclass(eq=False)
class Target:
    """A word of the user's English."""

    index: int
    text: str
    span: tuple[int, int]
    is_rare: bool
    is_name: bool = False
    place: int | None = None  # where the decoder wrote it too, perhaps in another form
    kept: bool = False  # it has a place, and has not been made a name
    sources: list[Source] = field(default_factory=list)

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def is_content(self) -> bool:
        return self.is_name or classes.is_content(self.word)


class Comparison:
    def __init__(self, chinese: str, english: str, translate: Translate, vocabulary: Mapping[str, int]) -> None:
        """`vocabulary` ranks English words, in their usual case, from the commonest."""
        translations = translate(chinese, _ALTERNATIVES)
        words = [word for tree in translations[0].derivations for word in tree.chinese_words]
        texts = ["", *(word.text for word in words), ""]
        self.sources: list[Source] = []
        for index, word in enumerate(words):
            is_content = classes.is_content_chinese(word.text, texts[index], texts[index + 2])
            alone = partial(translate, chinese[slice(*word.span)], _SENSES)
            self.sources.append(Source(index, word.text, word.span, is_content, alone))
        self.before: list[str] = []  # the decoder's English
        by_span = {source.span: source for source in self.sources}
        for written, spans in _linked_words(translations[0]):
            for span in spans:
                by_span[span].places.append(len(self.before))
            self.before.append(written)
        for translation in translations:
            for written, spans in _linked_words(translation):
                for span in spans:
                    by_span[span].could_be.add(classes.stem(written.lower()))
        self.targets = _targets(english, vocabulary)
        self._match_kept_words()
        self._match_other_senses()

    def is_lost(self, source: Source) -> bool:
        """Whether a content word's English, or part of it, is gone, with nothing known in its place."""
        if not source.is_content:
            return False
        said = {classes.stem(word) for word in self.said(source) if classes.is_content(word)}
        if not said and any(word in classes.DATES for word in self.said(source)):
            return False  # another day or month took its place, whatever else is new in the sentence
        linked = [target for target in self.targets if source in target.sources]
        return all(t.kept for t in linked) and not (linked and said <= {classes.stem(t.word) for t in linked})

    def said(self, source: Source) -> list[str]:
        return [self.before[place].lower() for place in source.places]

    def word_before(self, target: Target) -> str:
        word = self.targets[target.index - 1].word if target.index else ""
        return "not" if word.endswith("n't") else word

    def _match_kept_words(self) -> None:
        unused = {place: classes.stem(word.lower()) for place, word in enumerate(self.before)}
        for target in self.targets:
            wanted = classes.stem(target.word)
            if (place := next((place for place, stem in unused.items() if stem == wanted), None)) is not None:
                del unused[place]
                # "Uncle" for "uncle" is a change, though not at the start of a sentence.
                recased = target.is_name and self.before[place].islower()
                target.place, target.kept = place, not recased
                target.sources = [source for source in self.sources if place in source.places]

    def _match_other_senses(self) -> None:
        lost = [source for source in self.sources if self.is_lost(source)]
        for target in self.targets:
            if not (target.kept or target.sources) and target.is_content:
                stem = classes.stem(target.word)
                found = (s for s in lost if stem in s.could_be or stem in map(classes.stem, s.senses))
                target.sources = [source] if (source := next(found, None)) else []


def _linked_words(translation: Translation) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    """Each English word, with the spans of the Chinese words that it translates."""
    for tree in translation.derivations:
        for position, item in enumerate(tree.english_words):
            spans = [tree.chinese_words[source].span for source, target in tree.links if target == position]
            for word in split_words(item):
                yield word, spans


def _targets(english: str, vocabulary: Mapping[str, int]) -> list[Target]:
    targets: list[Target] = []
    position, plain = 0, english.replace("’", "'")
    for index, word in enumerate(split_words(english)):
        found = plain.find(word, position)
        if found >= 0:  # not so for a curly quotation mark, which was made plain
            position = found + len(word)
        is_rare = min(vocabulary.get(form, _RARE) for form in (word, word.lower(), word.title())) >= _RARE
        targets.append(Target(index, word, (found if found >= 0 else position, position), is_rare))
    shouted = english.isupper() and len(targets) > 2
    for target in reversed(targets):
        if classes.is_content(target.word) and not (target.text.islower() or shouted):
            opens = target.index == 0 or targets[target.index - 1].text in '.?!":'
            name_follows = any(following.is_name for following in targets[target.index + 1 : target.index + 2])
            target.is_name = not opens or name_follows or not target.text.istitle() or target.word not in vocabulary
    for target in targets[1:]:  # Auntie May, Fifth Avenue
        if target.text.istitle() and len(target.text) > 1 and target.word not in classes.DATES:
            around = targets[target.index - 1 : target.index + 2]
            target.is_name |= around[0].text not in '.?!":' and any(other.is_name for other in around)
    return targets

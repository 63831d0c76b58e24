"""A parsed sentence, and the projection of labelled phrases from its words' heads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from smt.syntax.labels import PHRASE_OF_TAG

ROOT = -1

# A word's dependents join it in layers, from the inside out: [[[在 [[我 [吃 饭]] 前]] 的] 吧].
_CORE, _SUBJECT, _LOCALISER, _PREPOSITION, _DE, _PARTICLE, _SENTENCE = range(7)
# Function words are dependents in the parse, but head a phrase of their own, as in the Penn Chinese Treebank.
_MARKERS_BEFORE = {"P": (_PREPOSITION, "PP"), "CS": (_PREPOSITION, "CP")}
_MARKERS_AFTER = {
    "LC": (_LOCALISER, "LCP"),
    "DEG": (_DE, "DNP"),
    "DEC": (_DE, "CP"),
    "DEV": (_DE, "DVP"),
    "SP": (_PARTICLE, "CP"),
}
_PHRASE_OF_HEAD = PHRASE_OF_TAG | {tag: label for tag, (_, label) in (_MARKERS_BEFORE | _MARKERS_AFTER).items()}
_CLAUSE_MARKS = frozenset(",;:。?!…—")


class Phrase(NamedTuple):
    """Covers words[start:end]. A single word has no children, and its tag as its label unless it is a whole phrase."""

    label: str
    start: int
    end: int
    head: int
    children: tuple["Phrase", ...] = ()


@dataclass(frozen=True)
class Tree:
    words: Sequence[str]
    tags: Sequence[str]
    heads: Sequence[int]  # projective, with one ROOT

    @cached_property
    def phrases(self) -> list[Phrase]:
        """Every node, each before its children. No two have the same span."""
        phrases = [_Projection(self).phrase(self.heads.index(ROOT))]
        for phrase in phrases:
            phrases += phrase.children
        return phrases

    @cached_property
    def labels(self) -> dict[tuple[int, int], str]:
        """Each constituent's label, by its (start, end)."""
        return {(phrase.start, phrase.end): phrase.label for phrase in self.phrases}

    def __str__(self) -> str:
        def bracket(phrase: Phrase) -> str:
            return f"({phrase.label} {' '.join(map(bracket, phrase.children)) or self.words[phrase.start]})"

        return bracket(self.phrases[0])


class _Dependent(NamedTuple):
    layer: int
    phrase: Phrase
    marks: str | None  # the label of the phrase that it makes, if it is a marker


class _Projection:
    def __init__(self, tree: Tree) -> None:
        self._words, self._tags = tree.words, tree.tags
        self._dependents: list[list[int]] = [[] for _ in tree.words]
        for word, head in enumerate(tree.heads):
            if head != ROOT:
                self._dependents[head].append(word)

    def phrase(self, word: int) -> Phrase:
        """The largest that `word` heads."""
        tag, own = self._tags[word], self._dependents[word]
        alone = Phrase(PHRASE_OF_TAG.get(tag, tag), word, word + 1, word)
        if not own:
            return alone
        verbal = alone.label == "VP"
        before = self._layered([each for each in reversed(own) if each < word], _MARKERS_BEFORE, verbal)
        after = self._layered([each for each in own if each > word], _MARKERS_AFTER, False)
        phrase, kind = alone, _PHRASE_OF_HEAD.get(tag, "FRAG")
        for layer, group in groupby(sorted(before + after, key=lambda each: each.layer), lambda each: each.layer):
            joining = list(group)
            if layer == _CORE:
                label, phrase = kind, alone._replace(label=tag)
            else:
                label = "IP" if verbal else kind
            label, head = next(((each.marks, each.phrase.head) for each in joining if each.marks), (label, phrase.head))
            children = sorted([phrase, *(each.phrase for each in joining)], key=lambda child: child.start)
            phrase = Phrase(label, children[0].start, children[-1].end, head, tuple(children))
        return phrase

    def _layered(self, outwards: list[int], markers: dict[str, tuple[int, str]], subjects: bool) -> list[_Dependent]:
        """The dependents on one side. None may join in an earlier layer than one that is nearer to the head."""
        layer, found = _CORE, []
        for word in outwards:
            phrase, tag = self.phrase(word), self._tags[word]
            own_layer, marks = markers.get(tag, (_CORE, None)) if not phrase.children else (_CORE, None)
            if self._words[word] in _CLAUSE_MARKS:
                own_layer = _SENTENCE
            elif subjects and phrase.label == "NP" and tag != "NT":
                own_layer = _SUBJECT
            layer = max(layer, own_layer)
            found.append(_Dependent(layer, phrase, marks if layer == own_layer else None))
        return found

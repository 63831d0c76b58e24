"""What the translator returns. Every span is a pair of character offsets into the text that the user gave."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Word:
    """A Chinese word as the decoder saw it. Punctuation that the decoder supplied has an empty span."""

    text: str
    span: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Annotation:
    """LABTG's view of a span: its syntactic label, head word and head tag."""

    label: str
    head: str
    tag: str


@dataclass(frozen=True, slots=True)
class WordTree:
    """WordTM's binary tree over the Chinese words. A leaf is one word, and has no score or label."""

    words: tuple[int, int]
    score: float | None = None
    label: str | None = None
    children: tuple["WordTree", ...] = ()


@dataclass(frozen=True, kw_only=True)
class Node:
    """One use of a rule. `features` is this use's own share: the whole tree's shares add up to the totals."""

    span: tuple[int, int]
    rule: str  # such as "[1] 的 [2] → [2] of [1]"
    english: str
    features: Mapping[str, float]
    children: tuple["Node", ...]  # in Chinese order
    words: tuple[int, int]  # the range of `Derivation.chinese_words` below this node
    english_range: tuple[int, int]  # the range of `Derivation.english_words` below this node
    order: str | None = None  # "straight" or "inverted", where there are two children
    order_probability: float | None = None
    annotation: Annotation | None = None
    touched_up: bool = False  # the neural scorer changed a small word or an ending that the rule wrote

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True, kw_only=True)
class Derivation(Node):
    """The root of one sentence's tree. `score` is the sum of `totals` times the system's weights."""

    score: float
    totals: Mapping[str, float]
    chinese_words: tuple[Word, ...]
    english_words: tuple[str, ...]
    links: tuple[tuple[int, int], ...]  # (Chinese word, English word)
    word_tree: WordTree | None = None


Derivations = tuple[Derivation, ...]


class _OnDemand:
    """A field that may be given a function in place of its value. That is called when the field is first read."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Derivations:
        if instance is None:
            return ()  # the field's default
        value: Derivations | Callable[[], Derivations] = vars(instance)[self._name]
        if callable(value):
            value = vars(instance)[self._name] = value()
        return value

    def __set__(self, instance: object, value: Derivations | Callable[[], Derivations]) -> None:
        vars(instance)[self._name] = value


@dataclass(frozen=True, repr=False)
class Translation:
    chinese: str
    english: str
    doubts: tuple[str, ...] = ()  # what the user should check, in plain words
    derivations: _OnDemand = _OnDemand()  # the best tree of each sentence, which most callers never look at

    def __repr__(self) -> str:
        return f"Translation(chinese={self.chinese!r}, english={self.english!r}, doubts={self.doubts!r})"

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"derivations": self.derivations}

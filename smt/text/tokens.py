"""The pieces that a text is prepared into."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Slot(StrEnum):
    """A word that stands for any value of its kind, in the grammar and the language models alike.

    A rule learned with one number or name therefore works with any other.
    """

    NUMBER = "<number>"  # 48,000; 2.5 million; seven or eight
    ORDINAL = "<ordinal>"  # 21st
    AMOUNT = "<amount>"  # a number with its unit: 120 yuan; 30%; two and a half hours
    TIME = "<time>"  # 3:30
    DATE = "<date>"  # March 5, 2024
    YEAR = "<year>"  # 2024
    PERSON = "<person>"  # Mr. Wang
    PLACE = "<place>"  # places, streets and firms
    VERBATIM = "<verbatim>"  # links, codes, Latin words, emoji
    TERM = "<term>"  # the user's own terms, and words spelt in pinyin; never seen in training


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of normalised text whose English is known by rule."""

    start: int
    end: int
    slot: Slot
    english: str
    variants: tuple[str, ...] = ()  # other ways in which a human translation may write it
    certain: bool = True  # if not, its words stay, and this is only offered to the decoder
    doubt: str = ""  # what to tell the user whenever this English is used


@dataclass(frozen=True, slots=True)
class Token:
    """A word of the grammar, or a slot with its filling. Offsets are into the user's own text."""

    word: str
    start: int
    end: int
    filling: Span | None = None


@dataclass(frozen=True, slots=True)
class Offer:
    """An uncertain span over tokens[first:last], which competes with the grammar's rules."""

    first: int
    last: int
    filling: Span


@dataclass(frozen=True, slots=True)
class Sentence:
    """What the decoder translates in one search: a sentence, or a part of an over-long one."""

    tokens: tuple[Token, ...]
    offers: tuple[Offer, ...] = ()
    question: bool = False
    continues: bool = False  # it carries on from the one before, so it takes no capital
    english: str | None = None  # set where the user has corrected this very sentence
    recut: "Sentence | None" = None  # the same with its doubtful words cut in two, for the decoder to try as well

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]


def without_overlaps(spans: Iterable[Span]) -> list[Span]:
    """In text order, each span that overlaps none that was kept before it."""
    kept: list[Span] = []
    taken: set[int] = set()
    for span in spans:
        if taken.isdisjoint(positions := range(span.start, span.end)):
            taken.update(positions)
            kept.append(span)
    return sorted(kept, key=lambda span: span.start)

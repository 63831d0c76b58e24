"""All the English that the language models learn from, as word ids."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from smt.corpus import read_lines
from smt.pack.vocabulary import ASK, BEGIN, END, UNKNOWN, Vocabulary
from smt.text.english import split_words
from smt.text.tokens import Slot
from smt.train.casing import Casing
from smt.train.pairs import DICTIONARY, read_prepared
from smt.train.recipe import Source
from smt.train.workshop import progress

_MAX_WORDS = 200
_DIGIT_SLOTS = [
    (re.compile(r"\d{1,2}:\d\d.*|\d{1,2}[ap]m"), Slot.TIME),
    (re.compile(r"1[5-9]\d\d|20[0-3]\d"), Slot.YEAR),
    (re.compile(r"\d+(?:st|nd|rd|th)"), Slot.ORDINAL),
    (re.compile(r"[\d.,]+"), Slot.NUMBER),
    (re.compile(r".*"), Slot.VERBATIM),
]


def encode_english(
    folder: Path, prepared: Path, encoded: Path, parallel: Sequence[Source], english: Sequence[Source]
) -> None:
    """Writes sentences.tsv: a weight, then ids from the sentence's beginning to its end."""
    vocabulary, casing = Vocabulary.read(encoded / "english.txt"), Casing.read(encoded / "casing.json")
    held_back = {line.split("\t")[1] for line in (prepared / "held-back.tsv").read_text("utf-8").splitlines()}

    def sentences() -> Iterator[tuple[float, list[str]]]:
        for pair in read_prepared(prepared):
            if pair.origin != DICTIONARY:
                yield parallel[pair.origin].weight, pair.english
        for source in english:
            yield from ((source.weight, split_words(line)) for line in read_lines(source.path) if line not in held_back)

    with (folder / "sentences.tsv").open("w", encoding="ascii") as out:
        for weight, words in progress(sentences(), "sentences"):
            if 0 < len(words) <= _MAX_WORDS:
                ids = vocabulary.encode(_slot(word) if word[0].isdigit() else word for word in casing.apply(words))
                start = [BEGIN, ASK] if "?" in words[-2:] else [BEGIN]
                inner = (word if word > ASK else UNKNOWN for word in ids)
                out.write(f"{weight}\t{' '.join(map(str, (*start, *inner, END)))}\n")


def read_sentences(folder: Path) -> Iterator[tuple[float, list[int]]]:
    with (folder / "sentences.tsv").open(encoding="ascii") as lines:
        for weight, *ids in map(str.split, lines):
            yield float(weight), list(map(int, ids))


def _slot(word: str) -> str:
    return next(slot.value for pattern, slot in _DIGIT_SLOTS if pattern.fullmatch(word))

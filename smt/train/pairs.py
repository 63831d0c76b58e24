"""Prepares the training pairs as the decoder prepares its input, with numbers and names turned into slots."""

import itertools
import json
import multiprocessing
import re
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from smt.corpus import read_pairs
from smt.errors import InputError
from smt.text.english import split_words
from smt.text.normalise import HAN_RUN, has_chinese, normalise
from smt.text.prepare import Preparer
from smt.text.tokens import Span
from smt.train.recipe import Source
from smt.train.workshop import progress

MAX_WORDS = 60
_MAX_CHARACTERS = 1_000
_HELD_BACK_ONE_IN = 60
_BATCH, _BATCHES_AT_ONCE = 1_000, 32
_RARE = 3  # sightings below which a dictionary word is not worth a third gloss
_PAIRED_MARKS = '"()[]'
_TYPED_SLOT = re.compile(r"<(\w+)>")


class Pair(NamedTuple):
    origin: int  # its place in the recipe's `parallel`, or DICTIONARY
    chinese: list[str]
    english: list[str]
    links: list[tuple[int, int]]  # those known in advance, between slots and between quotes or brackets


DICTIONARY = -1


def prepare_pairs(folder: Path, text: Path, glosses: Path, parallel: Sequence[Source], terms: Sequence[Source]) -> None:
    """Writes pairs.jsonl, and held-back.tsv with the pairs that nothing may be trained on."""
    spawn = multiprocessing.get_context("spawn")
    kept = 0
    with (
        (folder / "pairs.jsonl").open("w", encoding="utf-8") as out,
        (folder / "held-back.tsv").open("w", encoding="utf-8") as held_back,
        ProcessPoolExecutor(min(4, multiprocessing.cpu_count()), spawn) as workers,
    ):

        def rows() -> Iterator[tuple[int, str, str]]:
            for origin, source in enumerate(parallel):
                for chinese, english in read_pairs(source.path):
                    if not (source.close and _is_held_back(chinese) and any(each.hold_back for each in parallel)):
                        yield origin, chinese, english
                    elif source.hold_back:
                        print(*(" ".join(side.split()) for side in (chinese, english)), sep="\t", file=held_back)
            yield from ((DICTIONARY, *entry) for entry in _entries(text, glosses, terms))

        remaining = iter(progress(rows(), "pairs"))
        batches = iter(lambda: list(itertools.islice(remaining, _BATCH)), [])
        while wave := list(itertools.islice(batches, _BATCHES_AT_ONCE)):
            for pair in itertools.chain.from_iterable(workers.map(partial(_prepare_batch, text), wave)):
                kept += pair.origin != DICTIONARY
                print(json.dumps(pair, ensure_ascii=False), file=out)
    if not kept:
        raise InputError(f"No pair can be trained on: each must be a sentence or two, of up to {MAX_WORDS} words.")


def read_prepared(folder: Path) -> Iterator[Pair]:
    with (folder / "pairs.jsonl").open(encoding="utf-8") as lines:
        yield from (Pair(*json.loads(line)) for line in lines)


def _is_held_back(chinese: str) -> bool:
    """By its characters, so that a pair's copies in other corpora go with it. Short sayings are too useful to lose."""
    characters = "".join(HAN_RUN.findall(chinese))
    return len(characters) >= 6 and zlib.crc32(characters.encode()) % _HELD_BACK_ONE_IN == 0


def _entries(text: Path, glosses: Path, terms: Sequence[Source]) -> Iterator[tuple[str, str]]:
    counts = _preparer(text).segmenter.counts
    for word, english in json.loads((glosses / "glosses.json").read_bytes()).items():
        yield from ((word, gloss) for gloss in english[: 2 if counts.get(word, 0) < _RARE else None])
    for source in terms:
        yield from (pair for pair in read_pairs(source.path) if "(" not in pair[1])


@cache
def _preparer(text: Path) -> Preparer:
    return Preparer(text)


def _prepare_batch(text: Path, rows: list[tuple[int, str, str]]) -> list[Pair]:
    pairs = (prepare_pair(_preparer(text), *row) for row in rows if max(map(len, row[1:])) <= _MAX_CHARACTERS)
    return [pair for pair in pairs if _is_plausible(pair)]


def _is_plausible(pair: Pair) -> bool:
    shorter, longer = sorted((len(pair.chinese), len(pair.english)))
    in_proportion = longer <= 3 * shorter + 2 or pair.origin == DICTIONARY
    return shorter > 0 and longer <= MAX_WORDS and in_proportion and not has_chinese("".join(pair.english))


def prepare_pair(preparer: Preparer, origin: int, chinese: str, english: str) -> Pair:
    text = normalise(chinese)
    english = _TYPED_SLOT.sub(r"< \1 >", english).replace("’", "'")
    places: dict[Span, tuple[int, int]] = {}
    for span in [] if origin == DICTIONARY else preparer.spans(text):
        if span.certain and (place := _find(span, english, list(places.values()))):
            places[span] = place
    words: list[str] = []
    slot_at: dict[Span, int] = {}
    position = 0
    for span, (start, end) in sorted(places.items(), key=lambda item: item[1]):
        words += split_words(english[position:start])
        slot_at[span] = len(words)
        words.append(span.slot.value)
        position = end - (english[end - 1 :] == ".")  # the full stop of "p.m." may also end the sentence
    words += split_words(english[position:])
    tokens = preparer.tokens(text, list(places))
    source = [token.word for token in tokens]
    links = [(at, slot_at[token.filling]) for at, token in enumerate(tokens) if token.filling]
    for mark in _PAIRED_MARKS:
        if mark in source and source.count(mark) == words.count(mark):
            links += zip(
                *([at for at, word in enumerate(side) if word == mark] for side in (source, words)), strict=True
            )
    return Pair(origin, source, words, links)


def _find(span: Span, english: str, taken: list[tuple[int, int]]) -> tuple[int, int] | None:
    """Where the English writes `span`, as whole words that no other span has claimed."""
    lowered = "".join(character.lower()[0] for character in english) if not english.isascii() else english.lower()
    for form in sorted({form.lower() for form in (span.english, *span.variants) if form}, key=lambda f: (-len(f), f)):
        start = lowered.find(form)
        while start >= 0:
            end = start + len(form)
            whole = not re.search(r"(\w|\d[.,:])$", lowered[max(0, start - 2) : start]) and not re.match(
                r"\w|[.,:]\d", lowered[end : end + 2]
            )
            if whole and all(end <= first or last <= start for first, last in taken):
                return start, end
            start = lowered.find(form, start + 1)
    return None

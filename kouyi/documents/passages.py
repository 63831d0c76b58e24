"""Translates a sentence whole, and moves its emphasis and links to the English words that they belong to."""

import re
from dataclasses import dataclass
from itertools import combinations, groupby, pairwise

from kouyi.translator import Translator
from smt.personal.links import Link, character_links
from smt.result import Translation
from smt.text.normalise import has_chinese

Range = tuple[int, int]

_ENGLISH_MARKS = str.maketrans("，、。：；？！（）", ",,.:;?!()")
_LONGEST_LABEL = 3  # Chinese words
_CLOSING = re.compile(r"[,.:;?!)]")


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    marks: tuple[Range, ...] = ()  # stretches with a style of their own; they may nest, or be empty
    may_be_label: bool = False  # a cell or a heading, which is no sentence unless it has a sentence's marks
    doubts: tuple[str, ...] = ()


def translate_passage(translator: Translator, passage: Passage) -> Passage:
    """The English, with the same marks in the same order. An indent is kept."""
    if not has_chinese(passage.text):
        return passage
    translation = translator.translate(passage.text)
    indent = passage.text[: len(passage.text) - len(passage.text.lstrip())]
    english = indent + (_as_label(translation) if passage.may_be_label else translation.english.strip())
    if not passage.marks:
        return Passage(english, doubts=translation.doubts)
    links = character_links(translation, english)
    moved = [_move(mark, passage.text, english, links) for mark in passage.marks]
    marks = tuple(mark for mark in moved if mark is not None)
    if len(marks) == len(moved) and _same_nesting(passage.marks, marks):
        return Passage(english, marks, doubts=translation.doubts)
    return _piece_by_piece(translator, passage)


def output_lines(chinese: str, english: str, bilingual: bool) -> str:
    return f"{chinese}\n{english}\n" if bilingual and english != chinese else f"{english}\n"


def _as_label(translation: Translation) -> str:
    """姓名 is "Name", where the decoder, which expects speech, says "The name.". A user's own wording is left alone."""
    english, trees = translation.english.strip(), translation.derivations
    if not trees or not translation.chinese.rstrip()[-1].isalnum():
        return english
    first, last = trees[0].english_words[:1], trees[-1].english_words[-2:]
    if last[-1:] == (".",) and not last[0].endswith("."):
        english = english.removesuffix(".")
    words = sum(word.text.isalnum() for tree in trees for word in tree.chinese_words)
    if first == ("the",) and words <= _LONGEST_LABEL and english.startswith("The "):
        english = english[4:5].upper() + english[5:] if english.split()[1].islower() else english[4:]
    return english


def _move(mark: Range, chinese: str, english: str, links: list[Link]) -> Range | None:
    start, end = mark
    first, last = not chinese[:start].strip(), not chinese[end:].strip()
    if start == end:
        before = (link.english[1] for link in links if link.chinese[1] <= start)
        position = len(english) if last and not first else max(before, default=0)
        return position, position
    if first and last:
        return 0, len(english)
    inside = {link.english for link in links if _overlap(link.chinese, mark)}
    # If reordering has put other words among the mark's own, it keeps the longest unbroken stretch.
    stretches = (
        list(words) for own, words in groupby(sorted({link.english for link in links}), inside.__contains__) if own
    )
    return max(((words[0][0], words[-1][1]) for words in stretches), key=lambda r: r[1] - r[0], default=None)


def _same_nesting(before: tuple[Range, ...], after: tuple[Range, ...]) -> bool:
    stretches = [(old, new) for old, new in zip(before, after, strict=True) if old[0] < old[1]]
    return all(_overlap(a, b) == _overlap(c, d) for (a, c), (b, d) in combinations(stretches, 2))


def _overlap(a: Range, b: Range) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def _piece_by_piece(translator: Translator, passage: Passage) -> Passage:
    """For marks that the word links cannot place: the Chinese order is kept, and so every mark is."""
    cuts = sorted({0, len(passage.text), *(edge for mark in passage.marks if mark[0] < mark[1] for edge in mark)})
    english, starts, ends = "", {}, {0: 0}
    doubts: tuple[str, ...] = ()
    for start, end in pairwise(cuts):
        source = passage.text[start:end]
        piece = source.strip().translate(_ENGLISH_MARKS)
        if has_chinese(source):
            translation = translator.translate(source)
            piece, doubts = _as_label(translation), doubts + translation.doubts
            is_lower = any(word.islower() for tree in translation.derivations[:1] for word in tree.english_words[:1])
            if is_lower and english and english[-1] not in ".?!":
                piece = piece[:1].lower() + piece[1:]
        if english and piece and not _CLOSING.match(piece):
            english += " "
        starts[start] = len(english)
        english += piece
        ends[end] = len(english)
    points = {start: ends[max(cut for cut in cuts if cut <= start)] for start, end in passage.marks if start == end}
    marks = tuple((starts[a], ends[b]) if a < b else (points[a], points[a]) for a, b in passage.marks)
    return Passage(english, marks, doubts=doubts)

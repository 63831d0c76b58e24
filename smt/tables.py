"""Reads csv and tsv files as people save them, and finds the Chinese and English columns of a table."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any

from smt.errors import InputError
from smt.text.normalise import has_chinese, normalise
from smt.textfiles import open_text

_SAMPLE_ROWS = 200
_SEPARATOR_LINE = re.compile(r"sep=(.)\n")  # Excel's way of naming the separator
_CHINESE_HEADING = re.compile(
    r"(简体|繁体)?(中文|汉语|汉字|原文|源语言?|术语|词语|词汇|词条|单词|名称).{0,4}|zh([-_]\w+)?|cn"
    r"|(source|term|word)s?( \w+)?|(\w+ )?(chinese|mandarin|hanzi)\b.{0,16}"
)
_ENGLISH_HEADING = re.compile(
    r"(英文|英语|英译|译文|译名|翻译|目标语言?|释义|意思).{0,4}|en([-_]\w+)?|(english|target|translation|meaning|definition)\b.{0,16}"
)
_PINYIN_TONE = re.compile("[āǎēěīǐōǒūǔǖǘǚǜàáìíòóùú]|[a-z][1-4]\\b")
_TONELESS_PINYIN = re.compile("(?>(?:[zcs]h|[b-df-hj-np-tw-z])?[aeiouvü]{1,3}(?:ng?|r)?[ ']?)+")


@dataclass(frozen=True)
class Layout:
    separator: str
    quoted: bool = True  # False where a quotation mark is plain text, as in most tsv files


@dataclass(frozen=True, slots=True)
class Pair:
    """Either side may be empty."""

    row: int  # counted from 1
    chinese: str
    english: str


def layout_of(path: Path) -> Layout:
    """The separator that cuts most rows into the same number of cells. The file's suffix settles a tie."""
    with open_text(path) as text:
        lines = list(islice(text, _SAMPLE_ROWS * 2))
    if lines and (declared := _SEPARATOR_LINE.fullmatch(lines[0])):
        return Layout(declared[1])
    separators = ",;\t" if ".csv" in path.name.lower() else "\t,;"
    layout = max(map(Layout, separators), key=lambda layout: _fit(layout, lines, layout.separator == separators[0]))
    if layout.separator == "\t":
        try:
            deque(read_rows(path, layout), maxlen=0)
        except InputError:  # a spreadsheet would have paired its quotation marks, so these are plain text
            return Layout("\t", quoted=False)
    return layout


def read_rows(path: Path, layout: Layout) -> Iterator[list[str]]:
    return (cells for cells, _ in read_records(path, layout))


def read_records(path: Path, layout: Layout) -> Iterator[tuple[list[str], str]]:
    """Each row's cells, and its text as the file has it."""
    with open_text(path) as text:
        lines, copies = tee(text)
        quoting: Any = csv.QUOTE_MINIMAL if layout.quoted else csv.QUOTE_NONE
        reader = csv.reader(lines, delimiter=layout.separator, quoting=quoting, strict=True)
        rows = lines_read = 0
        try:
            for cells in reader:
                yield cells, "".join(islice(copies, reader.line_num - lines_read))
                rows, lines_read = rows + 1, reader.line_num
        except csv.Error as error:
            raise InputError(f"Row {rows + 1} of {path.name} has a stray quotation mark ({error}).") from error


def pairs(rows: Iterable[Sequence[str]]) -> Iterator[Pair]:
    """Chinese and English from whichever columns hold them, without titles, the header and empty rows."""
    rows = iter(rows)
    sample = [[cell.strip() for cell in row] for row in islice(rows, _SAMPLE_ROWS)]
    first, chinese, english = _header(sample) or _columns_by_content(sample)
    for number, row in enumerate(chain(sample[first:], rows), first + 1):
        pair = Pair(number, _cell(row, chinese), _cell(row, english))
        if pair.chinese or pair.english:
            yield pair


def _fit(layout: Layout, lines: list[str], expected: bool) -> float:
    """The share of rows that have the usual number of cells, where that is more than one."""
    rows = csv.reader(lines, delimiter=layout.separator)
    widths: list[int] = []
    with suppress(csv.Error):  # a quotation that never ends
        widths.extend(len(row) for row in islice(rows, _SAMPLE_ROWS) if row)
    share = max(Counter(width for width in widths if width > 1).values(), default=0) / max(len(widths), 1)
    # In a file of one column, the odd comma or semicolon in the text is no separator.
    return max(share, 0.3) if expected else share


def _header(sample: list[list[str]]) -> tuple[int, int, int] | None:
    """Like the next function: the index of the first row of data, the Chinese column and the English one."""
    for number, row in enumerate(sample[:20], 1):
        headings = [normalise(cell).text.lower() for cell in row]
        english = next((i for i, cell in enumerate(headings) if _ENGLISH_HEADING.fullmatch(cell)), None)
        chinese = [i for i, cell in enumerate(headings) if _CHINESE_HEADING.fullmatch(cell)]
        below = sample[number:]
        if english is not None and chinese:
            column = max(chinese, key=lambda i: sum(has_chinese(_cell(row, i)) for row in below))
            # After a first term, "词汇, translation" is a term too. A bilingual title may precede "中文, English".
            above = sum(_is_pair(each, column, english) for each in sample[: number - 1])
            if not (_is_pair(row, column, english) and above > (headings[english] == "english")):
                return number, column, english
    return None


def _columns_by_content(sample: list[list[str]]) -> tuple[int, int, int]:
    columns = range(max(2, max(map(len, sample), default=0)))
    chinese = max(columns, key=lambda i: sum(has_chinese(_cell(row, i)) for row in sample))
    others = sorted((i for i in columns if i != chinese), key=lambda i: abs(i - chinese - 0.1))
    english = max(others, key=lambda i: sum(_likeness_to_english(_cell(row, i)) for row in sample))
    return next((n for n, row in enumerate(sample) if _is_pair(row, chinese, english)), 0), chinese, english


def _is_pair(row: Sequence[str], chinese: int, english: int) -> bool:
    return has_chinese(_cell(row, chinese)) and bool(_cell(row, english)) and not has_chinese(_cell(row, english))


def _likeness_to_english(cell: str) -> int:
    """Letters that could be pinyin count for less, since names are written so in English too."""
    if not re.search("[A-Za-z]", cell) or has_chinese(cell):
        return 0
    return 1 if _PINYIN_TONE.search(cell) else 2 if _TONELESS_PINYIN.fullmatch(cell.lower()) else 3


def _cell(row: Sequence[str], column: int) -> str:
    return row[column].strip() if column < len(row) else ""

"""A file of Chinese sentences, each with one or more reference translations."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from num2words import num2words

from smt import tables
from smt.corpus import read_cells
from smt.errors import InputError
from smt.text.normalise import has_chinese

_NUMBER = re.compile(r"\b(?P<digits>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?P<ordinal>st|nd|rd|th)?\b")
_ASIDE = re.compile(r"id|no\.?|#|notes?|remarks?|comments?|pinyin|序号|编号|备注|注释|拼音", re.IGNORECASE)
_LONGEST_QUANTITY = 6  # more digits than this are a code, read out one by one


@dataclass(frozen=True)
class ReferenceSet:
    name: str
    sources: list[str]
    references: list[list[str]]  # for each source

    @classmethod
    def read(cls, path: Path) -> "ReferenceSet":
        cells = [[cell.strip() for cell in row] for row in read_cells(path)]
        first = next((pair.row for pair in tables.pairs(cells)), 1) - 1  # past any title and heading
        headings = cells[first - 1] if first else []
        asides = {column for column, heading in enumerate(headings) if _ASIDE.fullmatch(heading)}
        rows = [[cell for column, cell in enumerate(row) if cell and column not in asides] for row in cells[first:]]
        rows = [row for row in rows if row]
        if rows and not has_chinese(rows[0][0]):  # the Chinese is in a later column
            column = next((index for index, cell in enumerate(rows[0]) if has_chinese(cell)), 0)
            rows = [row[column : column + 1] + row[:column] + row[column + 1 :] for row in rows]
        if not any(has_chinese(row[0]) and row[1:] for row in rows):
            raise InputError(f"{path} must have Chinese in its first column, and reference translations after it.")
        if bare := next((row[0] for row in rows if len(row) == 1), None):
            raise InputError(f"{path} has no reference translation for “{bare}”.")
        return cls(path.stem, [row[0] for row in rows], [row[1:] for row in rows])

    def part(self, rows: slice) -> "ReferenceSet":
        return ReferenceSet(self.name, self.sources[rows], self.references[rows])

    @cached_property
    def spells_numbers(self) -> bool:
        return not any(re.search("[0-9]", reference) for row in self.references for reference in row)

    def as_scored(self, english: str) -> str:
        """Where the references spell out every number, as BTEC's do, digits must not count as mistakes."""
        if not self.spells_numbers:
            return english
        english = re.sub(r"(?<=\d):00\b", "", english)
        english = re.sub(r"(?<=\d):(?=\d)", " ", english).replace("%", " percent")
        return _NUMBER.sub(lambda match: _spoken(match["digits"].replace(",", ""), bool(match["ordinal"])), english)


@cache
def _spoken(digits: str, ordinal: bool) -> str:
    if digits[0] == "0" or len(digits) > _LONGEST_QUANTITY:
        return " ".join(map(num2words, digits))
    return re.sub(",| and(?= )", "", num2words(digits, ordinal=ordinal))

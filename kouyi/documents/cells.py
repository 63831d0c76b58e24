"""Writes csv and tsv in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

ENCODING = "utf-8-sig"  # without the mark, Excel reads a file in the system's own code page
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_QUOTED_TEXT = re.compile('"[^"]*"')
_CALCULATION = re.compile(r"=(?:[A-Za-z][\w.]*\(|\$?[A-Z]{1,3}\$?\d)[ -~]*", re.ASCII)


def is_formula(cell: str) -> bool:
    """True of =IF(A2="是",1,0), whose Chinese is only quoted, and not of a remark that begins with =."""
    return _CALCULATION.fullmatch(_QUOTED_TEXT.sub("", cell)) is not None


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """Undoes `as_text`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def table_bytes(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows(map(as_text, row) for row in rows)
    return table.getvalue().encode(ENCODING)

"""Writes csv and tsv in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

ENCODING = "utf-8-sig"  # without the mark, Excel reads a file in the system's own code page
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """Undoes `as_text`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def table_bytes(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows(map(as_text, row) for row in rows)
    return table.getvalue().encode(ENCODING)

"""Writes csv and tsv in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from smt.tables import Layout

ENCODING = "utf-8-sig"  # without the mark, Excel reads a file in the system's own code page
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """Undoes `as_text`."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def format_row(cells: Sequence[str], layout: Layout) -> str:
    if not layout.quoted:
        return layout.separator.join(cells) + "\r\n"
    line = io.StringIO()
    csv.writer(line, delimiter=layout.separator).writerow(cells)
    return line.getvalue()


def table_bytes(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    layout = Layout(separator)
    return "".join(format_row([as_text(cell) for cell in row], layout) for row in rows).encode(ENCODING)

"""Imports and exports a glossary."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from kouyi.documents import cells
from kouyi.documents.office import opened_package
from kouyi.documents.output import suffix_among, whole_file
from kouyi.errors import KouyiError
from kouyi.stores.glossary import Term
from smt import tables
from smt.personal.keys import term_key

MAX_TERMS = 200_000
_MAX_COLUMNS = 50
_HEADER = ("Chinese", "English")


@dataclass(frozen=True)
class TermList:
    terms: list[Term]
    skipped: list[str]  # each row that was left out, with the reason


def read_terms(path: Path) -> TermList:
    terms: dict[str, tuple[str, Term]] = {}
    skipped = []
    for sheet, rows in _sheets(path):
        for pair in tables.pairs(rows):
            place = f"{sheet}row {pair.row}"
            try:
                term = Term.checked(pair.chinese, pair.english)
            except KouyiError as error:
                skipped.append(f"{place}: {error}")
            else:
                key = term_key(term.chinese)
                if key in terms and terms[key][1].english != term.english:
                    skipped.append(f"{terms[key][0]}: “{term.chinese}” is given again, differently, in {place}.")
                terms[key] = place, term
            if len(terms) + len(skipped) > MAX_TERMS:
                raise KouyiError(f"{path.name} has over {MAX_TERMS:,} rows, which is the limit for a glossary.")
    if not terms and skipped:
        raise KouyiError(f"{path.name} has no terms: it needs a column of Chinese and one of English ({skipped[0]})")
    return TermList([term for _, term in terms.values()], skipped)


def save_terms(terms: Iterable[Term], path: Path, *, overwrite: bool = False) -> None:
    suffix = suffix_among(path, (".csv", ".tsv", ".xlsx"))
    rows = [_HEADER, *((term.chinese, term.english) for term in terms)]
    with whole_file(path, overwrite=overwrite) as out:
        if suffix == ".xlsx":
            _write_workbook(rows, out)
        else:
            out.write(cells.table_bytes(rows, "," if suffix == ".csv" else "\t"))


def _sheets(path: Path) -> Iterator[tuple[str, Iterable[Sequence[str]]]]:
    if suffix_among(path, (".csv", ".tsv", ".txt", ".xlsx")) != ".xlsx":
        yield "", (list(map(cells.from_text, row)) for row in tables.read_rows(path, tables.layout_of(path)))
        return
    import openpyxl  # slow to import

    with opened_package(path, "xl/"), path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs write a wrong size
                rows = sheet.iter_rows(max_col=_MAX_COLUMNS, values_only=True)
                yield f"{sheet.title}, ", [["" if cell is None else str(cell) for cell in row] for row in rows]


def _write_workbook(rows: Sequence[Sequence[str]], out: BinaryIO) -> None:
    import openpyxl

    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = "Glossary"
    for row in rows:
        sheet.append(row)
    for column in sheet.columns:
        sheet.column_dimensions[column[0].column_letter].width = 32
        for cell in column:
            cell.data_type = "s"  # or text that starts with = is saved as a formula
    workbook.save(out)

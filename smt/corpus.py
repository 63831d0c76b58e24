"""Reads the text files that training and evaluation start from."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from smt import tables
from smt.errors import InputError
from smt.text.normalise import has_chinese
from smt.textfiles import open_text


def read_lines(path: Path) -> Iterator[str]:
    with open_text(path) as lines:
        yield from filter(None, map(str.strip, lines))


def read_cells(path: Path) -> Iterator[list[str]]:
    layout = tables.layout_of(path)
    if layout.separator != "\t" or (layout.quoted and _quotes_every_cell(path)):
        return tables.read_rows(path, layout)
    # Sentences begin with quotes, and need not close them, so no row of a corpus is read across lines.
    return ([_unquoted(cell) for cell in row] for row in tables.read_rows(path, tables.Layout("\t", quoted=False)))


def read_pairs(path: Path) -> Iterator[tuple[str, str]]:
    """Each row's Chinese and English. Titles, headings and incomplete rows are passed over."""
    found = False
    for pair in tables.pairs(read_cells(path)):
        if pair.english and has_chinese(pair.chinese):
            found = True
            yield pair.chinese, pair.english
    if not found:
        raise InputError(f"{path} has no row with Chinese in one column and English in another.")


def _quotes_every_cell(path: Path) -> bool:
    return all(line[0] == line[-1] == '"' for line in islice(read_lines(path), 20))


def _unquoted(cell: str) -> str:
    """Undoes a spreadsheet's quoting, which doubles the quotes inside."""
    inner = cell[1:-1]
    if cell[:1] == cell[-1:] == '"' and '""' in inner and '"' not in inner.replace('""', ""):
        return inner.replace('""', '"')
    return cell

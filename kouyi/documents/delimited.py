"""csv and tsv: the cells with Chinese are translated, and the rest are kept."""

import codecs
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from kouyi.documents import cells
from kouyi.documents.document import TextDocument, Translate
from kouyi.documents.passages import Passage
from smt import tables
from smt.text.normalise import has_chinese


class Delimited(TextDocument):
    def rewrite(self, translate: Translate, bilingual: bool) -> Iterator[str]:
        layout = tables.layout_of(self.path)

        def translated(cell: str) -> str:
            english = translate(Passage(cell)).text
            if bilingual:
                english = cell + ("\n" if layout.quoted else " / ") + english
            # Unquoted, a leading quotation mark would be dropped by a spreadsheet, and bare what follows it.
            return cells.as_text(english) if layout.quoted or english[:1] != '"' else f" {english}"

        for row in tables.read_rows(self.path, layout):
            yield cells.format_row([translated(cell) if has_chinese(cell) else cell for cell in row], layout)

    def save(self, pieces: Iterable[str], out: BinaryIO) -> None:
        out.writelines(codecs.iterencode(pieces, cells.ENCODING))

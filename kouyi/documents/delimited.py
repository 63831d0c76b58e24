"""csv and tsv: the cells with Chinese are translated, and the rest are kept."""

from collections.abc import Iterator

from kouyi.documents import cells
from kouyi.documents.document import TextDocument, Translate
from kouyi.documents.passages import Passage
from smt import tables
from smt.text.normalise import has_chinese


class Delimited(TextDocument):
    file_prefix = "".encode(cells.ENCODING)

    def rewrite(self, translate: Translate, bilingual: bool) -> Iterator[str]:
        layout = tables.layout_of(self.path)

        def translated(cell: str, was_quoted: bool) -> str:
            english = translate(Passage(cell, may_be_label=True)).text
            if bilingual:
                english = cell + ("\n" if layout.quoted else " / ") + english
            english = cells.as_text(english)
            if not layout.quoted:  # a spreadsheet would drop a leading quotation mark, and bare a formula behind it
                return f" {english}" if english.startswith('"') else english
            return _quoted(english) if was_quoted or not {layout.separator, "\n", '"'}.isdisjoint(english) else english

        for row, record in tables.read_records(self.path, layout):
            written, position = [], 0
            for cell in row:
                was_quoted = layout.quoted and record.startswith('"', position)
                original = _quoted(cell) if was_quoted else cell
                is_text = has_chinese(cell) and not cells.is_formula(cell)
                if has_chinese(cell) and not is_text:
                    self.notes.add("Formulas are kept as they are, so their Chinese no longer matches the other cells.")
                written.append(translated(cell, was_quoted) if is_text else original)
                position += len(original) + 1
            yield layout.separator.join(written) + "\n"


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'

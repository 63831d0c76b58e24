"""Plain text: one line out for each line in."""

from collections.abc import Iterator

from kouyi.documents.document import TextDocument, Translate
from kouyi.documents.passages import Passage, output_lines
from smt.textfiles import open_text


class PlainText(TextDocument):
    def rewrite(self, translate: Translate, bilingual: bool) -> Iterator[str]:
        with open_text(self.path) as text:
            for line in text:
                chinese = line.removesuffix("\n")
                yield output_lines(chinese, translate(Passage(chinese)).text, bilingual)

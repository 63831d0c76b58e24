"""A PDF's text becomes plain text, a paragraph to a line."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import pypdf

from kouyi.documents.document import TextDocument, Translate
from kouyi.documents.passages import Passage, output_lines
from kouyi.errors import KouyiError
from smt.text.normalise import HAN

MAX_PAGES = 5000
_PAGE_NUMBER = re.compile(
    r"[-–— ]*(第|page)? *\d+ *(页|頁)?( *[/,，]? *(of|共)? *\d+ *(页|頁)?)?[-–— ]*", re.IGNORECASE
)
_LIST_ITEM = re.compile(
    r"[•●○■▪◆·*]|[-–] |\d+([、)）]|\.(?!\d))|[(（][\d一二三四五六七八九十]+[)）]"
    r"|[一二三四五六七八九十]+、|第.{1,4}[章节節条條] "
)
_SENTENCE_END = re.compile(r"[。！？!?.：:][”’」』\"')）]*$")
_FULL_LINE = 0.8  # of the text's width: a shorter line was ended by its writer
_NARROWEST_COLUMN = 16  # half-width characters


class Pdf(TextDocument):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        pages = _page_texts(path)
        if not any(map(str.strip, pages)):
            raise KouyiError("It is a scanned PDF, with pictures of pages and no text. Run it through OCR first.")
        if blank := [str(number) for number, page in enumerate(pages, 1) if not page.strip()]:
            self.notes.add(f"These pages are scanned or blank, and were left out: {', '.join(blank)}.")
        self._paragraphs = paragraphs(pages)

    def rewrite(self, translate: Translate, bilingual: bool) -> Iterator[str]:
        for paragraph in self._paragraphs:
            yield output_lines(paragraph, translate(Passage(paragraph)).text, bilingual)


def _page_texts(path: Path) -> list[str]:
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports every flaw that it works around
    with path.open("rb") as file:
        try:
            pages = pypdf.PdfReader(file).pages
            texts = [page.extract_text() for page in pages] if len(pages) <= MAX_PAGES else None
        except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError) as error:
            raise KouyiError("It is encrypted. Save or print a copy without the protection.") from error
        except Exception as error:  # on a damaged file, pypdf may raise anything
            raise KouyiError(f"It is not a readable PDF ({error}).") from error
    if texts is None:
        raise KouyiError(f"It has more than {MAX_PAGES:,} pages, which is the limit. Split it.")
    return [re.sub("[\ud800-\udfff\0]", "", text) for text in texts]


def paragraphs(pages: list[str]) -> list[str]:
    """Joins the lines that were wrapped, across pages too, and drops page numbers."""
    result: list[str] = []
    wrapped = False
    for page in pages:
        lines = [line.strip() for line in page.strip().splitlines()]
        edges = (0, len(lines) - 1) if len(pages) > 1 else ()
        lines = [line for i, line in enumerate(lines) if not (i in edges and _PAGE_NUMBER.fullmatch(line))]
        widths = sorted(map(_width, lines), reverse=True)
        usual = max(widths[len(widths) // 10] if widths else 0, _NARROWEST_COLUMN)
        for line in lines:
            if wrapped and line and not _LIST_ITEM.match(line):
                result[-1] += _joint(result[-1], line) + line
            else:
                result.append(line)
            wrapped = _width(line) >= usual * _FULL_LINE and not _SENTENCE_END.search(line)
    return result


def _joint(before: str, after: str) -> str:
    touches_chinese = re.search(f"[{HAN}，。、；：]", before[-1] + after[0])
    return "" if touches_chinese or before.endswith("-") else " "


def _width(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WFA" else 1 for character in line)

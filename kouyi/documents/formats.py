"""The kinds of file that can be translated. A format's libraries are imported only when a file needs them."""

from pathlib import Path
from typing import Any

from kouyi.documents.document import Document
from kouyi.documents.transcripts import SUBTITLE_SUFFIXES

TEXT = (".txt", ".text")
MARKDOWN = (".md", ".markdown")
SUBTITLES = (*SUBTITLE_SUFFIXES, ".ssa")
DELIMITED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm")
OFFICE = (".docx", *WORKBOOKS)
RECORDINGS = (
    *(".wav", ".flac", ".ogg", ".opus", ".mp3", ".m4a", ".aac", ".amr", ".wma", ".aiff"),
    *(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".flv", ".wmv"),
)
SUFFIXES = (*TEXT, *MARKDOWN, *SUBTITLES, *DELIMITED, *OFFICE, ".pdf", *RECORDINGS)
# Named so that they get advice, where any other unknown suffix is tried as plain text.
SAVE_AS = {
    ".doc": "docx",
    ".odt": "docx",
    ".rtf": "docx",
    ".xls": "xlsx",
    ".ods": "xlsx",
    ".ppt": "pdf",
    ".pptx": "pdf",
}


def open_document(path: Path) -> Document[Any]:
    suffix = path.suffix.lower()
    if suffix in MARKDOWN:
        from kouyi.documents.markdown import Markdown

        return Markdown(path)
    if suffix in SUBTITLES:
        from kouyi.documents.subtitles import Subtitles

        return Subtitles(path)
    if suffix in DELIMITED:
        from kouyi.documents.delimited import Delimited

        return Delimited(path)
    if suffix in WORKBOOKS:
        from kouyi.documents.workbook import Workbook

        return Workbook(path)
    if suffix == ".docx":
        from kouyi.documents.word import WordDocument

        return WordDocument(path)
    if suffix == ".pdf":
        from kouyi.documents.pdf import Pdf

        return Pdf(path)
    from kouyi.documents.plain import PlainText

    return PlainText(path)

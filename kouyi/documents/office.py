"""What docx and xlsx share. Their XML is edited in place, and every other part is copied, so nothing else changes."""

import copy
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, ClassVar

from lxml import etree

from kouyi.documents.document import Document
from kouyi.errors import KouyiError

Element = Any  # lxml has no types of its own
Part = tuple[str, Element]

MAX_UNPACKED_MEGABYTES = 1000
MAX_XML_MEGABYTES = 200
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, SyntaxError, KeyError, NotImplementedError, RuntimeError)


@contextmanager
def opened_package(path: Path, folder: str) -> Iterator[zipfile.ZipFile]:
    """`folder` is the one that this kind of file must have. Damage met within the block is reported too."""
    kind = path.suffix.lower().removeprefix(".")
    unreadable = f"{path.name} is not a readable {kind} file: it is damaged, has a password, or is of another kind."
    try:
        with zipfile.ZipFile(path) as package:
            parts = package.infolist()
            if not any(part.filename.startswith(folder) for part in parts):
                raise KouyiError(unreadable)
            for limit, suffix in ((MAX_UNPACKED_MEGABYTES, ""), (MAX_XML_MEGABYTES, ".xml")):
                if sum(part.file_size for part in parts if part.filename.endswith(suffix)) > limit * 2**20:
                    raise KouyiError(f"{path.name} unpacks to more than {limit:,} MB, which is the limit. Split it.")
            yield package
    except _DAMAGE as error:
        raise KouyiError(unreadable) from error


class OfficeDocument(Document[Part]):
    """`rewrite` gives the parts that changed."""

    max_megabytes = MAX_UNPACKED_MEGABYTES
    folder: ClassVar[str]

    def save(self, pieces: Iterable[Part], out: BinaryIO) -> None:
        changed = {
            name: etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True) for name, root in pieces
        }
        with opened_package(self.path, self.folder) as package, zipfile.ZipFile(out, "w") as result:
            for part in package.infolist():
                with package.open(part) as old, result.open(copy.copy(part), "w") as new:
                    if part.filename in changed:
                        new.write(changed[part.filename])
                    else:
                        shutil.copyfileobj(old, new)


def parse(xml: bytes) -> Element:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""

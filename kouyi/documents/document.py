"""What every format does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, ClassVar, Generic, TypeVar

from kouyi.documents.passages import Passage
from kouyi.errors import KouyiError

Piece = TypeVar("Piece")
Translate = Callable[[Passage], Passage]


class Document(ABC, Generic[Piece]):
    """A format is written as if translating were a plain call.

    It is run once to collect the passages, which can then be translated in parallel, and again to write the result.
    """

    max_megabytes: ClassVar[int] = 200
    file_prefix: ClassVar[bytes] = b""  # what a saved result begins with, and a printed one does not

    def __init__(self, path: Path) -> None:
        if path.stat().st_size > self.max_megabytes * 2**20:
            raise KouyiError(f"It is larger than {self.max_megabytes} MB, the limit for its kind. Split it.")
        self.path = path
        self.notes: set[str] = set()  # what the user should know about the result

    @abstractmethod
    def rewrite(self, translate: Translate, bilingual: bool) -> Iterator[Piece]:
        """The translated document, a piece at a time."""

    @abstractmethod
    def save(self, pieces: Iterable[Piece], out: BinaryIO) -> None: ...

    def passages(self) -> Iterator[Passage]:
        asked: list[Passage] = []

        def collect(passage: Passage) -> Passage:
            asked.append(passage)
            return passage

        for _ in self.rewrite(collect, bilingual=False):
            yield from asked
            asked.clear()


class TextDocument(Document[str]):
    def save(self, pieces: Iterable[str], out: BinaryIO) -> None:
        out.writelines(piece.encode() for piece in pieces)

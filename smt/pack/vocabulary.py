"""Words and their ids. The first ids mean the same in every vocabulary, and to the kernel (symbols.h)."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from smt.search._kernel import IndexedLines
from smt.text.tokens import Slot

UNKNOWN, GAP, SECOND_GAP, BEGIN, END, ASK = range(6)
RESERVED = ("<unk>", "[1]", "[2]", "<s>", "</s>", "<ask>", *(slot.value for slot in Slot))
FIRST_SLOT = ASK + 1
FIRST_WORD = len(RESERVED)


class Vocabulary:
    def __init__(self, text: bytes) -> None:
        """`text` has a word on each line."""
        self._text = text
        self._lines = IndexedLines(text)

    @classmethod
    def of(cls, words: Iterable[str]) -> "Vocabulary":
        """Give the commonest words first: small ids pack into fewer bits."""
        return cls("\n".join(dict.fromkeys([*RESERVED, *words])).encode())

    @classmethod
    def read(cls, path: Path) -> "Vocabulary":
        return cls(path.read_bytes())

    def write(self, path: Path) -> None:
        path.write_bytes(self._text)

    def __len__(self) -> int:
        return len(self._lines)

    def encode(self, words: Iterable[str]) -> list[int]:
        ids: list[int] = self._lines.encode(words)
        return ids

    def word(self, id_: int) -> str:
        word: str = self._lines.at(id_)
        return word

    # These two are for training. Translating does without them, since they are slow to make.

    @cached_property
    def words(self) -> list[str]:
        return self._text.decode().split("\n")

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

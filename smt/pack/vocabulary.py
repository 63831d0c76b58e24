"""Words and their ids. The first ids mean the same in every vocabulary, and to the kernel (symbols.h)."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from smt.text.tokens import Slot

UNKNOWN, GAP, SECOND_GAP, BEGIN, END, ASK = range(6)
RESERVED = ("<unk>", "[1]", "[2]", "<s>", "</s>", "<ask>", *(slot.value for slot in Slot))
FIRST_SLOT = ASK + 1
FIRST_WORD = len(RESERVED)


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words

    @classmethod
    def of(cls, words: Iterable[str]) -> "Vocabulary":
        """Give the commonest words first: small ids pack into fewer bits."""
        return cls(list(dict.fromkeys([*RESERVED, *words])))

    @classmethod
    def read(cls, path: Path) -> "Vocabulary":
        return cls(path.read_bytes().decode().split("\n"))

    def write(self, path: Path) -> None:
        path.write_bytes("\n".join(self.words).encode())

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def encode(self, words: Iterable[str]) -> list[int]:
        ids = self.ids
        return [ids.get(word, UNKNOWN) for word in words]

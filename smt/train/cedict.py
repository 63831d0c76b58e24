"""Reads CC-CEDICT's lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from smt.corpus import read_lines
from smt.text.normalise import normalise

_LINE = re.compile(r"\S+ (\S+) \[([^]]*)\] /(.*)/")


@dataclass(frozen=True)
class Entry:
    chinese: str  # normalised
    syllables: list[str]
    senses: list[str]

    @property
    def proper(self) -> bool:
        return bool(self.syllables) and self.syllables[0][0].isupper()


def read_entries(path: Path) -> Iterator[Entry]:
    for line in read_lines(path):
        if match := _LINE.match(line):
            yield Entry(normalise(match[1]).text, match[2].split(), match[3].split("/"))

"""An opened pack: a folder with a subfolder for each model."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from smt.errors import PackError
from smt.pack.grammar import Grammar
from smt.pack.manifest import read_manifest, verify

Part = TypeVar("Part")


class Pack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = read_manifest(folder)
        verify(folder, self.manifest)
        self._parts: dict[tuple[Callable, str], Any] = {}
        self.grammar = self.load(Grammar, "grammar")

    def has(self, part: str) -> bool:
        return any(name.startswith(f"{part}/") for name in self.manifest.checksums)

    def load(self, reader: Callable[[Path], Part], part: str) -> Part:
        """Reads a subfolder, once for all the scorers that ask for it."""
        if (reader, part) not in self._parts:
            if not self.has(part):
                raise PackError(f"The pack in {self.folder} has no {part}. Train it with a recipe that does.")
            try:
                self._parts[reader, part] = reader(self.folder / part)
            except (ValueError, TypeError, LookupError) as error:
                raise PackError(f"The pack in {self.folder} is damaged: {part} cannot be read ({error}).") from error
        loaded: Part = self._parts[reader, part]
        return loaded

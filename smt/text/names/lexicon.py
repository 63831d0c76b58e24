"""What a pack knows about names: the listed ones, and which characters each kind of name is made of."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from smt.search._kernel import Lines
from smt.text.tokens import Slot

NAMES_FILE = "names.tsv"
CHARACTERS_FILE = "name-characters.json"
KINDS = {"p": Slot.PERSON, "l": Slot.PLACE}
ONLY_WITH_DOTS = 99  # the cost of a name that is trusted only as part of a longer one, such as 马可 in 马可·波罗


@dataclass(frozen=True, slots=True)
class Listed:
    chinese: str
    slot: Slot
    cost: int  # negative log probability, as a word of running text
    english: str


@dataclass(frozen=True, slots=True)
class CharacterModel:
    """The negative log probability of each character within one kind of name."""

    costs: dict[str, float]
    unseen: float

    def cost(self, characters: str) -> float:
        return sum([self.costs.get(character, self.unseen) for character in characters])


class Lexicon:
    def __init__(self, folder: Path) -> None:
        self._lines = Lines((folder / NAMES_FILE).read_bytes().replace(b"\r", b"").strip())  # they are sorted
        models = json.loads((folder / CHARACTERS_FILE).read_bytes())
        self.given = CharacterModel(**models["given"])
        self.foreign = CharacterModel(**models["foreign"])
        self.place = CharacterModel(**models["place"])

    def get(self, chinese: str) -> Listed | None:
        listed = self.get_part(chinese)
        return listed if listed and listed.cost != ONLY_WITH_DOTS else None

    def get_part(self, chinese: str) -> Listed | None:
        line = self._lines.first_from(chinese + "\t")
        return _parse(line) if line else None

    def starting(self, text: str, start: int) -> Iterator[Listed]:
        """The names that stand at text[start:], shortest first."""
        for end in range(start + 2, len(text) + 1):
            line = self._lines.first_from(text[start:end])
            if not line:
                return
            if line[end - start] == "\t" and (listed := _parse(line)).cost != ONLY_WITH_DOTS:
                yield listed


def _parse(line: str) -> Listed:
    chinese, kind, cost, english = line.split("\t")
    return Listed(chinese, KINDS[kind], int(cost), english)

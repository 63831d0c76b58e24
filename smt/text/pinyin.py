"""Pinyin without tones, as English writes Chinese names."""

import json
from functools import cached_property
from pathlib import Path

READINGS_FILE = "readings.json"


class Pinyin:
    def __init__(self, folder: Path) -> None:
        self._path = folder / READINGS_FILE

    @cached_property
    def _readings(self) -> dict[str, str]:
        characters_by_syllable: dict[str, str] = json.loads(self._path.read_bytes())
        return {character: syllable for syllable, group in characters_by_syllable.items() for character in group}

    def can_read(self, word: str) -> bool:
        return all(character in self._readings for character in word)

    def spell(self, word: str) -> str:
        """One capitalised word, such as Xi'an. A character with no known reading is given by its code point."""
        spelling = ""
        for character in word:
            syllable = self._readings.get(character) or f"[U+{ord(character):04X}]"
            spelling += f"'{syllable}" if spelling and syllable[0] in "aeo" else syllable
        return spelling[:1].upper() + spelling[1:]

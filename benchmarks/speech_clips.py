"""The recorded clips that the speech benchmarks share, and character errors."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import opencc

SPEECH = Path(__file__).resolve().parents[2] / "shared" / "data" / "speech"
_SIMPLIFIER = opencc.OpenCC("t2s")


@dataclass(frozen=True)
class Clip:
    path: Path
    chinese: str
    english: str
    seconds: float


def read_clips(name: str, speech: Path = SPEECH) -> list[Clip]:
    rows = (line.split("\t") for line in (speech / name / "index.tsv").read_text("utf-8").splitlines())
    return [Clip(speech / name / file, chinese, english, float(seconds)) for file, chinese, english, seconds in rows]


def characters(text: str) -> str:
    """The text with punctuation, spacing, letter case and script set aside."""
    return re.sub(r"[\W_]", "", _SIMPLIFIER.convert(unicodedata.normalize("NFKC", text))).lower()


def character_errors(reference: str, heard: str) -> int:
    """Levenshtein distance."""
    heard = characters(heard)
    row = list(range(len(heard) + 1))
    for done, expected in enumerate(characters(reference), 1):
        previous, row = row, [done]
        for column, found in enumerate(heard):
            row.append(min(row[-1] + 1, previous[column + 1] + 1, previous[column] + (expected != found)))
    return row[-1]


def error_rate(references: list[str], heard: list[str]) -> float:
    errors = sum(character_errors(*pair) for pair in zip(references, heard, strict=True))
    return errors / sum(len(characters(reference)) for reference in references)

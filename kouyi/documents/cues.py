"""Cuts a timed line of speech into subtitle cues that can be read in the time."""

import math
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Protocol

LINE_WIDTH = 42
MAX_CUE_SECONDS = 7


class Spoken(Protocol):
    @property
    def start(self) -> float: ...
    @property
    def end(self) -> float: ...
    @property
    def chinese(self) -> str: ...
    @property
    def english(self) -> str: ...


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    lines: tuple[str, ...]


def cues(spoken: Spoken, *, bilingual: bool) -> Iterator[Cue]:
    """Cues of at most two lines and MAX_CUE_SECONDS, which share the time by their lengths."""
    chinese = " ".join(spoken.chinese.split()) if bilingual else ""
    duration = spoken.end - spoken.start
    least = max(math.ceil(duration / MAX_CUE_SECONDS), math.ceil(len(chinese) / (LINE_WIDTH // 2)), 1)
    blocks = _blocks(spoken.english, least, lines_each=1 if chinese else 2)
    blocks += [[] for _ in range(least - len(blocks)) if chinese]
    if chinese:
        cuts = (len(chinese) * i // len(blocks) for i in range(len(blocks) + 1))
        blocks = [[chinese[a:b].strip(), *block] for (a, b), block in zip(pairwise(cuts), blocks, strict=True)]
    ends = list(accumulate((sum(map(len, block)) for block in blocks), initial=0))
    times = [spoken.start + duration * end / max(ends[-1], 1) for end in ends]
    for (start, end), block in zip(pairwise(times), blocks, strict=True):
        if any(block):
            yield Cue(start, min(end, start + MAX_CUE_SECONDS), tuple(filter(None, block)))


def _blocks(text: str, least: int, lines_each: int) -> list[list[str]]:
    """The text in `least` blocks, or as many more as it needs, with lines of about the same length."""
    text = " ".join(text.split())
    count = max(least, math.ceil(len(_wrap(text, LINE_WIDTH)) / lines_each))
    if len(_wrap(text, LINE_WIDTH)) <= count:
        lines_each = 1
    longest_word = min(max(map(len, text.split()), default=1), LINE_WIDTH)
    for width in range(longest_word, LINE_WIDTH + 1):
        if len(lines := _wrap(text, width)) <= count * lines_each:
            break
    return [lines[i : i + lines_each] for i in range(0, len(lines), lines_each)]


def _wrap(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_on_hyphens=False)

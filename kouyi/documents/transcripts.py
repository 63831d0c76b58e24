"""Writes timed lines of speech as a transcript or as subtitles."""

import html
import math
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import BinaryIO, Protocol

from kouyi.documents.output import suffix_among, whole_file

SUBTITLE_SUFFIXES = (".srt", ".vtt", ".ass")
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


def save_transcript(lines: Iterable[Spoken], path: Path, *, bilingual: bool = True, overwrite: bool = False) -> None:
    suffix = suffix_among(path, (".txt", *SUBTITLE_SUFFIXES))
    with whole_file(path, overwrite=overwrite) as out:
        write_transcript(lines, out, suffix, bilingual=bilingual)


def write_transcript(lines: Iterable[Spoken], out: BinaryIO, suffix: str, *, bilingual: bool) -> int:
    """Returns the number of lines or cues."""
    if suffix in SUBTITLE_SUFFIXES:
        all_cues = [cue for line in lines for cue in cues(line, bilingual=bilingual)]
        out.write(_subtitles(all_cues, suffix).encode())
        return len(all_cues)
    count = 0
    for line in lines:
        chinese = f"{line.chinese}\n" if bilingual and line.chinese else ""
        out.write(f"{chinese}{line.english}\n".encode())
        out.flush()
        count += 1
    return count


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


def _subtitles(all_cues: Iterable[Cue], suffix: str) -> str:
    import pysubs2

    subtitles = pysubs2.SSAFile()
    for cue in all_cues:
        text = r"\N".join(as_cue_text(line, suffix) for line in cue.lines)
        start, end = (round(seconds * 100) * 10 for seconds in (cue.start, cue.end))  # ass holds only hundredths
        subtitles.append(pysubs2.SSAEvent(start, min(end, start + MAX_CUE_SECONDS * 1000), text=text))
    return subtitles.to_string(suffix.removeprefix("."))


def as_cue_text(text: str, suffix: str) -> str:
    """Keeps a player from reading text as styling. Only vtt has escapes, so the others get look-alike marks."""
    text = text.translate(str.maketrans("{}\\", "()＼"))
    return html.escape(text, quote=False) if suffix == ".vtt" else text.replace("<", "‹").replace(">", "›")

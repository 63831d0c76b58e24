"""Writes timed lines of speech as a transcript or as subtitles."""

import html
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from kouyi.documents.cues import MAX_CUE_SECONDS, Cue, Spoken, cues
from kouyi.documents.output import suffix_among, whole_file

SUBTITLE_SUFFIXES = (".srt", ".vtt", ".ass")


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

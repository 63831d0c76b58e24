"""Exports the history."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby
from pathlib import Path

from kouyi.documents import cells
from kouyi.documents.output import suffix_among, whole_file
from kouyi.documents.transcripts import write_transcript
from kouyi.stores.history import Entry

_READING_SPEED = 15  # characters a second, for a typed line, which took no time to say


def save_history(entries: Sequence[Entry], path: Path, *, overwrite: bool = False) -> None:
    suffix = suffix_among(path, (".txt", ".csv", ".srt"))
    with whole_file(path, overwrite=overwrite) as out:
        if suffix == ".txt":
            out.write("\n".join(map(as_paragraph, entries)).encode())
        elif suffix == ".csv":
            rows = ((local_time(e), e.session, e.chinese, e.english, " ".join(e.doubts)) for e in entries)
            out.write(cells.table_bytes([("Time", "Session", "Chinese", "English", "Doubts"), *rows], ","))
        else:
            write_transcript(_on_one_timeline(entries), out, suffix, bilingual=True)


def as_paragraph(entry: Entry) -> str:
    lines = (local_time(entry), entry.chinese, entry.english, *(f"Check: {doubt}" for doubt in entry.doubts))
    return "".join(f"{line}\n" for line in lines if line)


def local_time(entry: Entry) -> str:
    return datetime.fromtimestamp(entry.time).isoformat(" ", "seconds")


def _on_one_timeline(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Each session's clock starts at zero, so each is put after the one before."""
    end = 0.0
    for _, session in groupby(entries, key=lambda entry: entry.session):
        offset = end
        for entry in session:
            start = max(end, offset + entry.start)
            end = start + (entry.end - entry.start or 1 + len(entry.english) / _READING_SPEED)
            yield replace(entry, start=start, end=end)

"""Decides which files are translated, and where each result goes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from kouyi.documents import formats
from kouyi.errors import KouyiError

_BESIDE = ".en"


@dataclass(frozen=True)
class Task:
    source: Path
    target: Path


@dataclass(frozen=True)
class Skipped:
    path: Path
    reason: str


@dataclass(frozen=True)
class Plan:
    tasks: list[Task]
    skipped: list[Skipped]


def plan(inputs: Sequence[Path], output: Path | None, *, subtitles: bool = False, suffix: str | None = None) -> Plan:
    """Results go into the folder `output`, with their subfolders, or else beside each file as name.en.ext.

    `suffix` replaces each format's own. A named file is always tried, so that its fault is reported when it is run.
    """
    if output is not None and output.exists() and not output.is_dir():
        raise KouyiError(f"{output} is a file. The results of several files need a folder.")
    tasks: dict[str, Task] = {}
    skipped: list[Skipped] = []
    sources = set()
    for given in inputs:
        for source in _files_in(given, output, skipped) if given.is_dir() else [given]:
            if source.absolute() in sources:
                continue
            sources.add(source.absolute())
            if output is None:
                folder = source.parent
            elif source == given:
                folder = output
            else:
                folder = output / (given.resolve().name if len(inputs) > 1 else "") / source.parent.relative_to(given)
            ending = (_BESIDE if output is None else "") + (suffix or result_suffix(source, subtitles=subtitles))
            target = next(path for path in _names(source, folder, ending) if str(path).casefold() not in tasks)
            tasks[str(target).casefold()] = Task(source, target)
    return Plan(list(tasks.values()), skipped)


def single_task(source: Path, target: Path) -> Task:
    """Refuses a name that promises another format than the one that would be written."""
    given, wanted = source.suffix.lower(), target.suffix.lower()
    possible: tuple[str, ...]
    if given in formats.RECORDINGS:
        possible = (".txt", *formats.SUBTITLE_SUFFIXES)
    elif given in (*formats.OFFICE, *formats.SUBTITLES, *formats.DELIMITED):
        possible = (given,) if given in formats.OFFICE else (given, ".txt")
    else:
        possible = (*formats.TEXT, *formats.MARKDOWN)
    if wanted in formats.SUFFIXES and wanted not in possible:
        raise KouyiError(f"{source.name} cannot be saved as {wanted}. End the name in {possible[0]}.")
    return Task(source, target)


def result_suffix(source: Path, *, subtitles: bool) -> str:
    if source.suffix.lower() in formats.RECORDINGS:
        return ".srt" if subtitles else ".txt"
    return ".txt" if source.suffix.lower() == ".pdf" else source.suffix


def _names(source: Path, folder: Path, ending: str) -> Iterator[Path]:
    """Names to try in turn: a.pdf and a.txt would both become a.txt, as would a.txt from two folders."""
    converted = not ending.endswith(source.suffix)
    if not (converted and source.with_suffix(Path(source.name + ending).suffix).exists()):
        yield folder / (source.stem + ending)
    if converted:
        yield folder / (source.name + ending)
    for number in count(2):
        yield folder / f"{source.stem} ({number}){ending}"


def _files_in(folder: Path, output: Path | None, skipped: list[Skipped]) -> Iterator[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        skipped.append(Skipped(folder, f"it cannot be opened: {error.strerror}"))
        return
    for path in paths:
        if reason := _reason_to_skip(path, output):
            skipped.append(Skipped(path, reason))
        elif path.is_dir():
            yield from _files_in(path, output, skipped)
        else:
            yield path


def _reason_to_skip(path: Path, output: Path | None) -> str | None:
    if path.name.startswith((".", "~$")) or path.name == "__MACOSX":
        return "it is hidden or temporary"
    if path.is_dir():
        if path.is_symlink():
            return "it is a link to a folder"
        return "it is the output folder" if output is not None and path.resolve() == output.resolve() else None
    if output is None and path.stem.endswith(_BESIDE):
        return "it is an earlier translation"
    if newer := formats.SAVE_AS.get(path.suffix.lower()):
        return f"save it as {newer} first"
    return None if path.suffix.lower() in formats.SUFFIXES else "Kouyi does not read this kind of file"

"""Translates many files, with progress and cancelling. A bad file is reported, and the rest go on."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import tee
from pathlib import Path
from typing import BinaryIO, TypeVar

from kouyi.documents import formats
from kouyi.documents.doubts import DoubtList
from kouyi.documents.output import OutputExists, whole_file
from kouyi.documents.passages import Passage, translate_passage
from kouyi.documents.planning import Task
from kouyi.documents.transcripts import write_transcript
from kouyi.documents.workers import Work, Workers, all_cores
from kouyi.errors import USER_ERRORS, KouyiError, explain
from kouyi.translator import Translator
from smt.engine import MAX_CHARACTERS
from smt.text.normalise import has_chinese

T = TypeVar("T")
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Outcome:
    task: Task
    error: str | None = None
    notes: tuple[str, ...] = ()  # what to know about a result that was written
    exists: bool = False  # the error is only that the target is there already


class _Cancelled(Exception):
    pass


class Batch:
    def __init__(
        self,
        translator: Translator,
        *,
        bilingual: bool = False,
        overwrite: bool = False,
        threads: int | None = None,
        report: Work[str] | None = None,
        stream: BinaryIO | None = None,
    ) -> None:
        """With `report`, its text for each passage is written in place of the document.

        With `stream`, results go there and not to their targets.
        """
        self._translator = translator
        self._bilingual = bilingual
        self._overwrite = overwrite
        self._threads = threads or all_cores()
        self._report = report
        self._stream = stream
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """From any thread. `run` soon ends, and the file that it was working on is not written."""
        self._cancelled.set()

    def run(
        self, tasks: Sequence[Task], progress: Callable[[Task, float], None] = lambda task, fraction: None
    ) -> Iterator[Outcome]:
        inputs = {_identity(task.source) for task in tasks} - {None}

        def advance(task: Task, fraction: float) -> None:
            if self._cancelled.is_set():
                raise _Cancelled
            progress(task, fraction)

        with Workers(self._translator, self._threads) as workers:
            for task in tasks:
                try:
                    advance(task, 0.0)
                    if self._stream is None and _identity(task.target) in inputs:
                        raise KouyiError(f"The result would replace the input {task.target}. Choose another output.")
                    outcome = Outcome(task, notes=self._translate(task, workers, partial(advance, task)))
                except _Cancelled:
                    return
                except BrokenPipeError:
                    raise
                except USER_ERRORS as error:
                    outcome = Outcome(task, explain(error), exists=isinstance(error, OutputExists))
                yield outcome

    def _translate(self, task: Task, workers: Workers, progress: Progress) -> tuple[str, ...]:
        suffix = task.source.suffix.lower()
        if not task.source.is_file():
            raise KouyiError("It is not an ordinary file." if task.source.exists() else "There is no such file.")
        if suffix in formats.SAVE_AS:
            raise KouyiError(f"Kouyi does not read {suffix} files. Save it as {formats.SAVE_AS[suffix]} first.")
        if suffix in formats.RECORDINGS:
            return self._transcribe(task, progress)
        if suffix in formats.OFFICE and self._stream and not self._report:
            raise KouyiError(f"A {suffix} file cannot be printed. Name the result with -o.")
        document = formats.open_document(task.source)
        characters, doubts = _count_characters(document.passages()), DoubtList()

        def results(work: Work[T]) -> Iterator[tuple[Passage, T]]:
            sources, ahead = tee(document.passages())
            done = 0
            for result in workers.map(work, ahead, characters):
                source = next(sources)
                done += len(source.text)
                progress(min(done / max(characters, 1), 1.0))
                yield source, result

        with self._output(task) as out:
            if self._report:
                out.writelines(text.encode() for _, text in results(self._report))
            else:
                out.write(b"" if self._stream else document.file_prefix)
                english = partial(_next_english, results(translate_passage), doubts)
                document.save(document.rewrite(english, self._bilingual), out)
        return (*sorted(document.notes), *doubts.notes())

    def _transcribe(self, task: Task, progress: Progress) -> tuple[str, ...]:
        if self._report:
            raise KouyiError("For the details of a recording, use `kouyi listen --json --input FILE`.")
        from kouyi.live.recording import interpret_recording  # brings in the audio libraries

        utterances = interpret_recording(task.source, self._translator, progress=progress)
        with self._output(task) as out, closing(utterances):
            lines = write_transcript(utterances, out, task.target.suffix.lower(), bilingual=self._bilingual)
        return () if lines else ("No speech was heard in it.",)

    def _output(self, task: Task) -> AbstractContextManager[BinaryIO]:
        return nullcontext(self._stream) if self._stream else whole_file(task.target, overwrite=self._overwrite)


def _count_characters(passages: Iterator[Passage]) -> int:
    """Reads the whole document, so that a fault in it is found before any time is spent on translating."""
    total = 0
    for passage in passages:
        if len(passage.text) > MAX_CHARACTERS and has_chinese(passage.text):
            raise KouyiError(
                f"The line “{passage.text[:20]}…” has {len(passage.text):,} characters, "
                f"and the limit is {MAX_CHARACTERS:,}. Break it into paragraphs."
            )
        total += len(passage.text)
    return total


def _next_english(results: Iterator[tuple[Passage, Passage]], doubts: DoubtList, wanted: Passage) -> Passage:
    source, english = next(results, (None, wanted))
    if source != wanted:
        raise KouyiError("It was changed while it was being translated. Try again.")
    doubts.add(english)
    return english


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one file: links, and other letter case."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino

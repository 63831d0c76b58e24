"""The files that are waiting, being translated or finished."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from gui.adapters.background import Worker
from gui.adapters.library import Library
from gui.adapters.notices import explain
from gui.adapters.preferences import Preferences
from gui.language import tr

if TYPE_CHECKING:
    from kouyi.documents.batch import Batch, Outcome
    from kouyi.documents.planning import Plan, Task

CLOSING_SECONDS = 5


class Stage(Enum):
    WAITING = auto()
    RUNNING = auto()
    DONE = auto()
    EXISTS = auto()
    FAILED = auto()
    SKIPPED = auto()
    CANCELLED = auto()


@dataclass(eq=False)
class Job:
    source: Path
    task: "Task | None"  # None if it was skipped
    stage: Stage
    notes: tuple[str, ...] = ()
    percent: int = 0
    overwrite: bool = False

    @property
    def pending(self) -> bool:
        return self.stage in (Stage.WAITING, Stage.RUNNING)

    @property
    def can_retry(self) -> bool:
        return self.stage in (Stage.FAILED, Stage.CANCELLED)


class FileQueue(QObject):
    """One file at a time, so that each can be cancelled by itself. A long file still uses every core."""

    listed = Signal()  # jobs have come or gone
    advanced = Signal()

    def __init__(self, library: Library, preferences: Preferences, planner: Worker) -> None:
        super().__init__(planner)
        self.jobs: list[Job] = []
        self.output: Path | None = None
        self.subtitles = False
        self._library, self._preferences, self._planner = library, preferences, planner
        self._worker = Worker(self)
        self._running: Job | None = None
        self._batch: Batch | None = None

    @property
    def busy(self) -> bool:
        return any(job.pending for job in self.jobs)

    def add(self, paths: Sequence[Path]) -> None:
        output, subtitles = self.output, self.subtitles

        def make_plan() -> "Plan":
            from kouyi.documents.planning import Skipped, plan

            made = plan(paths, output, subtitles=subtitles)
            if made.tasks or made.skipped:
                return made
            return replace(made, skipped=[Skipped(path, tr("There are no files in this folder.")) for path in paths])

        self._planner.run(make_plan, self._enqueue)

    def retry(self, jobs: Iterable[Job], *, overwrite: bool = False) -> None:
        for job in jobs:
            job.stage, job.percent, job.notes, job.overwrite = Stage.WAITING, 0, (), overwrite
        self._start_next()

    def cancel(self, jobs: Iterable[Job]) -> None:
        for job in jobs:
            if job.pending:
                job.stage = Stage.CANCELLED
        self._stop_if_cancelled()
        self.advanced.emit()

    def clear_finished(self) -> None:
        self.jobs = [job for job in self.jobs if job.pending]
        self.listed.emit()

    def close(self) -> None:
        self.cancel(self.jobs)
        self._worker.close(CLOSING_SECONDS)

    def _enqueue(self, plan: "Plan") -> None:
        queued = {job.task for job in self.jobs if job.pending}
        self.jobs += [Job(task.source, task, Stage.WAITING) for task in plan.tasks if task not in queued]
        self.jobs += [Job(skipped.path, None, Stage.SKIPPED, (skipped.reason,)) for skipped in plan.skipped]
        self.listed.emit()
        self._start_next()

    def _start_next(self) -> None:
        if self._running is None and (job := next((job for job in self.jobs if job.stage == Stage.WAITING), None)):
            self._running, job.stage = job, Stage.RUNNING
            self._worker.run(
                lambda: self._translate(job),
                lambda outcome: self._finish(job, outcome),
                failed=lambda error: self._end(job, Stage.FAILED, (explain(error),)),
            )
        self.advanced.emit()

    def _translate(self, job: Job) -> "Outcome | None":
        from kouyi.documents.batch import Batch

        def progress(task: "Task", fraction: float) -> None:
            if job.percent != int(100 * fraction):
                job.percent = int(100 * fraction)
                self._worker.post(self.advanced.emit)

        assert job.task
        self._batch = Batch(
            self._library.translator, bilingual=self._preferences.now.bilingual, overwrite=job.overwrite
        )
        self._stop_if_cancelled()
        outcomes = list(self._batch.run([job.task], progress))
        return outcomes[0] if outcomes else None

    def _stop_if_cancelled(self) -> None:
        if self._batch and self._running and self._running.stage != Stage.RUNNING:
            self._batch.cancel()

    def _finish(self, job: Job, outcome: "Outcome | None") -> None:
        if outcome is None:
            self._end(job, job.stage, ())  # cancelled, and perhaps already asked for again
        elif outcome.error is None:
            self._end(job, Stage.DONE, outcome.notes)
        else:
            self._end(job, Stage.EXISTS if outcome.exists else Stage.FAILED, (outcome.error,))

    def _end(self, job: Job, stage: Stage, notes: tuple[str, ...]) -> None:
        job.stage, job.notes = stage, notes
        self._running = self._batch = None
        self._start_next()

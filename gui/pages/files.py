"""Translating documents, subtitles and recordings."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QLayout, QWidget

from gui.adapters.file_queue import Job, Stage
from gui.adapters.services import Services
from gui.language import tr
from gui.language.remedies import without_commands
from gui.look.icons import icon
from gui.look.theme import colours
from gui.widgets.basic import STRETCH, Choice, button, column, frame, label, picture, restyle, row, switch
from gui.widgets.dialogs import choose_files, choose_folder
from gui.widgets.page import Page, placeholder
from gui.widgets.table import SHARED, Cell, Table

ANOTHER_FOLDER = "choose"


class FilesPage(Page):
    def __init__(self, services: Services) -> None:
        super().__init__(tr("Files"))
        self._services, self._queue = services, services.files
        self._drop_area = self._make_drop_area()
        self.table: Table[Job] = Table(
            tr("Files to translate"),
            {tr("File"): 260, tr("Status"): 190, tr("Result"): SHARED},
            _cells,
            placeholder("file", tr("No files yet"), tr("Your originals are never changed.")),
        )
        self._open = button(tr("Open"), self._open_results)
        self._reveal = button(tr("Show in folder"), lambda: self._open_results(folder=True))
        self._replace = button(tr("Replace"), lambda: self._queue.retry(self._to_replace(), overwrite=True))
        self._retry = button(tr("Try again"), lambda: self._queue.retry([j for j in self._chosen() if j.can_retry]))
        self._cancel = button(tr("Cancel"), lambda: self._queue.cancel(self._chosen()))
        self._clear = button(tr("Clear finished"), self._queue.clear_finished, "quiet")
        tools = row(self._open, self._reveal, self._replace, self._retry, self._cancel, STRETCH, self._clear)
        self.arrange(self._drop_area, self._options(), self.table, tools, grow=self.table)
        self.setAcceptDrops(True)
        self.table.activated.connect(self._open_results)
        self.table.selection_changed.connect(self._enable_tools)
        self._queue.listed.connect(self._refill)
        self._queue.advanced.connect(self._redraw)
        self._refill()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.accept()
            restyle(self._drop_area, "dropping")

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        restyle(self._drop_area, "drop")

    def dropEvent(self, event: QDropEvent) -> None:
        restyle(self._drop_area, "drop")
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the file manager would delete the original
        event.accept()
        self._queue.add([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _make_drop_area(self) -> QWidget:
        words = column(
            label(tr("Drop files or folders here"), "heading"),
            label(tr("Text, Word, Excel, PDF, subtitles, recordings and video"), "muted", wrap=True),
            gap=2,
        )
        folder = tr("Choose a folder")
        choices = (
            button(folder, lambda: choose_folder(self, folder, lambda path: self._queue.add([path]))),
            button(tr("Choose files"), self._choose_files, "primary"),
        )
        symbol = picture(icon("upload", colours().accent), 32)
        return frame(row(symbol, 8, words, *choices, margin=24, grow=words), "drop")

    def _options(self) -> QLayout:
        preferences = self._services.preferences
        self._place = Choice(tr("Save"), self._save_in)
        self._offer_places()
        recordings = Choice(tr("Recordings become"), lambda subtitles: setattr(self._queue, "subtitles", subtitles))
        recordings.offer(((tr("A transcript"), False), (tr("Subtitles"), True)), self._queue.subtitles)
        recordings.setMinimumContentsLength(7)
        both = switch(
            tr("Keep the Chinese too"), preferences.now.bilingual, lambda on: preferences.change(bilingual=on)
        )
        names = label(tr("Save"), "muted"), label(tr("Recordings become"), "muted")
        return row(names[0], self._place, 12, names[1], recordings, STRETCH, both)

    def _offer_places(self) -> None:
        output = self._queue.output
        chosen = [(tr("In {folder}", folder=output.name or output), output)] if output else []
        self._place.offer([(tr("Beside each file"), None), *chosen, (tr("In another folder…"), ANOTHER_FOLDER)], output)

    def _save_in(self, place: Path | str | None) -> None:
        if isinstance(place, str):
            choose_folder(self, tr("Choose a folder"), self._save_in)
        else:
            self._queue.output = place
        self._offer_places()

    def _choose_files(self) -> None:
        from kouyi.documents.formats import SUFFIXES

        choose_files(self, tr("Choose files"), list(SUFFIXES), self._queue.add)

    def _chosen(self) -> list[Job]:
        return self.table.selected or self._queue.jobs

    def _to_replace(self) -> list[Job]:
        return [job for job in self._chosen() if job.stage == Stage.EXISTS]

    def _result(self) -> Path | None:
        written = (job.task for job in reversed(self._chosen()) if job.stage in (Stage.DONE, Stage.EXISTS))
        return next((task.target for task in written if task), None)

    def _open_results(self, *, folder: bool = False) -> None:
        result = self._result()
        if result and not QDesktopServices.openUrl(QUrl.fromLocalFile(result.parent if folder else result)):
            self.banner.problem(tr("No program on this computer opens {path}", path=result))

    def _refill(self) -> None:
        self.table.fill(self._queue.jobs)

    def _redraw(self) -> None:
        self.table.redraw()
        self._enable_tools()

    def _enable_tools(self) -> None:
        chosen, some = self._chosen(), bool(self.table.selected)
        for tool, text, useful in (
            (self._replace, tr("Replace") if some else tr("Replace all"), bool(self._to_replace())),
            (self._retry, tr("Try again"), any(job.can_retry for job in chosen)),
            (self._cancel, tr("Cancel") if some else tr("Cancel all"), any(job.pending for job in chosen)),
        ):
            tool.setText(text)
            tool.setAccessibleName(text)
            tool.setVisible(useful)
        self._open.setEnabled(self._result() is not None)
        self._reveal.setEnabled(self._open.isEnabled())
        self._clear.setEnabled(not all(job.pending for job in self._queue.jobs))


def _cells(job: Job) -> list[Cell]:
    c = colours()
    notes = " ".join(map(without_commands, job.notes))
    target = job.task.target if job.task else job.source
    match job.stage:
        case Stage.WAITING:
            status, result = Cell(tr("Waiting"), c.muted, "clock"), ""
        case Stage.RUNNING:
            status, result = Cell(f"{job.percent}%", progress=job.percent / 100), ""
        case Stage.DONE:
            status, result = Cell(tr("Done"), c.accent, "check", c.accent), f"{target.name}\n{notes}".strip()
        case Stage.EXISTS:
            status = Cell(tr("Not replaced"), c.caution, "caution", c.caution)
            result = tr("{name} is already there.", name=target.name)
        case Stage.FAILED:
            status, result = Cell(tr("Failed"), c.danger, "caution", c.danger), notes
        case Stage.SKIPPED:
            status, result = Cell(tr("Skipped"), c.muted, "info"), notes[:1].upper() + notes[1:]
        case Stage.CANCELLED:
            status, result = Cell(tr("Cancelled"), c.muted, "close"), ""
    return [Cell(job.source.name, tip=str(job.source)), status, Cell(result, c.muted, tip=notes or str(target))]

"""Earlier conversations."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtGui import QShowEvent

from gui.adapters.services import Services
from gui.language import tr, tr_message
from gui.look.theme import colours
from gui.widgets.basic import STRETCH, Choice, button, label, row
from gui.widgets.dialogs import choose_target, confirm
from gui.widgets.page import Page, placeholder
from gui.widgets.search import SearchField
from gui.widgets.table import SHARED, Cell, Table

if TYPE_CHECKING:
    from kouyi.stores.history import Entry, Session

SHOWN = 2000


class HistoryPage(Page):
    """Export and deletion act on the selected lines, or else on all that the filters let through."""

    def __init__(self, services: Services) -> None:
        super().__init__(tr("History"))
        self._services = services
        self._session: str | None = None
        self._sessions = Choice(tr("Conversation"), self._choose_session)
        self._sessions.setMinimumWidth(300)
        self._search = SearchField(tr("Search in Chinese or English"), self._reload)
        self.table: Table[Entry] = Table(
            tr("History"),
            {tr("When"): 156, tr("Chinese"): SHARED, tr("English"): SHARED},
            _cells,
            placeholder("clock", tr("Nothing here"), tr("Conversations are kept as text, on this computer only.")),
        )
        self._count = label(kind="muted")
        self._export = button(tr("Export"), self._choose_target, "quiet", "download")
        self._delete = button(tr("Delete"), self._confirm_deletion, "quiet", "trash")
        filters, tools = row(self._search, self._sessions), (self._export, self._delete)
        self.arrange(filters, self.table, row(self._count, STRETCH), tools=tools, grow=self.table)
        self.table.delete_pressed.connect(self._delete.click)
        self.table.selection_changed.connect(self._describe)

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()

    def _choose_session(self, session: str | None) -> None:
        self._session = session
        self._reload()

    def _reload(self) -> None:
        wanted, search = self._session, self._search.text().strip()

        def read() -> tuple[list[tuple["Session", int]], str | None, list["Entry"]]:
            history = self._services.library.history
            sessions = history.sessions()
            session = wanted if any(each.id == wanted for each, _ in sessions) else None
            return sessions[:SHOWN], session, history.entries(session=session, search=search, limit=SHOWN)

        def show(found: tuple[list[tuple["Session", int]], str | None, list["Entry"]]) -> None:
            sessions, self._session, entries = found
            named = [(f"{_when(each.started)} · {_lines(count)}", each.id) for each, count in sessions]
            self._sessions.offer([(tr("All conversations"), None), *named], self._session)
            self.table.fill(entries if self._session else entries[::-1])

        self._services.worker.run(read, show, view=self)

    def _describe(self) -> None:
        shown, selected = len(self.table.rows), len(self.table.selected)
        if selected:
            text = tr("{count} selected", count=selected)
        else:
            text = (
                tr("The latest {count:,} lines. Search to find older ones.", count=shown)
                if shown == SHOWN
                else _lines(shown)
            )
        off = "" if self._services.preferences.now.keep_history else f" · {tr('History is switched off in Settings.')}"
        self._count.setText(text + off)
        self._export.setEnabled(bool(shown))
        self._delete.setEnabled(bool(shown))

    def _chosen(self) -> Callable[[], list["Entry"]]:
        """A reader, for the worker, of the lines meant at this moment."""
        selected, session, search = self.table.selected, self._session, self._search.text().strip()
        if selected:
            return lambda: sorted(selected, key=lambda entry: entry.id)
        return lambda: self._services.library.history.entries(session=session, search=search)

    def _choose_target(self) -> None:
        choose_target(self, "kouyi-history", [".txt", ".csv", ".srt"], self._export_to)

    def _export_to(self, path: Path) -> None:
        chosen = self._chosen()

        def save() -> None:
            from kouyi.documents.history_export import save_history

            save_history(chosen(), path, overwrite=True)

        self._services.worker.run(save, lambda _: self.banner.news(tr("Saved as {path}", path=path)), view=self)

    def _confirm_deletion(self) -> None:
        def ask(entries: list["Entry"]) -> None:
            question = tr("Delete {lines}?", lines=_lines(len(entries)))
            consequence = tr("Deleted text is erased from this computer, and cannot be brought back.")
            confirm(self, question, consequence, tr("Delete"), lambda: self._erase({entry.id for entry in entries}))

        self._services.worker.run(self._chosen(), ask, view=self)

    def _erase(self, ids: set[int]) -> None:
        services = self._services
        services.worker.run(lambda: services.library.history.delete(*ids), lambda _: services.conversation.forget(ids))
        self._reload()


def _lines(count: int) -> str:
    return tr("1 line") if count == 1 else tr("{count:,} lines", count=count)


def _when(seconds: float) -> str:
    moment = QDateTime.fromSecsSinceEpoch(int(seconds))
    this_year = moment.date().year() == QDateTime.currentDateTime().date().year()
    return QLocale().toString(moment, tr("d MMM, HH:mm") if this_year else tr("d MMM yyyy"))


def _cells(entry: "Entry") -> list[Cell]:
    c = colours()
    doubts = "\n".join(map(tr_message, entry.doubts))
    return [
        Cell(_when(entry.time), c.muted),
        Cell(entry.chinese) if entry.chinese else Cell(tr("In English, not translated"), c.muted),
        Cell(entry.english, symbol="caution" if doubts else "", symbol_colour=c.caution, tip=doubts),
    ]

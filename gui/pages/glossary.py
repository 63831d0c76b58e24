"""The user's own terms, and what Kouyi has learned from corrections."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from gui.adapters.services import Services
from gui.language import tr, tr_message
from gui.look.theme import colours
from gui.widgets.basic import STRETCH, button, column, field, frame, label, row, tabs
from gui.widgets.dialogs import choose_files, choose_target, confirm
from gui.widgets.page import Page, placeholder
from gui.widgets.search import SearchField
from gui.widgets.table import SHARED, Cell, Table

if TYPE_CHECKING:
    from kouyi.documents.term_lists import TermList
    from kouyi.stores.glossary import Term

LIST_SUFFIXES = [".csv", ".tsv", ".xlsx"]
SKIPPED_ROWS_SHOWN = 5


@dataclass(frozen=True)
class Lesson:
    chinese: str
    english: str
    taught_by: str = ""  # for a phrase, the sentence that it was learned from


class GlossaryPage(Page):
    def __init__(self, services: Services) -> None:
        super().__init__(tr("Glossary"))
        self._services, self._library = services, services.library
        self._search = SearchField(tr("Search"), self._reload)
        self._search.setFixedWidth(240)
        lists = QStackedWidget()
        lists.addWidget(self._terms_tab())
        lists.addWidget(self._lessons_tab())
        choices = tabs(self, (tr("Your terms"), tr("Learned from you")), lists.setCurrentIndex)
        tools = (
            button(
                tr("Import"), lambda: choose_files(self, tr("Import"), LIST_SUFFIXES, self._import), "quiet", "upload"
            ),
            button(
                tr("Export"), lambda: choose_target(self, "glossary", LIST_SUFFIXES, self._export), "quiet", "download"
            ),
        )
        self.arrange(row(*choices, STRETCH, self._search, gap=4), lists, tools=tools, grow=lists)

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()

    def _terms_tab(self) -> QWidget:
        self._chinese, self._english = field(tr("Chinese term")), field(tr("Its English"))
        self._chinese.returnPressed.connect(self._english.setFocus)
        self._english.returnPressed.connect(self._add)
        self.terms: Table[Term] = Table(
            tr("Your terms"),
            {tr("Chinese"): SHARED, tr("English"): SHARED},
            lambda term: [Cell(term.chinese), Cell(term.english)],
            placeholder("book", tr("No terms"), tr("Add names, medicines or trade words that must come out your way.")),
        )
        self.terms.activated.connect(self._edit)
        entry = row(self._chinese, self._english, button(tr("Add"), self._add, "primary", "add"))
        note = tr("A term holds at once, in speech, typing and files. Double-click one to change its English.")
        foot = _foot(self.terms, note, tr("Remove"), self._confirm_removal)
        return frame(column(entry, self.terms, foot, gap=14, grow=self.terms))

    def _lessons_tab(self) -> QWidget:
        self.lessons: Table[Lesson] = Table(
            tr("Learned from you"),
            {tr("Chinese"): SHARED, tr("English"): SHARED, tr("Used in"): 190},
            _lesson_cells,
            placeholder("edit", tr("Nothing learned"), tr("Correct a line in a conversation, and Kouyi remembers it.")),
        )
        note = tr("Undoing a sentence also undoes the phrases learned from it.")
        return frame(column(self.lessons, _foot(self.lessons, note, tr("Undo"), self._undo), gap=14, grow=self.lessons))

    def _reload(self) -> None:
        search = self._search.text().strip().casefold()

        def matches(pair: "Term | Lesson") -> bool:
            return search in f"{pair.chinese}\n{pair.english}".casefold()

        def read_terms() -> list["Term"]:
            return [term for term in reversed(self._library.glossary.terms()) if matches(term)]

        def read_lessons() -> list[Lesson]:
            lessons = []
            for sentence in reversed(self._library.corrections.all()):
                lessons.append(Lesson(sentence.chinese, sentence.english))
                lessons += [Lesson(phrase.chinese, phrase.english, sentence.chinese) for phrase in sentence.phrases]
            return [lesson for lesson in lessons if matches(lesson)]

        self._services.worker.run(read_terms, self.terms.fill, view=self)
        self._services.worker.run(read_lessons, self.lessons.fill, view=self)

    def _change(self, change: Callable[[], object]) -> None:
        self._services.worker.run(change)
        self._reload()

    def _add(self) -> None:
        chinese, english = self._chinese.text(), self._english.text()

        def added(_: None) -> None:
            for entry in (self._chinese, self._english, self._search):
                entry.clear()
            self._chinese.setFocus()
            self.banner.dismiss()
            self._reload()

        if chinese.strip():
            self._services.worker.run(lambda: self._library.glossary.add(chinese, english), added, view=self)
        else:
            self._chinese.setFocus()

    def _edit(self) -> None:
        for term in self.terms.selected[:1]:
            self._chinese.setText(term.chinese)
            self._english.setText(term.english)
            self._english.setFocus()

    def _confirm_removal(self) -> None:
        terms = self.terms.selected

        def remove() -> None:
            self._change(lambda: self._library.glossary.remove(*(term.chinese for term in terms)))

        many = tr("Remove {count:,} terms?", count=len(terms))
        question = many if len(terms) > 1 else tr("Remove {term}?", term=terms[0].chinese)
        confirm(self, question, tr("Kouyi will go back to its own translation."), tr("Remove"), remove)

    def _undo(self) -> None:
        lessons = self.lessons.selected

        def forget() -> None:
            corrections = self._library.corrections
            for lesson in lessons:
                (corrections.remove_phrase if lesson.taught_by else corrections.remove)(lesson.chinese)

        consequence = tr("Kouyi will go back to its own translation.")
        confirm(self, tr("Undo what is selected?"), consequence, tr("Undo"), lambda: self._change(forget))

    def _import(self, paths: list[Path]) -> None:
        def read(path: Path) -> "TermList":
            from kouyi.documents.term_lists import read_terms

            found = read_terms(path)
            self._library.glossary.add_all(found.terms)
            return found

        for path in paths:
            self._services.worker.run(partial(read, path), self._report_import, view=self)
        self._reload()

    def _report_import(self, found: "TermList") -> None:
        news = tr("Terms imported: {count:,}.", count=len(found.terms))
        if found.skipped:
            left_out = tr("Rows left out: {count:,}.", count=len(found.skipped))
            self.banner.problem("\n".join([f"{news} {left_out}", *map(tr_message, found.skipped[:SKIPPED_ROWS_SHOWN])]))
        else:
            self.banner.news(news)

    def _export(self, path: Path) -> None:
        def save() -> None:
            from kouyi.documents.term_lists import save_terms

            save_terms(self._library.glossary.terms(), path, overwrite=True)

        self._services.worker.run(save, lambda _: self.banner.news(tr("Saved as {path}", path=path)), view=self)


def _foot(table: Table, note: str, verb: str, remove: Callable[[], None]) -> QWidget:
    tool, text = button(verb, remove, symbol="trash"), label(note, "muted", wrap=True)
    tool.setEnabled(False)
    table.selection_changed.connect(lambda: tool.setEnabled(bool(table.selected)))
    table.delete_pressed.connect(tool.click)
    return frame(row(text, tool, grow=text))


def _lesson_cells(lesson: Lesson) -> list[Cell]:
    reach = tr("Any sentence") if lesson.taught_by else tr("This sentence only")
    return [Cell(lesson.chinese), Cell(lesson.english), Cell(reach, colours().muted, tip=lesson.taught_by)]

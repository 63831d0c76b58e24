"""The list of other translations."""

import html
import re
from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.language import tr
from gui.look.theme import colours
from gui.widgets.basic import button, column, empty, label, row
from kouyi.rephrasing import Rephrasing

_PIECE = re.compile(r"[\w'’]+\s*|.", re.DOTALL)


def with_changes_marked(wording: str, present: str) -> str:
    """As escaped markup. Long translations differ by a word or two, which nobody would find unaided."""
    old, new = _PIECE.findall(present), _PIECE.findall(wording)
    before, after = ([piece.strip().casefold() for piece in pieces] for pieces in (old, new))
    marked = ""
    for change, _, _, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        text = html.escape("".join(new[first:last]))
        marked += text if change == "equal" else f'<b style="color: {colours().accent}">{text}</b>'
    return f'<span style="white-space: pre-wrap">{marked}</span>'


class OtherTranslations(QWidget):
    def __init__(self, use: Callable[[Rephrasing], object]) -> None:
        super().__init__()
        self._use = use
        self._list = column(gap=6)
        self.setLayout(self._list)
        self.hide()

    def withdraw(self) -> None:
        empty(self._list)
        self.hide()

    def offer(self, others: list[Rephrasing], present: str, *, capital: bool) -> None:
        empty(self._list)
        self._list.addWidget(label(tr("Other translations · click one to use and remember it"), "section", wrap=True))
        for other in others:
            wording = other.wording[:1].upper() + other.wording[1:] if capital else other.wording
            text = label(with_changes_marked(wording, present), wrap=True)
            text.setTextFormat(Qt.TextFormat.RichText)
            text.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
            choice = button("", partial(self._use, other), "choice")
            choice.setAccessibleName(wording)
            choice.setLayout(row(text, margin=(10, 7)))
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self._list.addWidget(choice)
        if not others:
            self._list.addWidget(label(tr("Kouyi knows no other."), "muted"))
        self.show()

"""What is shown of a line: its settled and tentative words, its doubts, and what correcting it taught."""

import html
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from gui.adapters.conversation import Line
from gui.language import tr, tr_message
from kouyi.live.events import Final

if TYPE_CHECKING:
    from kouyi.stores.corrections import Correction

# Italic Chinese is hard to read, and an underline is how every input method marks unfinished text.
_TENTATIVE_CHINESE, _TENTATIVE_ENGLISH = "text-decoration: underline", "font-style: italic"
_FEW_DOUBTS = 3


@dataclass(frozen=True)
class Text:
    settled: str
    tentative: str = ""
    tentative_style: str = ""

    def __str__(self) -> str:
        return self.settled + self.tentative

    def tail(self, length: int) -> "Text":
        """Without the start of its settled part, if that is over `length` characters."""
        kept = self.settled if len(self.settled) <= length else f"…{self.settled[-length:]}"
        return Text(kept, self.tentative, self.tentative_style)

    def show_in(self, label: QLabel, tentative_colour: str) -> None:
        """Always as escaped markup: a change of format would lay the settled words out anew."""
        tentative = (
            f'<span style="color: {tentative_colour}; {self.tentative_style}">{html.escape(self.tentative)}</span>'
        )
        label.setTextFormat(Qt.TextFormat.RichText)
        label.setText(f'<span style="white-space: pre-wrap">{html.escape(self.settled)}{tentative}</span>')
        label.setAccessibleName(str(self))


def chinese_of(line: Line) -> Text:
    if isinstance(line, Final):
        return Text(line.utterance.chinese)
    return Text(line.settled_chinese, line.tentative_chinese, _TENTATIVE_CHINESE)


def english_of(line: Line) -> Text:
    if isinstance(line, Final):
        return Text(line.utterance.english)
    tentative = line.tentative_english.strip()
    space = " " if line.settled_english and tentative else ""
    return Text(line.settled_english.rstrip() + space, tentative, _TENTATIVE_ENGLISH)


def doubts_of(line: Line | None, *, brief: bool = False) -> str:
    """`brief` is for a view that cannot scroll."""
    doubts = list(map(tr_message, line.utterance.doubts)) if isinstance(line, Final) else []
    if brief and len(doubts) > _FEW_DOUBTS + 1:
        doubts[_FEW_DOUBTS:] = [tr("More doubts: {count}", count=len(doubts) - _FEW_DOUBTS)]
    return "\n".join(doubts)


def remembered(correction: "Correction") -> str:
    phrases = ", ".join(f"{term.chinese} → {term.english}" for term in correction.phrases)
    return tr("Remembered. Kouyi also learned: {phrases}", phrases=phrases) if phrases else tr("Remembered.")

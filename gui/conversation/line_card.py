"""One line of the conversation, from its first tentative words until it is finished."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from gui.adapters.conversation import Line
from gui.conversation.wording import Text, chinese_of, doubts_of, english_of
from gui.language import tr
from gui.look.icons import icon
from gui.look.theme import colours
from gui.widgets.basic import button, column, frame, label, picture, restyle, row, selectable
from kouyi.live.events import Final

TOOL_SIZE, TOOL_COUNT = 32, 5


@dataclass(frozen=True)
class LineActions:
    say: Callable[[Final], object]
    copy: Callable[[Final], object]
    fix_chinese: Callable[[Final], object]
    correct_english: Callable[[Final], object]
    explain: Callable[[Final], object]


class LineCard(QFrame):
    """The tools' room is kept from the start, so that no word moves when the line is finished."""

    def __init__(self, actions: LineActions) -> None:
        super().__init__()
        self._actions = actions
        self.line: Line | None = None
        self.chinese, self.english = selectable(kind="chinese"), selectable(kind="english")
        self.doubts = label(kind="doubt", wrap=True)
        self._caution = frame(
            row(picture(icon("caution", colours().caution)), self.doubts, margin=(10, 6), grow=self.doubts), "caution"
        )
        self._tools = row(gap=0)
        self._tools.addStretch()
        tools = frame(self._tools)
        tools.setFixedSize(TOOL_SIZE * TOOL_COUNT, TOOL_SIZE)
        words = column(self.chinese, self.english, gap=3)
        top = row(words, tools, grow=words)
        top.setAlignment(tools, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(top, self._caution, margin=(18, 13)))
        for text in (self.chinese, self.english):
            text.setAlignment(Qt.AlignmentFlag.AlignTop)
        words.setStretch(1, 1)
        self._caution.hide()

    def present(self, line: Line) -> None:
        finished = isinstance(line, Final)
        reply = isinstance(line, Final) and not line.utterance.chinese
        if finished and not isinstance(self.line, Final):
            self._add_tools(reply)
        self.line = line
        # While tentative words come and go the card only grows, or the lines above it would bob.
        self.setMinimumHeight(self.height() if not finished and self.isVisible() else 0)
        (Text(tr("In English, not translated")) if reply else chinese_of(line)).show_in(self.chinese, colours().muted)
        english_of(line).show_in(self.english, colours().muted)
        self.doubts.setText(doubts_of(line))
        self._caution.setVisible(bool(self.doubts.text()))
        self.setAccessibleName(f"{chinese_of(line)} {english_of(line)} {self.doubts.text()}".strip())
        restyle(self, "reply" if reply else "card" if finished else "unsettled")
        restyle(self.chinese, "section" if reply else "chinese")

    def _add_tools(self, reply: bool) -> None:
        actions = self._actions
        copy = (tr("Copy the English"), "copy", actions.copy)
        tools = (
            (tr("Speak it again"), "speaker", actions.say),
            copy,
            (tr("Fix the Chinese"), "chinese", actions.fix_chinese),
            (tr("Correct the English"), "edit", actions.correct_english),
            (tr("How it was translated"), "tree", actions.explain),
        )
        for name, symbol, action in (copy,) if reply else tools:
            self._tools.addWidget(self._tool(name, symbol, action))

    def _tool(self, name: str, symbol: str, action: Callable[[Final], object]) -> QWidget:
        return button(name, lambda: isinstance(self.line, Final) and action(self.line), "icon", symbol)

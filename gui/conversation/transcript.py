"""The scrolling list of lines."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from gui.adapters.conversation import Conversation
from gui.conversation.line_card import LineActions, LineCard
from gui.language import tr
from gui.widgets.banner import announce
from gui.widgets.basic import STRETCH, button, column, discard, scrolling
from kouyi.live.events import Final

PAGE_OF_LINES = 30  # laying out many more than this at once would be felt


class Transcript(QStackedWidget):
    """Follows the newest line, unless the user has scrolled back to read."""

    def __init__(self, conversation: Conversation, actions: LineActions, when_empty: QWidget) -> None:
        super().__init__()
        self._conversation, self._actions = conversation, actions
        self.cards: dict[int, LineCard] = {}
        self._wanted = PAGE_OF_LINES
        self._following = True
        self._from_end: int | None = None  # the place to keep while earlier lines are added above
        self._earlier = button(tr("Show earlier lines"), self._show_earlier, "quiet")
        self._list = column(gap=10)
        area = scrolling(column(self._earlier, self._list, STRETCH, gap=10), tr("Lines of the conversation"))
        self._scroll = area.verticalScrollBar()
        self._scroll.rangeChanged.connect(self._keep_place)
        self._scroll.valueChanged.connect(self._note_place)
        self._scroll.actionTriggered.connect(self._let_go)
        self.addWidget(when_empty)
        self.addWidget(area)
        self._backfill = QTimer(self, interval=0)
        self._backfill.timeout.connect(self._add_one_earlier)
        conversation.line_changed.connect(self._update)
        conversation.cleared.connect(self._clear)
        self._tidy()
        self._backfill.start()

    def follow(self) -> None:
        self._let_go()
        self._scroll.setValue(self._scroll.maximum())

    def _update(self, line_id: int) -> None:
        line = self._conversation.lines.get(line_id)
        if line is None:
            self._remove(line_id)
        else:
            self._let_go()
            self._card(line_id).present(line)
            if isinstance(line, Final):
                announce(self, self.cards[line_id].accessibleName())
        if self._following:
            self._wanted = PAGE_OF_LINES
            for old in sorted(self.cards)[:-PAGE_OF_LINES][:2]:
                self._remove(old)
        self._tidy()

    def _card(self, line_id: int) -> LineCard:
        if line_id not in self.cards:
            position = sum(other < line_id for other in self.cards)
            self.cards[line_id] = LineCard(self._actions)
            self._list.insertWidget(position, self.cards[line_id])
        return self.cards[line_id]

    def _remove(self, line_id: int) -> None:
        if card := self.cards.pop(line_id, None):
            self._list.removeWidget(card)
            discard(card)

    def _clear(self) -> None:
        for line_id in list(self.cards):
            self._remove(line_id)
        self._following = True
        self._tidy()

    def _show_earlier(self) -> None:
        self._wanted = len(self.cards) + PAGE_OF_LINES
        self._from_end = self._scroll.maximum() - self._scroll.value()
        self._backfill.start()

    def _add_one_earlier(self) -> None:
        missing = self._conversation.lines.keys() - self.cards.keys()
        if missing and len(self.cards) < self._wanted:
            self._card(max(missing)).present(self._conversation.lines[max(missing)])
            self._tidy()
        else:
            self._backfill.stop()

    def _tidy(self) -> None:
        self.setCurrentIndex(bool(self._conversation.lines))
        self._earlier.setVisible(len(self._conversation.lines) > len(self.cards) >= self._wanted)

    def _keep_place(self) -> None:
        if self._from_end is not None:
            self._scroll.setValue(self._scroll.maximum() - self._from_end)
        elif self._following:
            self._scroll.setValue(self._scroll.maximum())

    def _note_place(self) -> None:
        self._following = self._scroll.value() == self._scroll.maximum()

    def _let_go(self) -> None:
        self._from_end = None

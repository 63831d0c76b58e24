"""The live session's events, as lines and signals."""

import gc
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from gui.adapters.background import Worker
from gui.adapters.library import Library
from gui.adapters.preferences import Preferences
from kouyi.live.events import Event, Final, Level, Partial, Problem, State, Status, Withdrawn

if TYPE_CHECKING:
    from kouyi.live.session import Session
    from kouyi.stores.corrections import Correction

Line = Partial | Final
Failed = Callable[[Exception], object]
KEPT_LINES = 500  # older ones are only in the history, so that memory stays flat
CLOSING_SECONDS = 10


class Conversation(QObject):
    status_changed = Signal()
    asked_to_listen = Signal()
    level_changed = Signal(float)
    line_changed = Signal(int)  # the id of a line that has come, changed or gone
    cleared = Signal()
    trouble = Signal(Problem)

    def __init__(self, library: Library, preferences: Preferences, editor: Worker) -> None:
        super().__init__(editor)
        self.lines: dict[int, Line] = {}
        self.status = Status(State.IDLE, listening=False)
        self.holding = False
        self.unsent = ""  # what has been typed so far
        self._library, self._preferences, self._editor = library, preferences, editor
        self._session: Session | None = None
        self._control = Worker(self)  # its own, so that "stop speaking" never waits behind an export
        self._control.failed.connect(editor.failed)
        preferences.changed.connect(self._configure)

    @property
    def latest(self) -> Line | None:
        return self.lines[max(self.lines)] if self.lines else None

    def warm_up(self, *, recogniser: bool) -> None:
        self._ask(lambda session: session.prepare() if recogniser else None)

    def toggle_listening(self) -> None:
        if self.status.listening:
            self._ask(lambda session: session.stop())
        else:
            self.listen()

    def hold(self) -> None:
        if not self.holding and not self.status.listening:
            self.holding = True
            self.listen()

    def release(self) -> None:
        if self.holding:
            self.holding = False
            self._ask(lambda session: session.stop())

    def listen(self) -> None:
        hold = self.holding
        self.asked_to_listen.emit()
        self._ask(lambda session: session.start(hold=hold))

    def type(self, text: str) -> None:
        self._ask(lambda session: session.type(text))

    def say(self, english: str, *, doubtful: bool = False) -> None:
        self._ask(lambda session: session.say(english, doubtful=doubtful))

    def stop_speaking(self) -> None:
        self._ask(lambda session: session.stop_speaking())

    def start_afresh(self) -> None:
        self._ask(lambda session: session.new_conversation())
        self.lines.clear()
        self.cleared.emit()

    def forget(self, history_ids: set[int]) -> None:
        """Takes lines that were deleted from the history off the screen too."""
        for line in list(self.lines.values()):
            if isinstance(line, Final) and line.history_id in history_ids:
                self._drop(line.id)

    def retranslate(self, line: Final, chinese: str, done: Callable[[Final], object], failed: Failed | None) -> None:
        self._editor.run(lambda: self._revise(line, chinese), done, failed=failed)

    def correct(self, line: Final, english: str, done: Callable[["Correction"], object], failed: Failed | None) -> None:
        def teach() -> "Correction":
            correction = self._library.translator.correct(line.utterance.chinese, english)
            self._revise(line, line.utterance.chinese, _doubts_of_hearing(line))
            return correction

        self._editor.run(teach, done, failed=failed)

    def close(self) -> None:
        self._control.run(lambda: self._session.close() if self._session else None)
        self._control.close(CLOSING_SECONDS)

    def _revise(self, line: Final, chinese: str, standing: tuple[str, ...] = ()) -> Final:
        """On the editor's thread. The line changes on screen even if the history cannot be written."""
        made = self._library.translator.translate(chinese)
        doubts = standing + made.doubts
        said = replace(line.utterance, chinese=chinese, english=made.english, doubts=doubts, translation=made)
        revised = replace(line, utterance=said)
        self._editor.post(lambda: self._keep(revised) if line.id in self.lines else None)
        if line.history_id is not None:
            self._library.history.update(line.history_id, said.chinese, said.english, said.doubts)
        return revised

    def _configure(self) -> None:
        self._ask(lambda session: session.configure(self._preferences.now))

    def _ask(self, request: Callable[["Session"], object]) -> None:
        self._control.run(lambda: request(self._opened_session()))

    def _opened_session(self) -> "Session":
        if self._session is None:
            from kouyi.live.session import Session

            self._session = Session(
                self._library.translator,
                lambda event: self._control.post(self.receive, event),
                self._preferences.now,
                self._library.history,
            )
            gc.freeze()  # all that is loaded by now stays, and a collection that looked through it would be felt
        return self._session

    def receive(self, event: Event) -> None:
        match event:
            case Status():
                self.status = event
                self.status_changed.emit()
            case Level():
                self.level_changed.emit(event.value)
            case Partial() | Final():
                self._keep(event)
            case Withdrawn():
                self._drop(event.id)
            case Problem():
                self.trouble.emit(event)

    def _keep(self, line: Line) -> None:
        self.lines[line.id] = line
        self.line_changed.emit(line.id)
        if len(self.lines) > KEPT_LINES:
            self._drop(min(self.lines))

    def _drop(self, line_id: int) -> None:
        if self.lines.pop(line_id, None):
            self.line_changed.emit(line_id)


def _doubts_of_hearing(line: Final) -> tuple[str, ...]:
    """Better English does not make misheard Chinese right."""
    made = line.utterance.translation
    return tuple(doubt for doubt in line.utterance.doubts if made and doubt not in made.doubts)

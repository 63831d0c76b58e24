"""The last stretch of the live path: translate, save, show, speak. Lines come out in the order they came in."""

import time
from collections import deque
from collections.abc import Callable
from functools import partial

from asr.recogniser import Heard
from asr.segmenter import Speech
from kouyi.errors import USER_ERRORS
from kouyi.live.events import Event, Final, Problem, Trouble, Utterance, Withdrawn
from kouyi.live.interpret import as_spoken, hints, interpret, interpret_draft
from kouyi.live.listener import is_own_voice
from kouyi.settings import Settings
from kouyi.stores import history as stored
from kouyi.translator import Translator
from kouyi.voice.speaker import Speaker
from kouyi.worker import Worker
from smt.text.normalise import has_chinese

UNTRANSLATED = "This could not be translated."


class Lines:
    """The transcriber's Reader. Its methods queue the work and return at once."""

    def __init__(
        self,
        translator: Translator,
        settings: Settings,
        history: stored.History | None,
        speaker: Speaker,
        publish: Callable[[Event], None],
        changed: Callable[[], None],
    ) -> None:
        self.settings = settings
        self.changed = changed
        self.conversation = stored.Session()
        self.epoch = self.conversation.started  # the time of day at which an utterance's clock reads zero
        self._translator = translator
        self._history = history
        self._speaker = speaker
        self._publish = publish
        self._worker = Worker("interpreting")
        self._pending: deque[int] = deque()  # ids of finished utterances that are not yet shown
        self._hints: tuple[object, list[str]] = None, []  # with the glossary's revision
        self._newest_draft: Speech | None = None
        self._drafted: set[int] = set()  # ids whose partials are on show
        self._recently_said: deque[str] = deque(maxlen=3)

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def hints(self) -> list[str]:
        try:
            revision = self._translator.glossary.revision()
            if revision != self._hints[0]:
                self._hints = revision, hints(self._translator)
        except USER_ERRORS:  # translating will report it
            return []
        return self._hints[1]

    def draft(self, speech: Speech, heard: Heard, settled: str) -> None:
        self._newest_draft = speech
        self._worker.submit(partial(self._show_draft, speech, heard, settled))

    def final(self, speech: Speech, heard: Heard) -> None:
        self._newest_draft = None
        self._queue(speech.number, partial(self._show_speech, speech, heard))

    def failed(self, speech: Speech, error: Exception) -> None:
        self._publish(Problem(Trouble.RECOGNISER, f"Something that was said is lost: please say it again. {error}"))
        self.final(speech, Heard())

    def typed(self, id: int, text: str) -> None:
        now = time.time() - self.epoch
        heard = Heard(text, is_english=not has_chinese(text) and text.lower() != text.upper())
        self._queue(id, partial(self._show, id, heard, now, now, typed=True))

    def say(self, english: str, doubtful: bool) -> None:
        spoken = as_spoken(english, doubtful)
        self._recently_said.append(spoken)
        self._speaker.say(spoken)

    def close(self, timeout: float) -> None:
        self._worker.close(timeout)

    def _queue(self, id: int, job: Callable[[], None]) -> None:
        def counted() -> None:
            try:
                job()
            finally:
                self._pending.remove(id)
                self.changed()

        self._pending.append(id)
        self.changed()
        self._worker.submit(counted)

    def _is_own_voice(self, speech: Speech, heard: Heard) -> bool:
        return is_own_voice(speech, heard, " ".join(self._recently_said))

    def _show_draft(self, speech: Speech, heard: Heard, settled: str) -> None:
        if speech is not self._newest_draft or self._is_own_voice(speech, heard):
            return
        try:
            draft = interpret_draft(speech.number, heard, settled, self._translator)
        except USER_ERRORS:  # the final will report it
            return
        self._drafted.add(speech.number)
        self._publish(draft)

    def _show_speech(self, speech: Speech, heard: Heard) -> None:
        if heard.text and not self._is_own_voice(speech, heard):
            self._show(speech.number, heard, speech.start, speech.end, typed=False)
        elif speech.number in self._drafted:
            self._publish(Withdrawn(speech.number))
        self._drafted.discard(speech.number)

    def _show(self, id: int, heard: Heard, start: float, end: float, *, typed: bool) -> None:
        try:
            utterance = interpret(heard, start, end, self._translator)
        except Exception as error:  # even for a bug, what was said is kept
            self._publish(Problem(Trouble.TRANSLATOR, str(error)))
            utterance = Utterance(start, end, heard.text, "", (*heard.doubts, UNTRANSLATED))
        self._publish(Final(id, utterance, typed, self._save(utterance)))
        if self.settings.speak and utterance.chinese and utterance.english:
            self.say(utterance.english, bool(utterance.doubts))

    def _save(self, utterance: Utterance) -> int | None:
        if not (self._history and self.settings.keep_history):
            return None
        conversation = self.conversation
        start, end = (max(0.0, self.epoch + at - conversation.started) for at in (utterance.start, utterance.end))
        try:
            return self._history.add(
                conversation, utterance.chinese, utterance.english, start=start, end=end, doubts=utterance.doubts
            )
        except USER_ERRORS as error:
            self._publish(Problem(Trouble.HISTORY, f"This line is not in the history. {error}"))
            return None

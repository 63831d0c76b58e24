"""The public translator: the decoder together with what this user has taught it."""

import threading
from functools import partial
from pathlib import Path

from kouyi import paths
from kouyi.stores import corrections
from kouyi.stores.corrections import Correction, Corrections
from kouyi.stores.glossary import Glossary, Term
from kouyi.stores.pairs import checked_pair
from smt.engine import Engine
from smt.pack.folder import Pack
from smt.personal import habits
from smt.personal.memory import Memory
from smt.result import Translation


class Translator:
    """Translates Mandarin into English. One translator is safe to share between threads.

    A change to the glossary or the corrections, from any process, holds from the next call on.
    """

    def __init__(
        self, pack: str | Path | None = None, system: str | None = None, *, home: str | Path | None = None
    ) -> None:
        """`home` is the folder of the glossary and corrections, by default the user's own."""
        self.pack = Path(pack or paths.SHIPPED_PACK).absolute()
        self.system = system
        self.home = Path(home or paths.home()).absolute()
        self.glossary = Glossary(self.home)
        self.corrections = Corrections(self.home)
        self._pack = Pack(self.pack)
        self._engine = Engine(self._pack, system)
        self._lock = threading.Lock()
        self._revisions: object = (None, None)
        self._memory: Memory | None = None
        self._habits: habits.Habits | None = None

    @property
    def weights(self) -> dict[str, float]:
        return self._engine.weights

    def translate(self, text: str, *, quick: bool = False) -> Translation:
        """`quick` gives up a little quality for speed, for text that is still changing."""
        memory, user_habits = self._taught()
        if user_habits and not quick:
            return self.alternatives(text, 1)[0]
        return self._engine.translate(text, memory, quick=quick)

    def alternatives(self, text: str, count: int) -> list[Translation]:
        """Up to `count` different translations, of which the first is what `translate` gives."""
        memory, user_habits = self._taught()
        if not user_habits or count < 1:
            return self._engine.alternatives(text, count, memory)
        return user_habits.reorder(self._engine.alternatives(text, max(count, habits.CANDIDATES), memory))[:count]

    def correct(self, chinese: str, english: str) -> Correction:
        """From now on `chinese` gives exactly `english`, and other sentences use the phrases that this taught."""
        from smt.personal.learning import learn  # not needed to translate

        chinese, english = checked_pair(chinese, english, corrections.MAX_CHINESE, corrections.MAX_ENGLISH)
        untaught = Memory(self.glossary.by_key(), self.corrections.phrases_by_key(without=chinese), {})
        translate = partial(self._engine.alternatives, personal=untaught)
        phrases = learn(chinese, english, translate, self._pack)
        return self.corrections.add(chinese, english, [Term(*phrase) for phrase in phrases])

    def _taught(self) -> tuple[Memory | None, habits.Habits | None]:
        with self._lock:
            revisions = self.glossary.revision(), self.corrections.revision()
            if revisions != self._revisions:
                learned, sentences = self.corrections.phrases_by_key(), self.corrections.sentences_by_key()
                self._memory = Memory(self.glossary.by_key(), learned, sentences)
                enough = len(sentences) >= habits.LEAST_CORRECTIONS
                self._habits = habits.Habits(sentences.values(), self.weights["language_model"]) if enough else None
                self._revisions = revisions
            return self._memory, self._habits

"""What every recogniser does, and what it returns."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import numpy as np

UNCLEAR = "The speech was unclear, so the words may have been misheard."
OTHER_LANGUAGE = "This may be neither Mandarin nor English."
UNSURE_LANGUAGE = "It is unclear whether this was Mandarin or English."


@dataclass(frozen=True)
class Heard:
    """The text is empty where the sound held no words."""

    text: str = ""
    is_english: bool = False
    doubts: tuple[str, ...] = ()


class Recogniser(Protocol):
    def hear(self, samples: np.ndarray, settled: str = "", hints: Sequence[str] = (), draft: bool = False) -> Heard:
        """The words of an utterance, given from its beginning. A `draft` is one that is still being spoken.

        The text will begin with `settled`: whole Chinese clauses from drafts. `hints` are terms that may occur.
        """


class Engine(Recogniser, Protocol):
    """A recogniser as a child process holds it."""

    def interrupt(self) -> None:
        """Called on another thread when the words are no longer wanted. `hear` may then raise Interrupted."""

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
    """Recognition takes two steps, so that a caller who no longer wants the words can skip the second."""

    def listen(self, samples: np.ndarray, draft: bool = False) -> None:
        """Takes an utterance from its beginning. A `draft` is one that is still being spoken."""

    def read(self, settled: str = "", hints: Sequence[str] = ()) -> Heard:
        """The words last listened to. The text will begin with `settled`: whole Chinese clauses from drafts."""

"""What a session publishes. Events are plain values, and arrive on the session's own threads."""

from dataclasses import dataclass, field
from enum import StrEnum

from smt.result import Translation


class State(StrEnum):
    IDLE = "idle"
    LOADING = "loading"
    LISTENING = "listening"
    TRANSLATING = "translating"
    SPEAKING = "speaking"


class Trouble(StrEnum):
    NO_DEVICE = "no_device"
    SILENT = "silent"
    UNPLUGGED = "unplugged"
    NO_MODEL = "no_model"
    RECOGNISER = "recogniser"
    TRANSLATOR = "translator"
    VOICE = "voice"
    HISTORY = "history"


@dataclass(frozen=True)
class Status:
    """`state` is the one thing worth showing. The microphone may be open in any state but IDLE."""

    state: State
    listening: bool


@dataclass(frozen=True)
class Level:
    """Loudness for a meter, from 0 (-60 dB or less) to 1 (full scale)."""

    value: float


@dataclass(frozen=True)
class Partial:
    """An utterance in progress. Settled text only grows; the tentative text after it may change."""

    id: int
    settled_chinese: str
    tentative_chinese: str
    settled_english: str
    tentative_english: str


@dataclass(frozen=True)
class Withdrawn:
    """The partials with this id came to nothing: it was noise, or Kouyi's own voice."""

    id: int


@dataclass(frozen=True)
class Utterance:
    """Times are seconds into the recording or session. English is as heard, with no `chinese`."""

    start: float
    end: float
    chinese: str
    english: str
    doubts: tuple[str, ...] = ()
    translation: Translation | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Final:
    """A finished line, which replaces the partials with its id. `history_id` is None unless it was saved."""

    id: int
    utterance: Utterance
    typed: bool = False
    history_id: int | None = None


@dataclass(frozen=True)
class Problem:
    """Something the user should know. The message names the cause and the remedy."""

    kind: Trouble
    message: str


Event = Status | Level | Partial | Withdrawn | Final | Problem

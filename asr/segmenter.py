"""Cuts a stream of sound into utterances at the speaker's pauses."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count

import numpy as np

from asr import RATE
from asr.vad import FRAME, VoiceDetector

_FRAME_SECONDS = FRAME / RATE
_BEGINS, _CONTINUES = 0.5, 0.35  # probabilities of speech

# Lengths in frames of 32 ms.
_LEAD = 10  # kept before the first voiced frame, for soft consonants
_TAIL = 5  # kept after the last; a silence this long may be the end
_SHORTEST = 3  # fewer voiced frames are a click
_KEPT_SILENCE = 30  # a longer one, which only a held key allows, is shortened to this
_DRAFT_EVERY = 25
_LONGEST = 780  # Whisper takes 30 s, and needs some of that to be silence
_LAST_RESORT = 30  # with no pause at all, the cut falls on the quietest of this many last frames

# The longer someone has been talking (first row, seconds), the shorter the pause that ends the utterance.
_ENDING_PAUSE = ([9.0, 12.0, 18.0, 22.0], [0.8, 0.35, 0.2, 0.06])
_HELD_FOR = 18.0  # while a key is held, no pause ends an utterance shorter than this


class Stage(Enum):
    GOING = auto()
    PAUSED = auto()  # if no more is said, the ENDED that follows has the very same samples
    ENDED = auto()


@dataclass(frozen=True, eq=False)
class Speech:
    """An utterance so far, timed in seconds from the start of the stream."""

    number: int
    stage: Stage
    start: float
    end: float
    samples: np.ndarray = field(repr=False)
    over_voice: bool = False  # whether Kouyi was speaking at the time


class Segmenter:
    def __init__(self, *, held: bool = False) -> None:
        """`held` is for hold-to-talk, where the speaker says when they have finished."""
        self._held = held
        self._detector = VoiceDetector()
        self._frames: list[np.ndarray] = []
        self._times: list[float] = []  # when each of them began
        self._clock = (round(frame * _FRAME_SECONDS, 3) for frame in count())
        self._number = 0
        self._voiced: list[int] = []  # positions in `_frames`
        self._drafted = 0  # the length of `_frames` at the last GOING

    def feed(self, samples: np.ndarray) -> list[Speech]:
        steps = (self._step(frame, probability) for frame, probability in self._detector.feed(samples))
        return [speech for speech in steps if speech]

    def finish(self) -> list[Speech]:
        """Ends the utterance in progress, if there is one."""
        if len(self._voiced) < _SHORTEST:
            return []
        return [self._cut(self._spoken_length())]

    def _step(self, frame: np.ndarray, probability: float) -> Speech | None:
        self._frames.append(frame)
        self._times.append(next(self._clock))
        length = len(self._frames)
        if probability >= (_CONTINUES if self._voiced else _BEGINS):
            self._voiced.append(length - 1)
        if not self._voiced:
            self._forget(max(0, length - _LEAD))
            return None

        silence = length - 1 - self._voiced[-1]
        if len(self._voiced) < _SHORTEST:
            if silence > _LEAD:
                self._forget(length - _LEAD)
            return None
        if silence * _FRAME_SECONDS >= self._ending_pause():
            # After a short pause the next word is near, so it keeps half of the silence.
            return self._cut(self._spoken_length() if silence > _TAIL else length - silence // 2)
        if silence > _KEPT_SILENCE:
            del self._frames[-_LEAD - 1], self._times[-_LEAD - 1]
        elif length >= _LONGEST:
            loudness = np.square(self._frames[-_LAST_RESORT:]).sum(axis=1)
            return self._cut(length - _LAST_RESORT + int(loudness.argmin()))
        if silence == _TAIL:
            return self._speech(Stage.PAUSED, length)
        resumed = self._voiced[-1] - self._voiced[-2] > _TAIL
        if silence == 0 and (resumed or length - self._drafted >= _DRAFT_EVERY):
            self._drafted = length
            return self._speech(Stage.GOING, length)
        return None

    def _ending_pause(self) -> float:
        seconds = len(self._frames) * _FRAME_SECONDS
        if self._held and seconds < _HELD_FOR:
            return np.inf
        return float(np.interp(seconds, *_ENDING_PAUSE))

    def _spoken_length(self) -> int:
        return min(len(self._frames), self._voiced[-1] + 1 + _TAIL)

    def _speech(self, stage: Stage, length: int) -> Speech:
        first, last = self._voiced[0], min(length - 1, self._voiced[-1])
        end = round(self._times[last] + _FRAME_SECONDS, 3)
        return Speech(self._number, stage, self._times[first], end, np.concatenate(self._frames[:length]))

    def _cut(self, length: int) -> Speech:
        speech = self._speech(Stage.ENDED, length)
        self._number += 1
        self._forget(length)
        return speech

    def _forget(self, length: int) -> None:
        del self._frames[:length], self._times[:length]
        self._voiced = [position - length for position in self._voiced if position >= length]
        self._drafted = 0

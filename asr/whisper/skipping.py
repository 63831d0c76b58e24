"""Whisper sometimes leaves out whole sentences of a long utterance, most often where the speaker changes."""

from difflib import SequenceMatcher

import numpy as np

from asr import RATE
from asr.recogniser import Heard

_LONG_SECONDS = 8
_FEWEST_CHARACTERS, _FEWEST_LETTERS = 3.0, 8.0  # a second; ordinary speech has about 5 and 14
_PAUSE = RATE // 5


def is_sparse(heard: Heard, samples: np.ndarray) -> bool:
    seconds = len(samples) / RATE
    fewest = _FEWEST_LETTERS if heard.is_english else _FEWEST_CHARACTERS
    return seconds > _LONG_SECONDS and 0 < len(heard.text) < fewest * seconds


def halves(samples: np.ndarray) -> list[np.ndarray]:
    """Cut at the quietest moment of the middle half."""
    quarter = len(samples) // 4
    energy = np.cumsum(np.square(samples[quarter:-quarter], dtype=np.float64))
    return np.split(samples, [quarter + int((energy[_PAUSE:] - energy[:-_PAUSE]).argmin()) + _PAUSE // 2])


def fuller(whole: Heard, parts: list[Heard], settled: str) -> Heard:
    """The parts together if they hold clearly more; otherwise the speaker was just slow."""
    parts = [part for part in parts if part.text]
    is_english = all(part.is_english for part in parts)
    text = (" " if is_english else "").join(part.text for part in parts)
    if settled:
        *matches, _ = SequenceMatcher(None, settled, text, autojunk=False).get_matching_blocks()
        ends = [match.b + len(settled) - match.a for match in matches if match.size > 1]
        text = settled + text[ends[-1] if ends else 0 :]
    if len(text) < 1.2 * len(whole.text):
        return whole
    doubts = dict.fromkeys(doubt for part in parts for doubt in part.doubts)
    return Heard(text, is_english and not settled, tuple(doubts))

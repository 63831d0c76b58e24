"""From a device's sound to utterances, with Kouyi's own voice taken out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np

from asr import RATE
from asr.echo import EchoCanceller
from asr.echo_delay import LONGEST_DELAY
from asr.recogniser import OTHER_LANGUAGE, UNSURE_LANGUAGE, Heard
from asr.segmenter import Segmenter, Speech

_LIKENESS = 0.6


def speeches(blocks: Iterable[tuple[np.ndarray, np.ndarray]], *, held: bool) -> Iterator[Speech]:
    """`blocks` pairs what was heard with what was played."""
    canceller, segmenter = EchoCanceller(), Segmenter(held=held)
    position = echoes_until = 0

    def marked(found: list[Speech]) -> Iterator[Speech]:
        return (replace(speech, over_voice=speech.start * RATE < echoes_until) for speech in found)

    for heard, played in blocks:
        position += len(heard)
        if played.any():
            echoes_until = position + LONGEST_DELAY
        yield from marked(segmenter.feed(canceller.feed(heard, played)))
    yield from marked(segmenter.feed(canceller.finish()) + segmenter.finish())


def is_own_voice(speech: Speech, heard: Heard, recently_said: str) -> bool:
    """Catches what a distorting loudspeaker gets past the echo canceller: scraps of Kouyi's English."""
    if not speech.over_voice:
        return False
    if not heard.is_english:
        return OTHER_LANGUAGE in heard.doubts or UNSURE_LANGUAGE in heard.doubts
    words, said = (re.findall(r"\w+", text.lower()) for text in (heard.text, recently_said))
    shared = sum(block.size for block in SequenceMatcher(None, words, said, autojunk=False).get_matching_blocks())
    return bool(heard.doubts) or shared >= _LIKENESS * len(words)

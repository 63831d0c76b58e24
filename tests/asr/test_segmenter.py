from itertools import pairwise

import numpy as np
import pytest

from asr import RATE
from asr.segmenter import Segmenter, Stage
from tests.support.sound import espeak, read_samples, silence


def segment(samples, block=1024, **options):
    segmenter = Segmenter(**options)
    found = [speech for start in range(0, len(samples), block) for speech in segmenter.feed(samples[start:][:block])]
    return found + segmenter.finish()


def ended(samples, **options):
    return [speech for speech in segment(samples, **options) if speech.stage is Stage.ENDED]


def with_pause(seconds):
    return np.concatenate(
        [silence(1), espeak("I would like to buy"), silence(seconds), espeak("two tickets"), silence(1)]
    )


@pytest.mark.parametrize(("pause", "utterances"), [(0.5, 1), (0.6, 1), (1.1, 2)])
def test_a_hesitation_does_not_split_a_sentence_but_a_pause_does(pause, utterances):
    assert len(ended(with_pause(pause))) == utterances


def test_no_pause_splits_while_the_key_is_held():
    (speech,) = ended(with_pause(40), held=True)
    assert speech.end > 42
    assert len(speech.samples) < 5 * RATE


def test_the_end_repeats_the_samples_of_the_last_pause():
    *_, paused, last = segment(with_pause(0.5))
    assert (paused.stage, last.stage) == (Stage.PAUSED, Stage.ENDED)
    assert np.array_equal(paused.samples, last.samples)


def test_going_on_after_a_pause_is_told_at_once():
    found = segment(with_pause(0.5))
    paused, going = next(pair for pair in pairwise(found) if pair[0].stage is Stage.PAUSED)
    assert going.stage is Stage.GOING
    assert going.end - paused.end < 0.7


def test_times_are_those_of_the_voice():
    word = espeak("tickets")
    (speech,) = ended(np.concatenate([silence(3), word, silence(2)]))
    assert speech.start == pytest.approx(3, abs=0.1)
    assert speech.end == pytest.approx(3 + len(word) / RATE, abs=0.2)


@pytest.mark.parametrize("block", [100, 512, 100_000])
def test_the_size_of_the_blocks_does_not_matter(block):
    sound = with_pause(1.2)
    assert [(s.start, s.end) for s in ended(sound, block=block)] == [(s.start, s.end) for s in ended(sound)]


@pytest.mark.parametrize("held", [False, True])
def test_speech_with_no_pause_at_all_is_cut_short_of_whispers_limit_and_loses_no_sample(held):
    sound = np.tile(espeak("many more lovely morning meals are normally on our menu")[800:-1600], 25)
    pieces = [speech.samples for speech in ended(sound, held=held)]
    assert len(pieces) > 2
    assert max(map(len, pieces)) <= 25 * RATE
    joined = np.concatenate(pieces)
    assert len(sound) - len(joined) < 512
    assert np.array_equal(joined, sound[: len(joined)])


def test_a_quiet_speaker_is_heard(clips):
    sound = read_samples(clips("aishell")[0].path)
    (loud,), (quiet,) = ended(sound), ended(sound * 0.01 / np.abs(sound).max())
    assert (quiet.start, quiet.end) == pytest.approx((loud.start, loud.end), abs=0.3)

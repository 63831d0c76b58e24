import numpy as np
import pytest

from asr import RATE
from asr.echo import EchoCanceller
from asr.echo_delay import LONGEST_DELAY, delays_by_sample
from tests.support.room import convolve, room_response
from tests.support.sound import espeak

LENGTH = 7 * RATE


def placed(samples, start=0.5):
    return np.pad(samples, (round(start * RATE), LENGTH))[:LENGTH]


def cleaned(heard, played):
    canceller = EchoCanceller()
    blocks = [canceller.feed(heard[at : at + 700], played[at : at + 700]) for at in range(0, len(heard), 700)]
    return np.concatenate([*blocks, canceller.finish()])


def decibels(samples, reference):
    return 10 * np.log10(np.sum(samples**2) / np.sum(reference**2) + 1e-12)


@pytest.fixture(scope="module")
def voice():
    return placed(espeak("Excuse me, where is the nearest station? I would like two tickets."))


@pytest.fixture(scope="module")
def talker():
    return placed(0.6 * espeak("Meanwhile somebody else keeps on talking about the weather today", "en-gb+f3"), 1)


@pytest.mark.parametrize("delay", [0.0, 0.6, 1.1])
def test_the_echo_goes(voice, delay):
    echo = convolve(voice, room_response(delay))[:LENGTH]
    assert decibels(cleaned(echo, voice), echo) < -20


def test_the_delay_may_jump_but_a_reflection_is_no_jump(voice):
    played = np.pad(voice[: 3 * RATE], (LONGEST_DELAY, 0))
    early, late = (played[LONGEST_DELAY - delay :][: 3 * RATE] for delay in (3000, 4000))
    jumped = delays_by_sample(np.concatenate([early[: 2 * RATE], late[2 * RATE :]]), played)
    assert (jumped[0], jumped[-1]) == (3000, 4000)
    assert np.sum(jumped == 3000) == pytest.approx(2 * RATE, abs=RATE / 10)
    assert len(set(delays_by_sample(early + late, played))) == 1


def test_whoever_talks_over_it_stays(voice, talker):
    echo = convolve(voice, room_response(0.6))[:LENGTH]
    assert decibels(cleaned(talker + echo, voice) - talker, talker) < decibels(echo, talker) - 8


def test_with_headphones_the_talker_is_all_but_untouched(voice, talker):
    assert decibels(cleaned(talker, voice) - talker, talker) < -15


def test_while_nothing_plays_the_sound_passes_at_once_and_unchanged(talker):
    assert np.array_equal(EchoCanceller().feed(talker, np.zeros_like(talker)), talker)


@pytest.mark.parametrize("length", [0, 100, 5000])
def test_stopping_in_mid_echo_returns_every_sample(voice, length):
    played = voice[RATE:][:length]
    assert len(cleaned(played / 2, played)) == length

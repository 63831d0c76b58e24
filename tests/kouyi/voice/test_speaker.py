import multiprocessing
import os
import signal
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from asr import RATE
from asr.capture import Playback
from kouyi.downloads.catalogue import CATALOGUE
from kouyi.downloads.store import ModelStore
from kouyi.settings import Settings
from kouyi.voice.renderer import ENGINE_NAME, Renderer, list_voices
from kouyi.voice.speaker import Speaker
from tests.support.sound import wait_until


@pytest.fixture
def problems():
    return []


@pytest.fixture
def speaker(sound_server, problems):
    with closing(Speaker(Settings(), Playback(), lambda: None, problems.append)) as speaker:
        yield speaker


@pytest.fixture(scope="module")
def renderer():
    with closing(Renderer()) as renderer:
        yield renderer


def say_all(speaker, *phrases):
    for phrase in phrases:
        speaker.say(phrase)
    wait_until(lambda: not speaker.speaking, "the voice to finish")


def bursts(samples):
    """How many sounds there are, with a fifth of a second of silence between."""
    loud = np.flatnonzero(np.abs(samples) > 0.01)
    return int(np.sum(np.diff(loud, prepend=-RATE) > RATE // 5))


def hang_engine():
    engine = max(
        (child for child in multiprocessing.active_children() if child.name == ENGINE_NAME), key=lambda c: c.pid
    )
    os.kill(engine.pid, signal.SIGSTOP)
    return engine


def test_twenty_phrases_in_a_row_are_all_spoken(speaker, sound_server, problems):
    speaker.settings = Settings(speed=2)
    with sound_server.recording() as heard:
        say_all(speaker, *["No", "Me", "Oh", "Now"] * 5)
        heard.wait_for_more(0.3)
    assert bursts(heard.samples) == 20
    assert not problems


def test_speaking_stops_at_once_and_can_start_again(speaker, sound_server):
    with sound_server.recording() as heard:
        speaker.say("This goes on and on. " * 60)
        heard.wait_for_sound()
        speaker.stop()
        said = heard.seconds_of_sound()
        assert not speaker.speaking
        heard.wait_for_more(1.5)
        assert heard.seconds_of_sound() - said < 0.5
    with sound_server.recording() as heard:
        say_all(speaker, "Now")
        heard.wait_for_more(0.3)
    assert bursts(heard.samples) == 1


def test_a_hung_engine_is_replaced_and_the_phrase_still_spoken(speaker, sound_server, problems):
    say_all(speaker, "Oh")
    engine = hang_engine()
    with sound_server.recording() as heard:
        say_all(speaker, "Still here")
        heard.wait_for_sound()
    assert not engine.is_alive()
    assert not problems


def test_closing_ends_a_hung_engine(speaker, problems):
    say_all(speaker, "Oh")
    engine = hang_engine()
    speaker.say("Never said")
    speaker.close()
    wait_until(lambda: not engine.is_alive(), "the engine to end")
    assert not problems


def test_the_chosen_speaker_is_used_and_a_missing_one_reported(speaker, sound_server, problems):
    speaker.settings = Settings(output="headset")
    say_all(speaker, "Hello")
    assert ["not connected" in problem for problem in problems] == [True]
    sound_server.add_speaker("headset", 44100, 1)
    with sound_server.recording() as default, sound_server.recording("headset") as chosen:
        say_all(speaker, "Hello again")
        chosen.wait_for_sound()
    speaker.close()
    sound_server.unplug("headset")
    assert default.seconds_of_sound() == 0


def test_voice_and_speed_can_be_chosen(renderer):
    first, *_, last = (voice for voice in list_voices(Settings()) if "Piper" not in voice.name)
    assert "English" in first.name
    lengths = [
        len(renderer.render("Where is the station?", Settings(voice=voice, speed=speed)).samples)
        for voice, speed in [(first.id, 1), (first.id, 2), (last.id, 1), ("uninstalled", 1)]
    ]
    assert lengths[1] < 0.7 * lengths[0]
    assert lengths[2] != lengths[0]
    assert lengths[3] == pytest.approx(lengths[0], rel=0.02)


def test_text_is_never_taken_for_commands(renderer):
    plain, marked = (
        len(renderer.render(text, Settings()).samples) for text in ("one silence two", "one\0<silence> two")
    )
    assert marked == pytest.approx(plain, rel=0.1)


def test_piper_speaks_when_the_extra_is_installed(renderer):
    pytest.importorskip("piper")
    ModelStore.chosen(Settings()).get(CATALOGUE["piper-ljspeech"])
    settings = Settings(voice=list_voices(Settings())[0].id)
    assert settings.voice == "piper-ljspeech"
    usual, fast = (renderer.render("Where is the station?", replace(settings, speed=speed)) for speed in (1, 2))
    assert usual.rate / 2 < len(usual.samples) < 3 * usual.rate
    assert len(fast.samples) < len(usual.samples)

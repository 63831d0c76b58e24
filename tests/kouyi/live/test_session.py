"""A whole session: the real sound server, Whisper, pack and voice."""

import multiprocessing
import os
import signal
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from asr.recogniser import UNCLEAR, Heard
from asr.segmenter import Speech, Stage
from benchmarks.speech_clips import error_rate
from kouyi import Translator
from kouyi.live.events import Final, Level, Partial, Problem, State, Status, Trouble
from kouyi.live.interpret import interpret_draft
from kouyi.live.listener import is_own_voice
from kouyi.live.meter import Meter
from kouyi.live.session import Session
from kouyi.settings import Settings
from kouyi.stores.history import History
from tests.support.events import Events
from tests.support.sound import espeak, read_samples, silence

QUIET = Settings(speak=False)


@pytest.fixture
def events():
    return Events()


@pytest.fixture
def open_session(sound_server, events):
    def open_session(settings=QUIET, history=None, publish=events.append, drafts=False):
        return stack.enter_context(closing(Session(Translator(), publish, settings, history, drafts=drafts)))

    with ExitStack() as stack:
        yield open_session


def finish(session):
    session.stop()
    assert session.wait(120)


def test_alternating_speakers_are_each_saved_then_shown_and_only_mandarin_is_spoken(
    open_session, events, sound_server, whisper_model, clips
):
    history, saved_when_shown = History(), []

    def publish(event):
        if isinstance(event, Final):
            saved_when_shown.append(event.history_id in [entry.id for entry in history.entries()])
        events.append(event)

    session = open_session(Settings(), history, publish)
    events.start(session)
    mandarin = clips("aishell")[4]
    with sound_server.recording() as speaker:
        sound_server.play(espeak("Take two tablets every morning."))
        english = events.wait_for(Final).utterance
        speaker.wait_for_more(1)
        assert speaker.seconds_of_sound() == 0
        sound_server.play(mandarin.path)
        translated = events.wait_for(Final, 2).utterance
        speaker.wait_for_sound()
    session.stop_speaking()
    sound_server.play(espeak("Come back in a week."))
    finish(session)

    assert [bool(line.chinese) for line in events.lines] == [False, True, False]
    assert "morning" in english.english
    assert error_rate([mandarin.chinese], [translated.chinese]) < 0.25
    assert "Europe" in translated.english
    assert saved_when_shown == [True] * 3
    assert {status.state for status in events.of(Status)} == set(State)
    assert max(level.value for level in events.of(Level)) > 0.6


def test_it_does_not_hear_itself_and_does_hear_whoever_talks_over_it(
    open_session, events, sound_server, whisper_model, clips
):
    session = open_session()
    events.start(session)
    clip = clips("aishell")[2]
    talker = read_samples(clip.path)
    with sound_server.room(delay=0.6), sound_server.recording("mic_feed") as microphone:
        session.say("Excuse me, where is the nearest train station?")
        microphone.wait_for_sound(1.5)
        events.wait_for_state(State.LISTENING)
        microphone.wait_for_more(2)
        session.say("I would like to buy two tickets to Beijing for tomorrow morning, and a map of the city as well.")
        sound_server.play(talker * (0.04 / talker.std()))
        microphone.wait_for_more(1.5)
    finish(session)
    assert all(line.chinese for line in events.lines)
    assert error_rate([clip.chinese], ["".join(line.chinese for line in events.lines)]) < 0.3


def test_partials_come_while_talking_and_settled_text_never_changes(
    open_session, events, sound_server, whisper_model, clips
):
    session = open_session(drafts=True)
    events.start(session, hold=True)
    for number, clip in enumerate(clips("aishell")[index] for index in (6, 7)):
        sound_server.play(clip.path)
        events.wait_for(Partial, number + 1)
    assert not events.lines  # the key is still held
    finish(session)

    (final,), partials = events.of(Final), events.of(Partial)
    assert {partial.id for partial in partials} == {final.id}
    assert partials[0].tentative_chinese
    assert partials[0].tentative_english
    settled = [(p.settled_chinese, p.settled_english) for p in partials] + [
        (final.utterance.chinese, final.utterance.english)
    ]
    assert all(later[side].startswith(earlier[side]) for earlier, later in pairwise(settled) for side in (0, 1))


def test_english_settles_by_whole_sentences_that_the_final_repeats():
    translator = Translator()
    draft = interpret_draft(1, Heard("我生病了。我头疼，想去"), "我生病了。我头疼，", translator)
    assert (draft.settled_chinese, draft.tentative_chinese) == ("我生病了。我头疼，", "想去")
    assert draft.settled_english == translator.translate("我生病了。").english
    assert translator.translate("我生病了。我头疼，想去医院。").english.startswith(draft.settled_english)


def test_words_said_while_the_model_loads_or_after_it_crashed_are_heard(
    open_session, events, sound_server, whisper_model
):
    session = open_session()
    session.start()
    events.wait_for(Level)
    sound_server.play(espeak("Good morning."))
    events.wait_for(Final)
    for child in multiprocessing.active_children():
        if child.name == "The recogniser":
            child.kill()
    sound_server.play(espeak("Good evening."))
    finish(session)
    assert ["ning" in line.english for line in events.lines] == [True, True]
    assert Trouble.RECOGNISER not in events.troubles


def test_it_closes_though_the_recogniser_has_hung(open_session, events, sound_server, whisper_model):
    session = open_session()
    events.start(session)
    (recogniser,) = (child for child in multiprocessing.active_children() if child.name == "The recogniser")
    os.kill(recogniser.pid, signal.SIGSTOP)
    sound_server.play(espeak("Good morning."))
    events.wait_for_state(State.TRANSLATING)
    session.close()
    assert not recogniser.is_alive()


def test_vosk_streams_partials_and_a_final(open_session, events, sound_server, vosk_model, monkeypatch):
    monkeypatch.setenv("KOUYI_MODELS", str(vosk_model.parent))
    session = open_session()
    events.start(session, hold=True)
    sound_server.play(espeak("안녕하세요 오늘 날씨가 정말 좋습니다", "ko"))
    events.wait_for(Partial)
    finish(session)
    assert [bool(line.chinese) for line in events.lines] == [True]


def test_an_unplugged_microphone_stops_listening_until_it_is_picked_again(
    open_session, events, sound_server, whisper_model
):
    sound_server.add_microphone("headset", 44100, 1)
    session = open_session(replace(QUIET, source="headset"))
    events.start(session, hold=True)
    sound_server.play(np.concatenate([espeak("Good morning."), silence(0.3)]), "headset")
    sound_server.unplug("headset")
    assert session.wait(120)
    assert Trouble.UNPLUGGED in events.troubles
    assert events.of(Status)[-1] == Status(State.IDLE, listening=False)

    session.start()
    assert session.wait(120)
    assert events.troubles[-1] is Trouble.NO_DEVICE
    session.type("谢谢")
    sound_server.add_microphone("headset")
    events.start(session)
    sound_server.play(espeak("Good evening."), "headset")
    finish(session)
    sound_server.unplug("headset")
    assert [final.typed for final in events.of(Final)] == [False, True, False]


def test_with_no_microphone_it_says_what_to_do(events, sound_server):
    sound_server.unplug("mic")
    try:
        with closing(Meter("", events.append)):
            problem = events.wait_for(Problem)
    finally:
        sound_server.add_microphone("mic")
    assert problem.kind is Trouble.NO_DEVICE
    assert "type the Chinese" in problem.message


@pytest.mark.parametrize("damaged", [False, True])
def test_with_no_working_model_it_says_so_and_typing_works(open_session, events, tmp_path, monkeypatch, damaged):
    monkeypatch.setenv("KOUYI_MODELS", str(tmp_path))
    if damaged:
        (tmp_path / "whisper-small").mkdir()
        for name in ("model.bin", "tokenizer.json"):
            (tmp_path / "whisper-small" / name).write_bytes(b"\x06\0\0\0")
    session = open_session()
    session.start()
    assert session.wait(120)
    session.type(" 谢谢 ")
    session.type("Hello there")
    assert session.wait(120)
    (problem,) = (problem for problem in events.of(Problem) if problem.kind is Trouble.NO_MODEL)
    assert f"kouyi models {'remove' if damaged else 'get'} whisper-small" in problem.message
    assert "thank" in events.lines[0].english.lower()
    assert (events.lines[1].chinese, events.lines[1].english) == ("", "Hello there")


def test_a_line_that_cannot_be_saved_is_still_shown(open_session, events, tmp_path):
    (tmp_path / "file").touch()
    open_session(history=History(tmp_path / "file" / "folder")).type("谢谢")
    assert events.wait_for(Final).history_id is None
    assert events.troubles == [Trouble.HISTORY]


def test_history_follows_the_setting_and_the_conversation(open_session):
    history = History()
    session = open_session(history=history)
    for text, keep in [("一", True), ("二", False), ("三", True)]:
        session.configure(replace(QUIET, keep_history=keep))
        session.new_conversation()
        session.type(text)
        assert session.wait(120)
    assert [entry.chinese for entry in history.entries()] == ["一", "三"]
    assert len(history.sessions()) == 2


def test_a_doubtful_line_does_not_sound_sure(open_session, sound_server):
    session, lengths = open_session(), []
    for doubtful in (False, True):
        with sound_server.recording() as speaker:
            session.say("No.", doubtful)
            assert session.wait(120)
            speaker.wait_for_more(0.3)
        lengths.append(speaker.seconds_of_sound())
    assert lengths[1] > lengths[0] + 0.2 > 0.2


@pytest.mark.parametrize(
    ("heard", "over_voice", "own"),
    [
        (Heard("the nearest station", True), True, True),
        (Heard("to fashion", True, (UNCLEAR,)), True, True),
        (Heard("the nearest station", True), False, False),
        (Heard("Turn left at the bank.", True), True, False),
        (Heard("车站在哪里？", False, (UNCLEAR,)), True, False),
    ],
)
def test_scraps_of_its_own_voice_are_told_from_a_reply(heard, over_voice, own):
    speech = Speech(0, Stage.ENDED, 0, 1, silence(1), over_voice)
    assert is_own_voice(speech, heard, "Where is the nearest station?") is own

"""Sessions that take minutes of real time. They all run at once, each on a microphone of its own."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import numpy as np
import pytest

from asr import RATE
from asr.recogniser import Heard
from asr.segmenter import Segmenter, Stage
from benchmarks.speech_clips import SPEECH, error_rate, read_clips
from kouyi import Translator
from kouyi.live.events import Partial, Problem, Trouble
from kouyi.live.recogniser_process import RecogniserProcess
from kouyi.live.session import Session
from kouyi.settings import Settings
from tests.support.events import Events
from tests.support.sound import espeak, read_samples, silence

NUMBERS = range(21, 71)


class SlowCounter:
    """Knows the spoken NUMBERS by their waveforms, and is slower than they come."""

    streams = False

    def __init__(self, spoken):
        self._spectra = np.array([np.fft.rfft(sound / np.linalg.norm(sound), 2**16) for sound in spoken])

    def hear(self, samples, *_):
        time.sleep(2.2)
        matches = np.fft.irfft(np.fft.rfft(samples, 2**16) * self._spectra.conj()).max(axis=1)
        return Heard(f"{NUMBERS[matches.argmax()]}号")

    def load(self):
        pass

    def close(self):
        pass


def voiced(clip):
    segmenter = Segmenter()
    found = segmenter.feed(sound := read_samples(clip.path)) + segmenter.finish()
    ends = [speech for speech in found if speech.stage is Stage.ENDED]
    return sound[round((ends[0].start - 0.1) * RATE) : round((ends[-1].end + 0.1) * RATE)]


def two_minutes():
    chosen, sounds = [], []
    for clip in read_clips("fleurs"):
        if sum(map(len, sounds)) < 120 * RATE:
            sound = voiced(clip)
            chosen.append(clip)
            sounds.append(sound * (0.05 / sound.std()))
    return "".join(clip.chinese for clip in chosen), np.concatenate(sounds)


def minute_then_word(*names):
    noises = [read_samples(SPEECH / "noise" / f"{name}.flac") for name in names]
    minute = np.concatenate([np.resize(noise, 60 * RATE // len(noises)) for noise in noises])
    return np.concatenate([minute, silence(1), voiced(read_clips("aishell")[6])[: round(0.55 * RATE)], silence(0.5)])


@pytest.fixture(scope="module")
def runs(sound_server, whisper_model, tmp_path_factory):
    translator = Translator(system="hiero", home=tmp_path_factory.mktemp("home"))

    def run(name, sound, spawn=RecogniserProcess):
        events, settings = Events(), Settings(source=name, speak=False)
        sound_server.add_microphone(name)
        with closing(Session(translator, events.append, settings, drafts=False, spawn=spawn)) as session:
            events.start(session)
            sound_server.play(sound, name)
            session.stop()
            assert session.wait(400)
        sound_server.unplug(name)
        assert set(events.troubles) <= {Trouble.SILENT}, events.of(Problem)
        return events

    spoken = [espeak(str(number)) for number in NUMBERS]
    fifty = np.concatenate([part for sound in spoken for part in (silence(1.05), sound)])
    plans = {
        "fifty": partial(run, sound=fifty, spawn=lambda *_: SlowCounter(spoken)),
        "silence": partial(run, sound=np.concatenate([silence(60), espeak("Yes.")])),
    }
    if SPEECH.is_dir():
        plans["noise"] = partial(run, sound=minute_then_word("coffee-shop", "fireplace", "wind"))
        plans["music"] = partial(run, sound=minute_then_word("music-vibe-ace"))
        plans["unbroken"] = partial(run, sound=two_minutes()[1])
    with ThreadPoolExecutor(len(plans)) as pool:
        yield {name: pool.submit(plan, name) for name, plan in plans.items()}


def test_fifty_quick_utterances_all_arrive_once_and_in_order_with_the_one_in_progress_at_stop(runs):
    assert [line.chinese for line in runs["fifty"].result().lines] == [f"{number}号" for number in NUMBERS]


def test_a_minute_of_silence_gives_advice_and_no_caption_and_then_a_word_gets_through(runs):
    events = runs["silence"].result()
    assert [line.english.strip(".!") for line in events.lines] == ["Yes"]
    assert events.troubles == [Trouble.SILENT]


@pytest.mark.parametrize("name", ["noise", "music"])
def test_a_minute_of_noise_gives_no_caption_and_then_a_word_gets_through(runs, clips, name):
    events = runs[name].result()
    (line,) = events.lines
    assert line.chinese.startswith(clips("aishell")[6].chinese[:2])
    assert len({draft.id for draft in events.of(Partial)}) <= 1


def test_two_unbroken_minutes_are_cut_at_pauses_and_lose_nothing(runs, clips):
    reference, sound = two_minutes()
    lines = runs["unbroken"].result().lines
    assert len(sound) >= 120 * RATE
    assert max(line.end - line.start for line in lines) < 24  # longer would be a cut of last resort
    assert error_rate([reference], ["".join(line.chinese for line in lines)]) < 0.2

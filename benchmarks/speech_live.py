"""The live path through a private sound server. Needs PulseAudio, and a quiet machine.

python -m benchmarks.speech_live latency   from the end of speech to the final line, in real time
python -m benchmarks.speech_live idle      processor time while nobody talks
python -m benchmarks.speech_live memory    over an hour of speech, replayed as fast as it is recognised
"""

import argparse
import itertools
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from unittest.mock import patch

import numpy as np
import psutil

from asr import RATE
from asr.vad import FRAME, VoiceDetector
from benchmarks.speech_clips import read_clips
from kouyi import Translator
from kouyi.live.events import Event, Final, Partial, State, Status
from kouyi.live.session import Session
from kouyi.settings import Settings
from kouyi.stores.history import History
from tests.support.events import Events
from tests.support.sound import SoundServer, read_samples, silence

_WARM_UP_SECONDS = 8  # for the drafter and the voice, which load in the background


def end_of_speech(sound: np.ndarray) -> float:
    """The last frame that is speech and within 30 dB of the loudest, which is before the detector lets go."""
    frames, probabilities = zip(*VoiceDetector().feed(sound), strict=True)
    power = np.square(frames).mean(axis=1)
    return float(np.flatnonzero((np.array(probabilities) > 0.5) & (power > power.max() / 1000))[-1] + 1) * FRAME / RATE


def processes() -> list[psutil.Process]:
    ours = [psutil.Process(), *psutil.Process().children()]
    return [process for process in ours if process.name() not in ("pulseaudio", "pacat", "parec")]


def latency(server: SoundServer, args: argparse.Namespace) -> None:
    events, finals, partials = Events(), [], []

    def publish(event: Event) -> None:
        if isinstance(event, Final | Partial):
            (finals if isinstance(event, Final) else partials).append(time.monotonic())
        events.append(event)

    delays, with_partial = [], 0
    with closing(Session(Translator(), publish, Settings(model=args.model), History())) as session:
        events.start(session)
        time.sleep(_WARM_UP_SECONDS)
        for clip in read_clips("everyday")[: args.clips]:
            sound = read_samples(clip.path)
            with server.recording("mic_feed") as microphone:
                # A second recorder tells when the sound really reached the microphone.
                opened, offset = time.monotonic(), len(microphone.samples)
                server.play(np.concatenate([sound, silence(1)]))
                arrived = np.concatenate([microphone.samples, silence(1)])
            size = len(arrived) + len(sound)
            lag = np.fft.irfft(np.fft.rfft(arrived, size) * np.fft.rfft(sound, size).conj(), size).argmax()
            ended = opened + (lag - offset) / RATE + end_of_speech(sound)
            events.wait_for_state(State.LISTENING)
            delays.append(finals[-1] - ended if finals and finals[-1] > ended else np.inf)
            with_partial += any(opened < at < ended for at in partials)
    median, slow = np.percentile(delays, [50, 95], method="higher")
    print("each:", *(f"{delay:.2f}" for delay in delays))
    print(f"{len(delays)} clips: median {median:.2f} s, 95th percentile {slow:.2f} s, longest {max(delays):.2f} s")
    print(f"{with_partial} showed a partial before the speech ended")


def idle(server: SoundServer, args: argparse.Namespace) -> None:
    events = Events()
    with closing(Session(Translator(), events.append, Settings(model=args.model))) as session:
        events.start(session)
        time.sleep(_WARM_UP_SECONDS)
        before, began = sum(sum(process.cpu_times()[:2]) for process in processes()), time.monotonic()
        server.play(np.random.default_rng(0).normal(0, 0.003, 30 * RATE))
        used = sum(sum(process.cpu_times()[:2]) for process in processes()) - before
        print(f"{used / (time.monotonic() - began):.1%} of a core, in {len(processes())} processes")


def memory(server: SoundServer, args: argparse.Namespace) -> None:
    """A sound server cannot run fast, so here the clips stand in for the device."""
    clips = [clip for name in ("everyday", "covost2", "fleurs") for clip in read_clips(name)]
    order = np.random.default_rng(0).permutation(len(clips))
    counts, status = {"lines": 0}, [Status(State.IDLE, False)]

    def publish(event: Event) -> None:
        counts["lines"] += isinstance(event, Final)
        if isinstance(event, Status):
            status[0] = event

    def replay(*_: Any) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        seconds, reported = 0.0, 0
        for number in itertools.cycle(order):
            sound = np.concatenate([read_samples(clips[number].path), silence(1)])
            for block in np.array_split(sound, len(sound) // FRAME):
                yield block, np.zeros_like(block)
            while status[0].state is not State.LISTENING:
                time.sleep(0.01)
            seconds += len(sound) / RATE
            if seconds >= (reported + 1) * args.minutes * 10:
                reported += 1
                sizes = [process.memory_info().rss // 10**6 for process in processes()]
                print(f"{seconds / 60:.0f} min, {counts['lines']} lines: {sum(sizes)} MB {sizes}", flush=True)
                if reported == 6:
                    return

    settings = Settings(model=args.model, speak=False)
    with (
        patch("kouyi.live.session.metered", replay),
        closing(Session(Translator(), publish, settings, History())) as session,
    ):
        session.start()
        session.wait()


def main() -> None:
    measures = {"latency": latency, "idle": idle, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--model", default="whisper-small")
    parser.add_argument("--clips", type=int, help="for latency: only the first few")
    parser.add_argument("--minutes", type=int, default=60, help="for memory")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, closing(SoundServer(folder)) as server:
        os.environ.update(server.environment, KOUYI_HOME=folder)
        measures[args.measure](server, args)


if __name__ == "__main__":
    main()

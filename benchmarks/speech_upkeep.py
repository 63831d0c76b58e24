"""What a session costs over time: processor time in silence, and memory over an hour. See speech_live."""

import itertools
import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from unittest.mock import patch

import numpy as np

from asr import RATE
from asr.vad import FRAME
from benchmarks.speech_clips import read_clips
from benchmarks.speech_sandbox import WARM_UP_SECONDS, processes, processor_seconds, sandbox
from kouyi import Translator
from kouyi.live.events import Event, Final, Partial, State, Status
from kouyi.live.session import Session
from kouyi.settings import Settings
from kouyi.stores.history import History
from tests.support.events import Events
from tests.support.sound import read_samples, silence

_REAL_TIME_EVERY = 20  # clips; only these leave time for partials


def idle(model: str) -> None:
    events = Events()
    with sandbox() as server, closing(Session(Translator(), events.append, Settings(model=model))) as session:
        events.start(session)
        time.sleep(WARM_UP_SECONDS)
        before, began = processor_seconds(), time.monotonic()
        server.play(np.random.default_rng(0).normal(0, 0.003, 30 * RATE))
        used = processor_seconds() - before
        print(f"{used / (time.monotonic() - began):.1%} of a core, in {len(processes())} processes")


def memory(model: str, minutes: int) -> None:
    """A sound server cannot run fast, so here the clips stand in for the device."""
    clips = [clip for name in ("everyday", "covost2", "fleurs") for clip in read_clips(name)]
    order = np.random.default_rng(0).permutation(len(clips))
    counts, status = {"lines": 0, "partials": 0}, [Status(State.IDLE, False)]

    def publish(event: Event) -> None:
        counts["lines"] += isinstance(event, Final)
        counts["partials"] += isinstance(event, Partial)
        if isinstance(event, Status):
            status[0] = event

    def replay(*_: Any) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        seconds, reported = 0.0, 0
        for turn, number in enumerate(itertools.cycle(order)):
            sound = np.concatenate([read_samples(clips[number].path), silence(1)])
            for block in np.array_split(sound, len(sound) // FRAME):
                yield block, np.zeros_like(block)
                if turn % _REAL_TIME_EVERY == 0:
                    time.sleep(len(block) / RATE)
            while status[0].state is not State.LISTENING:
                time.sleep(0.01)
            seconds += len(sound) / RATE
            if seconds >= (reported + 1) * minutes * 10:
                reported += 1
                sizes = [process.memory_info().rss // 10**6 for process in processes()]
                print(f"{seconds / 60:.0f} min, {counts}: {sum(sizes)} MB {sizes}", flush=True)
                if reported == 6:
                    return

    with (
        sandbox(),
        patch("kouyi.live.session.metered", replay),
        closing(Session(Translator(), publish, Settings(model=model, speak=False), History())) as session,
    ):
        session.start()
        session.wait()

"""The live path through a private sound server. Needs PulseAudio, and a quiet machine.

python -m benchmarks.speech_live latency   from the end of speech to the final line, in real time
python -m benchmarks.speech_live speed     the time to interpret a recording, beside Whisper's own translation
python -m benchmarks.speech_live idle      processor time while nobody talks
python -m benchmarks.speech_live memory    over an hour of speech, replayed as fast as it is recognised
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from asr import RATE
from asr.vad import FRAME, VoiceDetector
from benchmarks.speech_clips import Clip, error_rate, read_clips
from benchmarks.speech_peer import WhisperTranslator
from benchmarks.speech_sandbox import WARM_UP_SECONDS, processor_seconds, sandbox
from benchmarks.speech_upkeep import idle, memory
from kouyi import Translator
from kouyi.downloads.store import ModelStore
from kouyi.live.events import Event, Final, Partial, State
from kouyi.live.recogniser_process import RecogniserProcess
from kouyi.live.recording import interpret_recording
from kouyi.live.session import Session
from kouyi.settings import Settings
from kouyi.stores.history import History
from tests.support.events import Events
from tests.support.sound import read_samples, silence, wait_until

MODEL = Settings().model


@dataclass(frozen=True)
class Latency:
    delays: list[float]  # seconds from the end of each clip's speech to its final line
    without_partial: list[float]  # the seconds of speech in each clip that showed no partial before it ended
    errors: float

    @property
    def median(self) -> float:
        return float(np.percentile(self.delays, 50, method="higher"))

    @property
    def slow(self) -> float:
        return float(np.percentile(self.delays, 95, method="higher"))

    def __str__(self) -> str:
        return (
            f"each: {' '.join(f'{delay:.2f}' for delay in self.delays)}\n{len(self.delays)} clips: "
            f"median {self.median:.2f} s, 95th percentile {self.slow:.2f} s, longest {max(self.delays):.2f} s\n"
            f"{len(self.delays) - len(self.without_partial)} showed a partial before the speech ended; "
            f"seconds of speech in the others: {' '.join(f'{length:.1f}' for length in sorted(self.without_partial))}\n"
            f"character errors: {self.errors:.1%}"
        )


@dataclass(frozen=True)
class Speed:
    """From a recording to its English, with the models loaded."""

    real_time_factor: float
    median: float  # seconds for a clip
    processor_factor: float  # processor time over the clips' length, which other work on the machine hardly changes

    def __str__(self) -> str:
        return (
            f"real-time factor {self.real_time_factor:.2f} ({self.processor_factor:.2f} in processor time), "
            f"median {self.median:.2f} s a clip"
        )


@dataclass(frozen=True)
class LiveFigures:
    median: float
    slow: float
    real_time_factor: float
    whisper_real_time_factor: float
    whisper_median: float

    def table(self) -> str:
        return (
            "| | end of speech to English | real-time factor |\n|---|---|---|\n"
            f"| Kouyi | median {self.median:.2f} s, 95th percentile {self.slow:.2f} s "
            f"| {self.real_time_factor:.2f} |\n"
            f"| Whisper small's own translation | median {self.whisper_median:.2f} s, plus the wait for the pause "
            f"| {self.whisper_real_time_factor:.2f} |"
        )


def live_figures(clips: int | None = None) -> LiveFigures:
    """Over `everyday`, or its first few clips."""
    chosen = read_clips("everyday")[:clips]
    live, (ours, peer) = latency(chosen), speeds(chosen)
    return LiveFigures(live.median, live.slow, ours.real_time_factor, peer.real_time_factor, peer.median)


def span_of_speech(sound: np.ndarray) -> tuple[float, float]:
    """Over the frames that are speech and within 30 dB of the loudest, so it ends before the detector lets go."""
    frames, probabilities = zip(*VoiceDetector().feed(sound), strict=True)
    power = np.square(frames).mean(axis=1)
    spoken = np.flatnonzero((np.array(probabilities) > 0.5) & (power > power.max() / 1000))
    spoken = max(np.split(spoken, np.flatnonzero(np.diff(spoken) > RATE / FRAME) + 1), key=len)  # not a later click
    return spoken[0] * FRAME / RATE, (spoken[-1] + 1) * FRAME / RATE


def latency(clips: list[Clip], model: str = MODEL) -> Latency:
    """With the default settings, so each line is spoken before the next clip begins."""
    events, finals, partials = Events(), [], []

    def publish(event: Event) -> None:
        if isinstance(event, Final | Partial):
            (finals if isinstance(event, Final) else partials).append(time.monotonic())
        events.append(event)

    delays, heard, without_partial = [], [], []
    with sandbox() as server, closing(Session(Translator(), publish, Settings(model=model), History())) as session:
        events.start(session)
        time.sleep(WARM_UP_SECONDS)
        for clip in clips:
            sound, earlier = read_samples(clip.path), len(finals)
            with server.recording("mic_feed") as microphone:
                # A second recorder tells when the sound really reached the microphone.
                opened, offset = time.monotonic(), len(microphone.samples)
                server.play(np.concatenate([sound, silence(0.3)]))
            with suppress(AssertionError):  # a clip that gives no line counts as endlessly late
                wait_until(lambda earlier=earlier: len(finals) > earlier, timeout=10)
            time.sleep(0.05)  # the voice is asked for just after the line is published
            events.wait_for_state(State.LISTENING)
            size = 1 << (len(microphone.samples) + len(sound)).bit_length()
            lag = np.fft.irfft(np.fft.rfft(microphone.samples, size) * np.fft.rfft(sound, size).conj(), size).argmax()
            began, ended = (opened + (lag - offset) / RATE + at for at in span_of_speech(sound))
            delays.append(finals[-1] - ended if finals and finals[-1] > ended else np.inf)
            if not any(opened < at < ended for at in partials):
                without_partial.append(ended - began)
            heard.append("".join(line.chinese for line in events.lines[earlier:]))
    return Latency(delays, without_partial, error_rate([clip.chinese for clip in clips], heard))


def speeds(clips: list[Clip], model: str = MODEL) -> tuple[Speed, Speed]:
    """Kouyi's, and that of Whisper small's own translation."""

    def timed(interpret: Callable[[Path], object]) -> Speed:
        interpret(clips[0].path)  # to warm up
        seconds, used, length = [], processor_seconds(), sum(clip.seconds for clip in clips)
        for clip in clips:
            began = time.perf_counter()
            interpret(clip.path)
            seconds.append(time.perf_counter() - began)
        return Speed(sum(seconds) / length, float(np.median(seconds)), (processor_seconds() - used) / length)

    store = ModelStore.chosen(Settings())
    with tempfile.TemporaryDirectory() as home, closing(RecogniserProcess(store.require_recogniser(model))) as process:
        translator = Translator(home=Path(home))
        ours = timed(lambda path: list(interpret_recording(path, translator, recogniser=process)))
    return ours, timed(WhisperTranslator(store.installed()["whisper-small"].folder).translate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["latency", "speed", "idle", "memory"])
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--clips", type=int, help="for latency and speed: only the first few")
    parser.add_argument("--minutes", type=int, default=60, help="for memory")
    args = parser.parse_args()
    clips = read_clips("everyday")[: args.clips]
    match args.measure:
        case "latency":
            print(latency(clips, args.model))
        case "speed":
            print("Kouyi: {}\nWhisper small's own translation: {}".format(*speeds(clips, args.model)))
        case "idle":
            idle(args.model)
        case "memory":
            memory(args.model, args.minutes)


if __name__ == "__main__":
    main()

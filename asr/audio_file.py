"""The sound of a recording or a video, a few seconds at a time."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Generator
from pathlib import Path

import numpy as np
import soundfile

from asr import RATE
from asr.errors import RecordingError
from asr.resample import Resampler

_BLOCK_SECONDS = 4
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)

Blocks = Generator[tuple[np.ndarray, float], None, None]


def read_recording(path: Path) -> Blocks:
    """Blocks of samples, each with the fraction of the file that has been read."""
    try:
        with path.open("rb") as file:
            empty = not file.read(1)
    except OSError as error:
        raise RecordingError(f"Cannot read {path}: {error.strerror}.") from error
    if empty:
        raise RecordingError(f"{path} is empty.")
    try:
        sound = soundfile.SoundFile(path)
    except soundfile.LibsndfileError:
        yield from _through_ffmpeg(path)
        return
    with sound:
        yield from _through_libsndfile(path, sound)


def _through_libsndfile(path: Path, sound: soundfile.SoundFile) -> Blocks:
    resampler = Resampler(sound.samplerate)
    done = 0
    try:
        while len(block := sound.read(_BLOCK_SECONDS * sound.samplerate, "float32", always_2d=True)):
            done += len(block)
            yield resampler.feed(block), min(1.0, done / sound.frames)
    except soundfile.LibsndfileError as error:
        raise RecordingError(f"{path} is damaged after {done / sound.samplerate:.0f} s: {error}") from error
    yield resampler.finish(), 1.0


def _through_ffmpeg(path: Path) -> Blocks:
    ffmpeg = shutil.which("ffmpeg")
    if not ffmpeg:
        raise RecordingError(
            f"{path} is not WAV, FLAC, Ogg or MP3, and other formats need ffmpeg, which is not installed. "
            "Install it from your package manager or ffmpeg.org, or save the sound as MP3."
        )
    # A playlist posing as a recording may name addresses: only local files are allowed.
    source = [ffmpeg, "-nostdin", "-hide_banner", "-protocol_whitelist", "file", "-i", f"file:{path}"]
    samples = _duration(path, source) * RATE
    # Filling gaps in the timestamps keeps subtitles in step with a video whose sound starts late.
    output = ["-v", "error", "-vn", "-ac", "1", "-af", f"aresample={RATE}:async=1:first_pts=0", "-f", "f32le", "-"]
    with (
        tempfile.TemporaryFile() as complaints,
        subprocess.Popen(source + output, stdout=subprocess.PIPE, stderr=complaints, creationflags=_NO_WINDOW) as child,
    ):
        assert child.stdout
        done = 0
        while data := child.stdout.read(_BLOCK_SECONDS * RATE * 4):
            block = np.frombuffer(data, "<f4")
            done += len(block)
            yield block, min(1.0, done / samples) if samples else 0.0
        if child.wait():
            complaints.seek(0)
            reason = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise RecordingError(f"{path} is damaged after {done / RATE:.0f} s: {reason}")
    yield np.zeros(0, np.float32), 1.0


def _duration(path: Path, source: list[str]) -> float:
    """In seconds, or 0 where the file does not say."""
    report = subprocess.run(source, capture_output=True, creationflags=_NO_WINDOW).stderr.decode(errors="replace")
    if "Input #0" not in report:
        raise RecordingError(f"{path} is not a recording or a video, or it is damaged.")
    if not re.search(r"Stream #.*: Audio:", report):
        raise RecordingError(f"{path} has no sound.")
    clock = re.search(r"Duration: (\d+):(\d+):([\d.]+)", report)
    return int(clock[1]) * 3600 + int(clock[2]) * 60 + float(clock[3]) if clock else 0.0

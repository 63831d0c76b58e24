import subprocess

import numpy as np
import pytest
import soundfile

from asr import RATE
from asr.audio_file import read_recording
from asr.errors import RecordingError


def tone_file(path, *options, seconds=9):
    source = ["-f", "lavfi", "-i", f"sine=440:d={seconds}"]
    subprocess.run(["ffmpeg", "-v", "error", *source, *options, f"file:{path}"], check=True)
    return path


def read(path):
    return np.concatenate([block for block, _ in read_recording(path)])


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("phone.wav", ["-ar", "8000", "-c:a", "pcm_mulaw"]),
        ("录音 1.WAV", ["-ar", "48000", "-ac", "2", "-c:a", "pcm_s24le"]),
        ("a.flac", ["-ac", "6"]),
        ("a.ogg", []),
        ("a.opus", []),
        ("a.mp3", ["-ac", "2"]),
        ("-memo: 1.m4a", []),
        ("really-mp3.wav", ["-f", "mp3"]),
        ("film.mp4", ["-f", "lavfi", "-i", "color=s=16x16:r=1:d=9", "-c:v", "mpeg4"]),
    ],
)
def test_every_format_gives_the_same_sound_in_small_blocks(tmp_path, name, options):
    blocks, fractions = zip(*read_recording(tone_file(tmp_path / name, *options)), strict=True)
    sound = np.concatenate(blocks)
    assert len(sound) / RATE == pytest.approx(9, abs=0.1)
    assert np.abs(np.fft.rfft(sound)).argmax() * RATE / len(sound) == pytest.approx(440, abs=1)
    assert max(map(len, blocks)) < 5 * RATE
    assert list(fractions) == sorted(fractions)
    assert 0 < fractions[0] < fractions[-1] == 1


def test_without_ffmpeg_the_message_names_it_and_mp3_still_works(tmp_path, monkeypatch):
    memo, song = tone_file(tmp_path / "a.m4a"), tone_file(tmp_path / "a.mp3")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert len(read(song))
    with pytest.raises(RecordingError, match="need ffmpeg"):
        read(memo)


@pytest.mark.parametrize(("content", "message"), [(b"", "is empty"), (b"hello\n" * 99, "not a recording")])
def test_what_is_not_sound_is_named(tmp_path, content, message):
    (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(RecordingError, match=message):
        read(tmp_path / "a.wav")


@pytest.mark.parametrize("name", ["missing.wav", "."])
def test_what_is_not_a_file_is_named(tmp_path, name):
    with pytest.raises(RecordingError, match="Cannot read"):
        read(tmp_path / name)


def test_a_silent_film_is_named(tmp_path):
    film = tone_file(tmp_path / "a.mp4", "-f", "lavfi", "-i", "color=s=16x16:r=1:d=1", "-c:v", "mpeg4", "-an")
    with pytest.raises(RecordingError, match="has no sound"):
        read(film)


def test_a_cut_off_file_gives_its_beginning_and_then_says_so(tmp_path):
    path = tone_file(tmp_path / "a.flac", seconds=20)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    blocks = read_recording(path)
    assert len(next(blocks)[0])
    with pytest.raises(RecordingError, match="damaged after"):
        list(blocks)


def test_numbers_that_are_not_numbers_become_silence(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.array([0.1, np.nan, np.inf] * 9000), 44100, "FLOAT")
    assert np.isfinite(read(tmp_path / "a.wav")).all()

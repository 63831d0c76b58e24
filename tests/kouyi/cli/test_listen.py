"""`kouyi listen`, `models` and `doctor`, each in a process of its own as a user runs them."""

import json
import os
import pty
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pysubs2
import pytest
import soundfile

from asr import RATE
from benchmarks.speech_clips import error_rate
from kouyi.stores.history import History
from tests.support.sound import espeak, read_samples, silence

KOUYI = [sys.executable, str(Path(__file__).resolve().parents[3] / "main.py")]


def kouyi(*arguments, before=()):
    result = subprocess.run([*before, *KOUYI, *map(str, arguments)], capture_output=True, text=True, input="")
    assert "Traceback" not in result.stderr
    return result


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("KOUYI_MODELS", str(tmp_path / "models"))


@pytest.fixture
def english(tmp_path):
    soundfile.write(tmp_path / "english.wav", np.concatenate([silence(2), espeak("Good morning.")]), RATE)
    return tmp_path / "english.wav"


def test_a_recorded_conversation_gives_a_line_for_each_speaker_despite_a_bad_file(tmp_path, whisper_model, clips):
    clip, talk = clips("aishell")[4], tmp_path / "谈话.flac"
    soundfile.write(talk, np.concatenate([read_samples(clip.path), silence(1), espeak("Good morning.")]), RATE)
    result = kouyi("listen", "--json", "--input", tmp_path / "missing.wav", talk)
    first, second = map(json.loads, result.stdout.splitlines())
    assert result.returncode == 1
    assert "missing.wav" in result.stderr
    assert list(first) == ["file", "start", "end", "chinese", "english", "doubts"]
    assert first["file"] == str(talk)
    assert error_rate([clip.chinese], [first["chinese"]]) < 0.25
    assert "Europe" in first["english"]
    assert first["start"] < first["end"] < second["start"]
    assert second["chinese"] == ""
    assert "morning" in second["english"]
    assert len(History().entries()) == 2


def test_subtitles_are_timed_and_an_existing_file_is_kept(tmp_path, whisper_model, english):
    output = tmp_path / "out.srt"
    assert kouyi("listen", "--input", english, "-o", output).returncode == 0
    assert "already exists" in kouyi("listen", "--input", english, "-o", output).stderr
    assert kouyi("listen", "--input", english, "-o", english, "--force").returncode == 2
    (cue,) = pysubs2.load(output)
    assert cue.start == pytest.approx(2000, abs=150)


def test_ctrl_c_finishes_the_utterance_in_progress(sound_server, whisper_model):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*KOUYI, "listen", "--device", "mic"], start_new_session=True, **pipes) as listening:
        assert "Listening" in listening.stderr.readline()
        sound_server.play(espeak("Take two tablets every morning."))
        os.killpg(listening.pid, signal.SIGINT)  # as a terminal does, to the child processes too
        out, errors = listening.communicate()
    assert (listening.returncode, "Traceback" in errors) == (0, False)
    assert "morning" in out


@pytest.mark.parametrize(("options", "name"), [([], "whisper-small"), (["--engine", "vosk"], "vosk-small-cn")])
def test_with_no_model_and_nobody_to_ask_it_names_the_command(no_models, options, name):
    result = kouyi("listen", *options)
    assert result.returncode == 1
    assert f"kouyi models get {name}" in result.stderr


def test_at_a_terminal_it_asks_first_and_takes_no_for_an_answer(no_models, tmp_path):
    ours, theirs = pty.openpty()
    os.write(ours, b"n\n")
    assert subprocess.run([*KOUYI, "listen"], stdin=theirs, stderr=theirs).returncode == 1
    assert b"Download whisper-small" in os.read(ours, 4096)
    assert not (tmp_path / "models").exists()


def test_a_vosk_model_is_added_used_and_removed(no_models, vosk_model, tmp_path):
    soundfile.write(tmp_path / "a.wav", espeak("안녕하세요 감사합니다", "ko"), RATE)
    assert kouyi("models", "add", vosk_model).returncode == 0
    assert f"{vosk_model.name} installed" in " ".join(kouyi("models", "list").stdout.split())
    assert json.loads(kouyi("listen", "--engine", "vosk", "--json", "--input", tmp_path / "a.wav").stdout)["chinese"]
    assert [kouyi("models", "remove", vosk_model.name).returncode for _ in range(2)] == [0, 1]


def test_doctor_tries_every_part(sound_server, no_models):
    result = kouyi("doctor")
    verdicts = {line[8:].partition(":")[0]: line[:8].strip() for line in result.stdout.splitlines()}
    assert result.returncode == 0
    assert [verdicts[name] for name in ("Translator", "Your data", "Speaker", "Voice")] == ["ok"] * 4
    assert [verdicts[name] for name in ("Recogniser", "Microphone")] == ["warning"] * 2
    assert "kouyi models get whisper-small" in result.stdout
    assert "not muted" in result.stdout


def test_with_no_sound_server_it_says_what_to_do(whisper_model, monkeypatch, tmp_path):
    if Path("/dev/snd").exists():
        pytest.skip("this machine has a sound card")
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/nothing")
    result = kouyi("listen")
    assert result.returncode == 1
    assert "No microphone was found" in result.stderr


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_with_its_models_installed_nothing_opens_a_network_socket(sound_server, whisper_model, clips, tmp_path):
    """Python's own hooks would miss native code, such as ONNX Runtime's telemetry, which starts after some seconds."""
    clip, log = clips("aishell")[13].path, tmp_path / "sockets"
    subprocess.run(["ffmpeg", "-v", "error", "-i", clip, tmp_path / "a.m4a"], check=True)
    traced = [
        "env",
        "-u",
        "ORT_DISABLE_TELEMETRY",
        "strace",
        "--follow-forks",
        "--seccomp-bpf",
        "-e",
        "trace=socket",
        "-A",
        "-o",
        log,
    ]
    for command in (
        ["listen", "--speak", "--input", tmp_path / "a.m4a"],
        ["models", "get", "whisper-small"],
        ["doctor"],
    ):
        assert kouyi(*command, before=traced).returncode == 0
    with subprocess.Popen([*traced, *KOUYI, "listen"], stderr=subprocess.PIPE, start_new_session=True) as live:
        assert b"Listening" in live.stderr.readline()
        sound_server.play(np.concatenate([read_samples(clip), silence(10)]))
        os.killpg(live.pid, signal.SIGINT)
        live.communicate()
    assert "AF_UNIX" in log.read_text()
    assert "AF_INET" not in log.read_text()

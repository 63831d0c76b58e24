"""Recordings as files, through the real recogniser."""

import shutil
import subprocess

import pysubs2
import pytest

from smt.text.normalise import has_chinese


def test_a_recording_becomes_a_transcript_and_a_video_subtitles(run_file, whisper_model, clips, tmp_path):
    if not shutil.which("ffmpeg"):
        pytest.skip("needs ffmpeg")
    clip, video = clips("everyday")[0], tmp_path / "我的 视频.MP4"
    subprocess.run(["ffmpeg", "-loglevel", "error", "-i", clip.path, "-f", "mp4", video], check=True)
    chinese, english = run_file(clip.path, ".txt", bilingual=True).task.target.read_text("utf-8").splitlines()[:2]
    assert has_chinese(chinese) and english and not has_chinese(english)
    cues = pysubs2.load(run_file(video, ".srt").task.target)
    assert cues and all(cue.end <= (clip.seconds + 0.5) * 1000 and not has_chinese(cue.text) for cue in cues)


def test_a_file_that_holds_no_sound_is_named_and_leaves_nothing(run_file, whisper_model, tmp_path):
    (tmp_path / "a.wav").write_text("not sound")
    outcome = run_file(tmp_path / "a.wav", ".srt")
    assert "a.wav" in outcome.error and not list(outcome.task.target.parent.iterdir())

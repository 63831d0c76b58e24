import numpy as np
import pytest

from asr import RATE
from asr.errors import ModelError
from asr.recogniser import UNCLEAR, Heard
from asr.whisper.features import log_mel
from asr.whisper.hints import misheard_terms
from asr.whisper.recogniser import WhisperRecogniser
from asr.whisper.skipping import fuller
from asr.whisper.transcript import is_invented, repeats_itself, tidy_chinese, without_loops
from benchmarks.speech_clips import error_rate
from tests.support.sound import espeak, read_samples


@pytest.fixture(scope="module")
def whisper(whisper_model):
    return WhisperRecogniser(whisper_model)


def test_features_equal_a_frame_by_frame_computation():
    def mel(hertz):
        return hertz * 3 / 200 if hertz < 1000 else 15 + 27 * np.log(hertz / 1000) / np.log(6.4)

    sound = np.random.default_rng(0).standard_normal(3000).astype(np.float32)
    padded = np.pad(np.pad(sound, (0, RATE - len(sound))), 200, mode="reflect")
    window = 0.5 - 0.5 * np.cos(2 * np.pi * np.arange(400) / 400)
    power = np.array([np.abs(np.fft.rfft(padded[at : at + 400] * window)) ** 2 for at in range(0, RATE, 160)])
    edges = np.interp(np.linspace(0, mel(8000), 82), [mel(hertz) for hertz in range(8001)], range(8001))
    peaks = [(edges[band : band + 3], 2 / (edges[band + 2] - edges[band])) for band in range(80)]
    filters = np.array([np.interp(np.arange(201) * 40, corners, [0, peak, 0]) for corners, peak in peaks])
    logs = np.log10(np.maximum(filters @ power.T, 1e-10))
    assert np.allclose(log_mel(sound, RATE, 80)[0], (np.maximum(logs, logs.max() - 8) + 4) / 4, atol=1e-3)


@pytest.mark.parametrize(
    ("written", "tidy"),
    [
        (" 請問,車站在哪裡?", "请问，车站在哪里？"),
        ("3:30到, 一共1,200.5元.", "3:30到，一共1,200.5元。"),
        ("你好 我用 Apple Pay", "你好，我用 Apple Pay"),
    ],
)
def test_tidying(written, tidy):
    assert tidy_chinese(written) == tidy


def test_credits_and_sound_labels_are_told_from_talk_about_them():
    assert all(map(is_invented, ["字幕by某某", "(音乐)", "[Music]", "。", "♪♪"]))
    assert not any(map(is_invented, ["这部电影有字幕吗？", "字幕制作很麻烦", "我喜欢音乐", "谢谢大家", "8"]))


def test_loops_are_told_from_ordinary_doubling():
    assert repeats_itself("打开窗户。打开窗户。")
    assert not any(map(repeats_itself, ["谢谢", "我们研究研究", "13800138000"]))
    assert without_loops("好，打开窗户。打开窗户。打开窗户。打开") == "好，打开窗户。"


def test_halves_replace_a_transcript_only_if_they_hold_more_and_keep_what_is_settled():
    whole, parts = Heard("他病了，再见。"), [Heard("她病了，要去医院。"), Heard("再见。", doubts=(UNCLEAR,))]
    assert fuller(whole, parts, "他病了，") == Heard("他病了，要去医院。再见。", doubts=(UNCLEAR,))
    assert fuller(whole, [Heard("她病了，"), Heard("再见。")], "") is whole


def test_english_is_known_and_written_as_heard(whisper):
    heard = whisper.hear(espeak("Take two tablets every morning."))
    assert heard.is_english
    assert "morning" in heard.text


def test_mandarin_keeps_its_settled_beginning(whisper, clips):
    clip = clips("aishell")[2]
    sound = read_samples(clip.path)
    heard = whisper.hear(sound)
    assert not heard.is_english
    assert not heard.doubts
    assert error_rate([clip.chinese], [heard.text]) < 0.15
    settled = clip.chinese[:4] + "，"
    continued = whisper.hear(sound, settled).text
    assert continued.startswith(settled)
    assert error_rate([clip.chinese], [continued]) < 0.25


def test_speech_drowned_in_noise_is_doubted(whisper, clips):
    sound = read_samples(clips("aishell")[0].path)
    noise = np.random.default_rng(0).normal(0, 2 * sound.std(), len(sound)).astype(np.float32)
    assert UNCLEAR in whisper.hear(sound + noise).doubts


def test_only_terms_that_sound_like_the_text_are_offered():
    terms = ["王小明", "李晓梅", "张珊", "布洛芬", "医院", "她"]
    assert misheard_terms("他叫李小美，和张三去医院买不落分。", terms) == ["李晓梅", "布洛芬", "张珊"]


def test_a_term_of_the_users_settles_a_homophone(whisper, clips):
    clip = clips("aishell")[0]
    heard = whisper.hear(read_samples(clip.path), "", ["布洛芬", clip.chinese[6:8]])
    assert error_rate([clip.chinese], [heard.text]) == 0


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "model.bin").write_bytes(b"\x06\0\0\0")
    with pytest.raises(ModelError, match="cannot be loaded"):
        WhisperRecogniser(tmp_path)

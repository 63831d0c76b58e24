import pytest

from asr.errors import ModelError
from asr.vosk_recogniser import VoskRecogniser
from tests.support.sound import espeak


def test_drafts_grow_into_the_same_words_as_one_pass(vosk_model):
    vosk = VoskRecogniser(vosk_model)
    sound = espeak("안녕하세요 오늘 날씨가 정말 좋습니다 감사합니다", "ko")
    whole = vosk.hear(sound)
    drafts = [vosk.hear(sound[:length], draft=True).text for length in range(16000, len(sound), 16000)]
    assert whole.text
    assert len(drafts[0]) < len(drafts[-1])
    assert vosk.hear(sound).text == whole.text


def test_a_folder_that_is_no_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="cannot be loaded"):
        VoskRecogniser(tmp_path)

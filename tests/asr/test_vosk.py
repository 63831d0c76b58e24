import pytest

from asr.errors import ModelError
from asr.vosk_recogniser import VoskRecogniser
from tests.support.sound import espeak


def test_drafts_grow_into_the_same_words_as_one_pass(vosk_model):
    vosk = VoskRecogniser(vosk_model)
    sound = espeak("안녕하세요 오늘 날씨가 정말 좋습니다 감사합니다", "ko")
    vosk.listen(sound)
    whole = vosk.read()
    drafts = []
    for length in range(16000, len(sound), 16000):
        vosk.listen(sound[:length], draft=True)
        drafts.append(vosk.read().text)
    vosk.listen(sound)
    assert whole.text
    assert len(drafts[0]) < len(drafts[-1])
    assert vosk.read().text == whole.text


def test_a_folder_that_is_no_model_is_named(tmp_path):
    with pytest.raises(ModelError, match="cannot be loaded"):
        VoskRecogniser(tmp_path)

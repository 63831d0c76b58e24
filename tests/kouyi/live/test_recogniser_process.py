from contextlib import closing

import numpy as np
import pytest

from asr.errors import Interrupted, ModelError
from kouyi.downloads.catalogue import Kind
from kouyi.downloads.store import Installed
from kouyi.live.recogniser_process import RecogniserProcess
from tests.support.sound import espeak


def test_unwanted_work_is_given_up_and_the_next_is_done(whisper_model):
    sound = espeak("Good morning.")
    with closing(RecogniserProcess(Installed("whisper-small", Kind.WHISPER, whisper_model))) as recogniser:
        with pytest.raises(Interrupted):
            recogniser.hear(np.tile(sound, 20), unwanted=lambda: True)
        assert "morning" in recogniser.hear(sound, unwanted=lambda: False).text


def test_a_damaged_model_that_came_with_the_app_needs_the_app_again(tmp_path):
    with (
        closing(RecogniserProcess(Installed("whisper-small", Kind.WHISPER, tmp_path, bundled=True))) as recogniser,
        pytest.raises(ModelError, match="Install Kouyi again"),
    ):
        recogniser.load()

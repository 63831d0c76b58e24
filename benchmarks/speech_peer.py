"""Whisper's own translation from sound to English, which Kouyi is compared with."""

from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from asr import RATE
from asr.audio_file import read_recording
from asr.whisper.features import log_mel

_TASK = ["<|startoftranscript|>", "<|zh|>", "<|translate|>", "<|notimestamps|>"]


class WhisperTranslator:
    """As Whisper is usually run: by CTranslate2 in int8, on the whole clip in a 30 s window, with a beam of 5."""

    def __init__(self, folder: Path) -> None:
        self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()

    def translate(self, recording: Path) -> str:
        sound = np.concatenate([block for block, _ in read_recording(recording)])
        features = ctranslate2.StorageView.from_array(log_mel(sound, 30 * RATE, self._model.n_mels))
        (result,) = self._model.generate(features, [_TASK], beam_size=5, max_length=200)
        return str(self._tokenizer.decode(result.sequences_ids[0])).strip()

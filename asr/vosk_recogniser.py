"""Vosk, which recognises as the sound arrives. Its Mandarin model writes no punctuation and knows no English."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from asr import RATE
from asr.errors import ModelError
from asr.recogniser import UNCLEAR, Heard

_STEP = RATE // 4  # Vosk looks for the end of a phrase once for each piece that it is given
_UNCLEAR_CONFIDENCE = 0.7
_SPACE_IN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff]) | (?=[\u3400-\u9fff])")


class VoskRecogniser:
    """Needs the C locale for numbers, or Vosk's JSON is invalid; a process without Qt has it."""

    _taken: np.ndarray  # what the stream has had of this utterance
    _draft: bool

    def __init__(self, folder: Path) -> None:
        vosk.SetLogLevel(-1)
        try:
            self._model = vosk.Model(str(folder))
        except Exception as error:  # Vosk raises nothing narrower
            raise ModelError(f"The Vosk model in {folder} cannot be loaded.") from error
        self._begin()

    def hear(self, samples: np.ndarray, settled: str = "", hints: Sequence[str] = (), draft: bool = False) -> Heard:
        """With no punctuation there are no clauses to settle, and Vosk's vocabulary takes no hints."""
        self._take(samples, draft)
        return self._heard()

    def interrupt(self) -> None:
        """Nothing is gained: the work on a draft serves the final too."""

    def _take(self, samples: np.ndarray, draft: bool) -> None:
        if not self._draft or not np.array_equal(samples[: len(self._taken)], self._taken):
            self._begin()
        fresh = (samples[len(self._taken) :].clip(-1, 1) * 32767).astype("<i2")
        for start in range(0, len(fresh), _STEP):
            if self._stream.AcceptWaveform(fresh[start : start + _STEP].tobytes()):
                self._keep(self._stream.Result())
        if not draft:
            self._keep(self._stream.FinalResult())
        self._taken, self._draft = samples, draft

    def _heard(self) -> Heard:
        words = [word["word"] for word in self._words]
        if self._draft:
            words += json.loads(self._stream.PartialResult()).get("partial", "").split()
        text = _SPACE_IN_CHINESE.sub("", " ".join(word for word in words if word != "[unk]"))
        unclear = self._words and np.mean([word["conf"] for word in self._words]) < _UNCLEAR_CONFIDENCE
        return Heard(text, doubts=(UNCLEAR,) if unclear else ())

    def _begin(self) -> None:
        self._stream = vosk.KaldiRecognizer(self._model, RATE)
        self._stream.SetWords(True)
        self._words: list[dict[str, Any]] = []
        self._taken = np.zeros(0, np.float32)
        self._draft = True

    def _keep(self, result: str) -> None:
        self._words += json.loads(result).get("result", [])

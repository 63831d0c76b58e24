"""Turns Whisper's guesses into what was heard: picks the language, tries again after its usual faults, and doubts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from asr import RATE
from asr.recogniser import OTHER_LANGUAGE, UNCLEAR, UNSURE_LANGUAGE, Heard
from asr.whisper.hints import misheard_terms
from asr.whisper.model import Decoded, Model
from asr.whisper.network import Sound
from asr.whisper.skipping import fuller, halves, is_sparse
from asr.whisper.transcript import has_chinese, is_invented, repeats_itself, tidy_chinese, without_loops

_SILENCE, _AMPLE_SILENCE = 0.5, 10.0  # seconds after the speech that the encoder takes frame by frame
_PROMPT = "以下是普通话的句子。"  # steers it to Simplified script and punctuation
_LEAKED_PROMPT = re.compile("以下是普|是普通话|普通话的")
_MOST_TOKENS = 224

_NO_SPEECH, _NO_SPEECH_LEEWAY = 0.35, 0.6
_ENGLISH_ODDS = 3.0  # Mandarin is expected, and one short word says little about its language
_LIKELY_LANGUAGE = 0.2
_PLAIN_ENGLISH = 0.55  # Whisper takes any odd sound for faint, unclear English
_UNCLEAR_SCORE, _GUESSED_SCORE = -0.5, -2.0
_HINT_LEEWAY = 0.1


@dataclass(frozen=True)
class _Language:
    mandarin: float  # probabilities, among all that Whisper knows
    english: float

    @property
    def is_english(self) -> bool:
        return self.english >= max(_ENGLISH_ODDS * self.mandarin, _LIKELY_LANGUAGE)

    @property
    def doubts(self) -> tuple[str, ...]:
        if max(self.mandarin, self.english) < _LIKELY_LANGUAGE:
            return (OTHER_LANGUAGE,)
        return () if self.is_english or self.mandarin >= _ENGLISH_ODDS * self.english else (UNSURE_LANGUAGE,)


@dataclass(frozen=True)
class _Utterance:
    sound: Sound
    seconds: float
    language: _Language
    settled: str


class WhisperRecogniser:
    def __init__(self, folder: Path) -> None:
        self._model = Model(folder)

    def hear(self, samples: np.ndarray, settled: str = "", hints: Sequence[str] = (), draft: bool = False) -> Heard:
        self._model.network.resume()
        heard = self._hear_whole(samples * (0.5 / max(float(np.abs(samples).max()), 0.01)), settled, hints, draft)
        if not is_sparse(heard, samples):
            return heard
        if draft:
            return replace(heard, doubts=(UNCLEAR,))  # which keeps it from being settled
        return fuller(heard, [self.hear(half, "", hints) for half in halves(samples)], settled)

    def interrupt(self) -> None:
        self._model.network.interrupt()

    def _hear_whole(self, samples: np.ndarray, settled: str, hints: Sequence[str], draft: bool) -> Heard:
        sound = self._model.encode(samples, _SILENCE)
        language = _Language(mandarin=1, english=0) if settled else _Language(*self._model.chances(sound, "zh", "en"))
        utterance = _Utterance(sound, len(samples) / RATE, language, settled)
        prompt = "" if language.is_english else _PROMPT
        decoded = self._decode(utterance, prompt)
        # One short word looks as much like silence to Whisper as a café does, but its language is plain.
        if decoded.no_speech > _NO_SPEECH + _NO_SPEECH_LEEWAY * max(language.mandarin, language.english):
            return Heard(settled)
        if _LEAKED_PROMPT.search(decoded.text):
            prompt = ""
            decoded = self._decode(utterance, prompt)
        if not draft and (decoded.cut_off or repeats_itself(decoded.text)):
            utterance = replace(utterance, sound=self._model.encode(samples, _AMPLE_SILENCE))
            decoded = self._decode(utterance, prompt)  # if it still repeats, the speaker probably did
        muttering = language.is_english and language.english < _PLAIN_ENGLISH and decoded.score < _UNCLEAR_SCORE
        if muttering or decoded.score < _GUESSED_SCORE or is_invented(decoded.text):
            return Heard(settled)
        if hints and prompt:
            decoded = self._with_terms(decoded, utterance, hints)

        doubts = language.doubts + ((UNCLEAR,) if decoded.cut_off or decoded.score < _UNCLEAR_SCORE else ())
        text = settled + decoded.text
        # "OK" needs no translating, whichever language it was taken for. A bare number is in the language detected.
        has_letters = text.lower() != text.upper()
        return Heard(text, not has_chinese(text) and (has_letters or language.is_english), doubts)

    def _with_terms(self, decoded: Decoded, utterance: _Utterance, hints: Sequence[str]) -> Decoded:
        if not (terms := misheard_terms(decoded.text, hints)):
            return decoded
        hinted = self._decode(utterance, f"{'、'.join(terms)}。{_PROMPT}")
        improved = any(term in hinted.text for term in terms) and hinted.score > decoded.score - _HINT_LEEWAY
        return hinted if improved and not hinted.cut_off and not _LEAKED_PROMPT.search(hinted.text) else decoded

    def _decode(self, utterance: _Utterance, context: str) -> Decoded:
        english = utterance.language.is_english
        longest = min(_MOST_TOKENS, 12 + round(10 * utterance.seconds))
        decoded = self._model.decode(utterance.sound, "en" if english else "zh", context, utterance.settled, longest)
        text = (without_loops(decoded.text) if decoded.cut_off else decoded.text).strip()
        return replace(decoded, text=text if english else tidy_chinese(text))

"""Whisper with a short window. One encoder pass serves both language detection and decoding."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from asr import RATE
from asr.errors import ModelError
from asr.recogniser import OTHER_LANGUAGE, UNCLEAR, UNSURE_LANGUAGE, Heard
from asr.whisper.features import log_mel
from asr.whisper.hints import misheard_terms
from asr.whisper.skipping import fuller, halves, is_sparse
from asr.whisper.transcript import has_chinese, is_invented, repeats_itself, tidy_chinese, without_loops

# The encoder's cost follows its window. Whisper repeats itself unless some seconds of silence follow the speech.
_LONGEST_WINDOW, _AMPLE_SILENCE = 30, 13
_PROMPT = "以下是普通话的句子。"  # steers it to Simplified script and punctuation
_LEAKED_PROMPT = re.compile("以下是普|是普通话|普通话的")
_MOST_TOKENS = 448

_NO_SPEECH, _NO_SPEECH_LEEWAY = 0.35, 0.6
_ENGLISH_ODDS = 3.0  # Mandarin is expected, and one short word says little about its language
_LIKELY_LANGUAGE = 0.2
_PLAIN_ENGLISH = 0.55  # Whisper takes any odd sound for faint, unclear English
_UNCLEAR_SCORE, _GUESSED_SCORE = -0.5, -2.0
_HINT_LEEWAY = 0.1


@dataclass(frozen=True)
class _Effort:
    shortest_window: int  # seconds
    silence: int
    beam: int
    beam_seconds: float  # a beam helps most on short phrases, which give the decoder little context


_LIVE = _Effort(shortest_window=8, silence=4, beam=3, beam_seconds=5.0)
_UNHURRIED = _Effort(shortest_window=15, silence=8, beam=5, beam_seconds=math.inf)


@dataclass(frozen=True)
class _Language:
    mandarin: float  # probabilities, among all that Whisper knows
    english: float

    @property
    def is_english(self) -> bool:
        return self.english >= max(_ENGLISH_ODDS * self.mandarin, _LIKELY_LANGUAGE)

    @property
    def token(self) -> str:
        return "<|en|>" if self.is_english else "<|zh|>"

    @property
    def doubts(self) -> tuple[str, ...]:
        if max(self.mandarin, self.english) < _LIKELY_LANGUAGE:
            return (OTHER_LANGUAGE,)
        return () if self.is_english or self.mandarin >= _ENGLISH_ODDS * self.english else (UNSURE_LANGUAGE,)


@dataclass(frozen=True)
class _Decoded:
    text: str
    score: float  # the mean log probability of a token
    no_speech: float
    cut_off: bool


class WhisperRecogniser:
    def __init__(self, folder: Path, unhurried: bool = False) -> None:
        """An `unhurried` one, for recordings, takes about twice as long and makes fewer mistakes."""
        self._effort = _UNHURRIED if unhurried else _LIVE
        try:
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8")
            self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8")).compile()
        except (RuntimeError, ValueError, OSError, MemoryError) as error:
            raise ModelError(f"The Whisper model in {folder} cannot be loaded ({error}).") from error
        self._samples = np.zeros(0, np.float32)
        self._draft = False
        self._encoded: ctranslate2.StorageView | None = None

    def listen(self, samples: np.ndarray, draft: bool = False) -> None:
        self._samples = samples * (0.5 / max(float(np.abs(samples).max()), 0.01))
        self._draft = draft
        self._encode_sound(self._effort.silence)

    def read(self, settled: str = "", hints: Sequence[str] = ()) -> Heard:
        samples, heard = self._samples, self._read_whole(settled, hints)
        if not is_sparse(heard, samples):
            return heard
        if self._draft:
            return replace(heard, doubts=(UNCLEAR,))  # which keeps it from being settled
        parts = []
        for half in halves(samples):
            self.listen(half)
            parts.append(self.read("", hints))
        return fuller(heard, parts, settled)

    def _read_whole(self, settled: str, hints: Sequence[str]) -> Heard:
        language = _Language(mandarin=1, english=0) if settled else self._language()
        prompt = "" if language.is_english else _PROMPT
        decoded = self._decode(language, prompt, settled)
        # One short word looks as much like silence to Whisper as a café does, but its language is plain.
        if decoded.no_speech > _NO_SPEECH + _NO_SPEECH_LEEWAY * max(language.mandarin, language.english):
            return Heard(settled)
        if _LEAKED_PROMPT.search(decoded.text):
            prompt = ""
            decoded = self._decode(language, prompt, settled)
        if not self._draft and (decoded.cut_off or repeats_itself(decoded.text)):
            self._encode_sound(_AMPLE_SILENCE)  # if it still repeats, the speaker probably did
            decoded = self._decode(language, prompt, settled)
        muttering = language.is_english and language.english < _PLAIN_ENGLISH and decoded.score < _UNCLEAR_SCORE
        if muttering or decoded.score < _GUESSED_SCORE or is_invented(decoded.text):
            return Heard(settled)
        if hints and prompt:
            decoded = self._with_terms(decoded, language, settled, hints)

        doubts = language.doubts + ((UNCLEAR,) if decoded.cut_off or decoded.score < _UNCLEAR_SCORE else ())
        text = settled + decoded.text
        # "OK" needs no translating, whichever language it was taken for. A bare number is in the language detected.
        has_letters = text.lower() != text.upper()
        return Heard(text, not has_chinese(text) and (has_letters or language.is_english), doubts)

    def _encode_sound(self, silence: int) -> None:
        window = min(_LONGEST_WINDOW, max(self._effort.shortest_window, math.ceil(len(self._samples) / RATE) + silence))
        features = log_mel(self._samples, window, self._model.n_mels)
        self._encoded = self._model.encode(ctranslate2.StorageView.from_array(features))

    def _language(self) -> _Language:
        probabilities = dict(self._model.detect_language(self._encoded)[0])
        return _Language(probabilities["<|zh|>"], probabilities["<|en|>"])

    def _with_terms(self, decoded: _Decoded, language: _Language, settled: str, hints: Sequence[str]) -> _Decoded:
        if not (terms := misheard_terms(decoded.text, hints)):
            return decoded
        hinted = self._decode(language, f"{'、'.join(terms)}。{_PROMPT}", settled)
        improved = any(term in hinted.text for term in terms) and hinted.score > decoded.score - _HINT_LEEWAY
        return hinted if improved and not hinted.cut_off and not _LEAKED_PROMPT.search(hinted.text) else decoded

    def _decode(self, language: _Language, context: str, settled: str) -> _Decoded:
        seconds = len(self._samples) / RATE
        task = ["<|startoftranscript|>", language.token, "<|transcribe|>", "<|notimestamps|>"]
        prompt = [self._tokenizer.token_to_id("<|startofprev|>"), *self._tokens(context)] if context else []
        prompt += [self._tokenizer.token_to_id(token) for token in task]
        forced = self._tokens(settled)
        allowed = min(_MOST_TOKENS // 2, 12 + round(10 * seconds))
        (result,) = self._model.generate(
            self._encoded,
            [prompt + forced],
            beam_size=1 if self._draft or forced or seconds > self._effort.beam_seconds else self._effort.beam,
            # CTranslate2 writes at most half of max_length, and at most what the prompt leaves of it.
            max_length=max(2 * allowed, len(prompt) + allowed),
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        text, cut_off = self._tokenizer.decode(tokens[len(forced) :]).strip(), len(tokens) >= allowed
        text = without_loops(text) if cut_off else text
        text = text if language.is_english else tidy_chinese(text)
        return _Decoded(text, result.scores[0], result.no_speech_prob, cut_off)

    def _tokens(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
        return ids

"""What one can ask of a Whisper model: to take in sound, to tell its language, and to write it down."""

import json
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from asr.errors import ModelError
from asr.whisper.network import Branches, Network, Sound
from asr.whisper.search import log_softmax, search
from asr.whisper.window import window

_MOST_TOKENS = 448  # that the decoder has places for
_BEAM = 5


@dataclass(frozen=True)
class Decoded:
    text: str
    score: float  # the mean log probability of a token
    no_speech: float
    cut_off: bool


class Model:
    def __init__(self, folder: Path) -> None:
        try:
            self.network = Network(folder / "model.bin")
            self._tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8")).compile()
            self._end, self._start = self._special("endoftext"), self._special("startoftranscript")
            config = json.loads((folder / "config.json").read_bytes())
            self._never, self._never_first = config["suppress_ids"], config["suppress_ids_begin"]
            self._languages: list[int] = config["lang_ids"]
            if not self._languages:
                raise ValueError("it knows only English")
        except (KeyError, ValueError, OSError, MemoryError, struct.error) as error:
            raise ModelError(f"The Whisper model in {folder} cannot be loaded ({error}).") from error

    def encode(self, samples: np.ndarray, silence: float) -> Sound:
        return self.network.encode(window(samples, self.network.bands, silence))

    def chances(self, sound: Sound, *languages: str) -> list[float]:
        """The probability of each of these languages, among all that Whisper knows."""
        (logits,), _ = self.network.begin(sound, [self._start], [0])
        chances = dict(zip(self._languages, np.exp(log_softmax(logits[self._languages])).tolist(), strict=True))
        return [chances[self._special(language)] for language in languages]

    def decode(self, sound: Sound, language: str, context: str, beginning: str, longest: int) -> Decoded:
        """What follows the `beginning`, which is taken as certain. The `context` is what Whisper thinks came before."""
        before = [self._special("startofprev"), *self._tokens(context)] if context else []
        task = [self._start, *map(self._special, (language, "transcribe", "notimestamps"))]
        given = self._tokens(beginning)
        prompt = before + task + given
        longest = min(longest, _MOST_TOKENS - len(prompt))
        logits, branches = self.network.begin(sound, prompt, [len(before), len(prompt) - 1])
        no_speech = float(np.exp(log_softmax(logits[0])[task[-1] - 1]))  # its token's name differs between releases
        if not given:
            logits[:, self._never_first] = -np.inf

        def extend(branches: Branches, tokens: np.ndarray) -> tuple[np.ndarray, Branches]:
            logits, branches = self.network.extend(sound, branches, tokens)
            return self._of_text(logits), branches

        found = search(self._of_text(logits[1:]), branches, extend, end=self._end, beam=_BEAM, longest=longest)
        score = found.log_probability / max(1, len(given) + len(found.tokens))
        return Decoded(self._tokenizer.decode(list(found.tokens)), score, no_speech, len(found.tokens) >= longest)

    def _of_text(self, logits: np.ndarray) -> np.ndarray:
        logits[:, self._never] = -np.inf
        return logits[:, : self._end + 1]

    def _special(self, name: str) -> int:
        if (id := self._tokenizer.token_to_id(f"<|{name}|>")) is None:
            raise ModelError(f"its tokenizer has no <|{name}|>")
        return id

    def _tokens(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids
        return ids

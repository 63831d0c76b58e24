"""Runs Whisper's encoder and decoder, and can be interrupted from another thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import onnxruntime

from asr.errors import Interrupted
from asr.whisper import graphs
from asr.whisper.weights import Weights
from asr.whisper.window import Window

Sound = dict[str, np.ndarray]  # what the decoder attends to


@dataclass(frozen=True)
class Branches:
    """Token sequences that share one cache. Each has a row of `holds`, which marks the cached tokens that are its."""

    cache: list[np.ndarray]
    holds: np.ndarray

    def chosen(self, rows: np.ndarray) -> Self:
        holds = self.holds[rows]
        used = holds.any(axis=0)
        if used.mean() > 0.7:  # not worth copying yet
            return type(self)(self.cache, holds)
        return type(self)([part.compress(used, axis=1) for part in self.cache], holds[:, used])


class Network:
    def __init__(self, path: Path) -> None:
        weights = Weights(path)
        self.bands = weights.floats("encoder/conv1/weight").shape[1]
        self._encoder, self._decoder = graphs.encoder(weights), graphs.decoder(weights)
        self._embeddings = weights.quantised("decoder/embeddings/weight")
        nothing = np.zeros((int(weights.floats("decoder/num_heads")), 0, graphs.HEAD_WIDTH), np.float32)
        self._empty_cache = [nothing] * 2 * len(weights.layers("decoder"))
        self._options = onnxruntime.RunOptions()
        self._options.log_severity_level = 4  # an interruption would be logged as an error

    def interrupt(self) -> None:
        """Every pass, even one that has begun, raises Interrupted until `resume` is called."""
        self._options.terminate = True

    def resume(self) -> None:
        self._options.terminate = False

    def encode(self, window: Window) -> Sound:
        bias = {"sound_bias": np.log(window.weights, dtype=np.float32)}
        inputs = {"features": window.features, "frames": window.frames, "places": window.places}
        return bias | _numbered("sound", self._run(self._encoder, inputs | bias))

    def begin(self, sound: Sound, tokens: Sequence[int], wanted: Sequence[int]) -> tuple[np.ndarray, Branches]:
        """The logits that follow the tokens at the `wanted` places, and the one branch that holds all the tokens."""
        logits, cache = self._decode(sound, tokens, self._empty_cache, np.tri(len(tokens), dtype=bool), wanted)
        return logits, Branches(cache, np.ones((1, len(tokens)), bool))

    def extend(self, sound: Sound, branches: Branches, tokens: np.ndarray) -> tuple[np.ndarray, Branches]:
        """Adds a token to each branch, and gives the logits that follow it."""
        holds = np.hstack([branches.holds, np.eye(len(tokens), dtype=bool)])
        logits, cache = self._decode(sound, tokens, branches.cache, holds, range(len(tokens)))
        return logits, Branches(cache, holds)

    def _decode(
        self,
        sound: Sound,
        tokens: Sequence[int] | np.ndarray,
        cache: list[np.ndarray],
        visible: np.ndarray,
        wanted: Sequence[int],
    ) -> tuple[np.ndarray, list[np.ndarray]]:
        ids = np.array(tokens)
        inputs = {
            "tokens": self._embeddings.values[ids] * self._embeddings.scales[ids, np.newaxis],
            "places": visible.sum(axis=1, dtype=np.int64) - 1,
            "token_bias": np.where(visible, np.float32(0), np.float32(-np.inf)),
            "wanted": np.array(wanted, np.int64),
        }
        logits, *cache = self._run(self._decoder, inputs | sound | _numbered("cache", cache))
        return logits, cache

    def _run(self, session: onnxruntime.InferenceSession, inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
        try:
            outputs: list[np.ndarray] = session.run(None, inputs, self._options)
        except Exception:  # ONNX Runtime has no narrower class for it
            if self._options.terminate:
                raise Interrupted from None
            raise
        return outputs


def _numbered(name: str, arrays: list[np.ndarray]) -> dict[str, np.ndarray]:
    return {f"{name}_{number}": array for number, array in enumerate(arrays)}

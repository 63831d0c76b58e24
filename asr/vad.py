"""Silero's voice activity detector (version 6.3, MIT licence; see silero/LICENSE)."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.lib.stride_tricks import sliding_window_view

FRAME = 512
_CONTEXT = 64
_MODEL = Path(__file__).with_name("silero") / "silero_vad_16k_sequence.onnx"


class VoiceDetector:
    """Follows one stream of sound, in pieces of any length."""

    def __init__(self) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._network = onnxruntime.InferenceSession(_MODEL.read_bytes(), options, ["CPUExecutionProvider"])
        self._hidden = self._cell = np.zeros((1, 1, 128), np.float32)
        self._waiting = np.zeros(_CONTEXT, np.float32)

    def feed(self, samples: np.ndarray) -> list[tuple[np.ndarray, float]]:
        """Each frame that is now complete, with the probability that it is speech."""
        self._waiting = np.concatenate([self._waiting, samples], dtype=np.float32)
        if len(self._waiting) < _CONTEXT + FRAME:
            return []
        windows = sliding_window_view(self._waiting, _CONTEXT + FRAME)[::FRAME].copy()
        self._waiting = self._waiting[len(windows) * FRAME :]
        probabilities, self._hidden, self._cell = self._network.run(
            None, {"input": windows, "h": self._hidden, "c": self._cell}
        )
        return list(zip(windows[:, _CONTEXT:], probabilities.tolist(), strict=True))

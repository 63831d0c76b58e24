"""Any rate and number of channels to mono at RATE."""

import numpy as np
import soxr

from asr import RATE


class Resampler:
    def __init__(self, rate: float) -> None:
        self._stream = soxr.ResampleStream(rate, RATE, 1, dtype="float32")

    def feed(self, block: np.ndarray) -> np.ndarray:
        """`block` is shaped (frames, channels)."""
        # One NaN from a faulty driver or file would deafen the voice detector for good.
        mono = np.nan_to_num(block.mean(axis=1, dtype=np.float32), posinf=0, neginf=0)
        return self._stream.resample_chunk(mono)

    def finish(self) -> np.ndarray:
        return self._stream.resample_chunk(np.zeros(0, np.float32), last=True)

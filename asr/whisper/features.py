"""Whisper's input: a log-mel spectrogram with Slaney's filters, 100 frames a second."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from asr import RATE

_WINDOW, _HOP = 400, 160
_HANN = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)
_DYNAMIC_RANGE = 8.0  # in powers of ten


def log_mel(samples: np.ndarray, length: int, bands: int) -> np.ndarray:
    """The spectrogram of `samples` followed by silence up to that `length`, shaped (1, bands, frames)."""
    padded = np.pad(np.pad(samples, (0, _WINDOW)), (_WINDOW // 2, 0), mode="reflect")
    frames = sliding_window_view(padded, _WINDOW)[::_HOP][: length // _HOP]
    power = np.zeros((bands, length // _HOP), np.float32)
    power[:, : len(frames)] = _filters(bands) @ (np.abs(np.fft.rfft(frames * _HANN)) ** 2).T
    logs = np.log10(np.maximum(power, 1e-10))
    return ((np.maximum(logs, logs.max() - _DYNAMIC_RANGE) + 4) / 4)[np.newaxis]


@cache
def _filters(bands: int) -> np.ndarray:
    # Slaney's scale is linear up to 1 kHz (15 mels) and logarithmic above.
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, bands + 2)
    edges = np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))[:, np.newaxis]
    low, centre, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = np.maximum(0, np.minimum((hertz - low) / (centre - low), (high - hertz) / (high - centre)))
    return (triangles * 2 / (high - low)).astype(np.float32)

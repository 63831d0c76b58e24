"""The frames that Whisper's encoder is given for an utterance.

Whisper was trained on speech padded with silence to 30 s, and repeats itself unless much silence follows the speech.
But the encoder's cost follows its frames, and silent frames differ only in their place. So most of the silence is
given as a few frames that each stand for many, and attention counts each as that many (the proportional attention
of Bolya et al. 2023, "Token Merging").
"""

import math
from dataclasses import dataclass

import numpy as np

from asr import RATE
from asr.whisper.features import log_mel

_FRAME = RATE // 50
_WHOLE = 1500  # frames
_STANDING_IN = 50  # for all the silence that is not given frame by frame


@dataclass(frozen=True)
class Window:
    features: np.ndarray
    frames: np.ndarray  # which of the features' frames to use
    places: np.ndarray  # where each lies in the 30 s
    weights: np.ndarray  # how many frames each stands for


def window(samples: np.ndarray, bands: int, silence: float) -> Window:
    """The speech and then `silence` seconds are given frame by frame, and the rest ever more thinly."""
    kept = min(_WHOLE, math.ceil((len(samples) + silence * RATE) / _FRAME))
    thinned = kept + np.linspace(0, 1, _STANDING_IN + 1) ** 2 * (_WHOLE - kept)
    edges = np.union1d(np.arange(kept), thinned.round()).astype(np.int64)
    places = (edges[:-1] + edges[1:]) // 2
    # Two frames more: the last is unlike other silence, because the convolutions reach past it.
    features = log_mel(samples, (kept + 2) * _FRAME, bands)
    return Window(features, np.minimum(places, kept), places, np.diff(edges))

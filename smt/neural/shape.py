"""The network's dimensions, and its sense of distance."""

import numpy as np
from numpy.typing import NDArray

WIDTH, HIDDEN, HEADS = 256, 512, 4
ENCODER_LAYERS, DECODER_LAYERS = 4, 2
POSITIONS = 64  # later words share the last
# English words fall into bands by frequency, and a band beyond the first is computed only where one of its words is
# asked for (the adaptive softmax of Grave et al. 2017). These are the ids at which the later bands start.
BANDS = (1_536, 5_632)

_SLOPES = np.array([1, 1 / 4, 1 / 16, 0], np.float32)[:, None, None]
_HIDDEN_FROM_VIEW = np.float32(-1e4)


def attention_bias(depths: NDArray, visible: NDArray[np.bool_] | bool = True) -> NDArray[np.float32]:
    """Each head leans towards near words by its own amount (Press et al. 2022)."""
    distances = np.abs(np.subtract.outer(depths, depths), dtype=np.float32)
    return np.where(visible, -_SLOPES * distances, _HIDDEN_FROM_VIEW)

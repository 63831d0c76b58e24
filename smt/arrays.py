"""Look-ups that scorers make for every sentence, for which NumPy's general functions are too slow."""

import numpy as np
from numpy.typing import NDArray

from smt.search import _kernel


def distinct(values: NDArray, limit: int) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """What `np.unique` gives with `return_inverse`, for values from 0 up to a small `limit`."""
    present, places = np.zeros(limit, bool), np.empty(limit, np.int64)
    present[values] = True
    (found,) = present.nonzero()
    places[found] = np.arange(len(found))
    return found, places.take(values)


def find(known: NDArray, keys: NDArray) -> NDArray[np.int64]:
    """Each key's place in the sorted `known`, or the place after the last."""
    places: NDArray[np.int64] = _kernel.find_sorted(known, keys.ravel())
    return places.reshape(keys.shape)

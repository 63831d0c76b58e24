"""Adam (Kingma and Ba 2015) for NumPy arrays, with a rate that falls to nothing."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

_MOMENTUM, _MEMORY = 0.9, 0.99
_WARM_UP = 20  # steps, which stand in for the correction of the averages' bias


class Adam:
    def __init__(self, parameters: Mapping[str, NDArray], rates: Mapping[str, float], steps: int) -> None:
        self._parameters, self._rates, self._steps, self._taken = parameters, rates, steps, 0
        self._means = {name: np.zeros_like(values) for name, values in parameters.items()}
        self._squares = {name: np.zeros_like(values) for name, values in parameters.items()}

    def step(self, gradients: Mapping[str, NDArray], rows: Mapping[str, NDArray]) -> None:
        """Changes the parameters in place. A table's gradient is for its `rows` alone, and the rest stay still."""
        self._taken += 1
        schedule = min(self._taken / _WARM_UP, 1, 2 * (1 - (self._taken - 1) / self._steps))
        for name, gradient in gradients.items():
            at = rows.get(name, slice(None))
            self._means[name][at] = mean = _MOMENTUM * self._means[name][at] + (1 - _MOMENTUM) * gradient
            self._squares[name][at] = square = _MEMORY * self._squares[name][at] + (1 - _MEMORY) * gradient**2
            self._parameters[name][at] -= self._rates[name] * schedule * mean / (np.sqrt(square) + 1e-8)

"""The Muon optimiser (Jordan et al. 2024). torch's own always uses bfloat16, which many processors only emulate."""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _DECAY = 0.93, 0.03
_QUINTIC = 3.4445, -4.7750, 2.0315
_ITERATIONS = 4


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], rate: float, precision: torch.dtype) -> None:
        super().__init__(matrices, {"lr": rate})
        self._precision = precision

    def step(self) -> None:  # type: ignore[override, unused-ignore]  # torch may be absent
        (group,) = self.param_groups
        for matrix in group["params"]:
            velocity = self.state[matrix].setdefault("velocity", torch.zeros_like(matrix))
            velocity.lerp_(matrix.grad, 1 - _MOMENTUM)
            update = matrix.grad.lerp(velocity, _MOMENTUM).to(self._precision)
            rows, columns = update.shape
            update = _orthogonal(update.T).T * (rows / columns) ** 0.5 if rows > columns else _orthogonal(update)
            matrix.data.mul_(1 - group["lr"] * _DECAY).sub_(update, alpha=group["lr"])


def _orthogonal(wide: Tensor) -> Tensor:
    """Brings the singular values near 1, by Newton-Schulz iteration."""
    linear, cubic, quintic = _QUINTIC
    wide = wide / (wide.norm() + 1e-12)
    for _ in range(_ITERATIONS):
        gram = wide @ wide.T
        wide = torch.addmm(wide, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), wide, beta=linear)
    return wide

"""Beam search for Whisper's likeliest tokens."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from asr.whisper.network import Branches

Extend = Callable[[Branches, np.ndarray], tuple[np.ndarray, Branches]]

_MARGIN = 4.0  # a branch this far below the best, in log probability, is dropped: clear speech needs few


@dataclass(frozen=True)
class Found:
    tokens: tuple[int, ...]
    log_probability: float

    @property
    def mean(self) -> float:
        return self.log_probability / max(1, len(self.tokens))


def log_softmax(logits: np.ndarray) -> np.ndarray:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def search(logits: np.ndarray, branches: Branches, extend: Extend, *, end: int, beam: int, longest: int) -> Found:
    """From one branch and the logits that follow it. A result of `longest` tokens never reached the `end` token."""
    growing = [Found((), 0.0)]
    finished: list[Found] = []
    while True:
        totals = log_softmax(logits) + np.array([[found.log_probability] for found in growing], np.float32)
        near = np.flatnonzero(totals > totals.max() - _MARGIN)
        rows, tokens = np.unravel_index(near[np.argsort(-totals.flat[near])[:beam]], totals.shape)
        ends = tokens == end
        finished += [Found(growing[row].tokens, float(totals[row, end])) for row in rows[ends]]
        rows, tokens = rows[~ends], tokens[~ends]
        growing = [
            Found((*growing[row].tokens, int(token)), float(totals[row, token]))
            for row, token in zip(rows, tokens, strict=True)
        ]
        if not growing or len(finished) >= beam or len(growing[0].tokens) >= longest:
            return max(finished or growing, key=lambda found: found.mean)
        logits, branches = extend(branches.chosen(rows), tokens)

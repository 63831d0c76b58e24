"""The Transformer in torch (Vaswani et al. 2017, with the norms first). A batch is one flat run of words."""

import itertools
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from smt.neural.shape import BANDS, DECODER_LAYERS, ENCODER_LAYERS, HEADS, HIDDEN, POSITIONS, WIDTH, attention_bias
from smt.neural.symbols import EMBEDDED_CHINESE, GLOSSES
from smt.pack.vocabulary import BEGIN, UNKNOWN
from smt.train.neural.batches import Group

# A word's own symbol is sometimes hidden, so that the network can do with characters; so is a gloss, which for a
# rare word was learnt from the very pair at hand.
_SYMBOL_DROPOUT = (0.08, 0.03, 0.03, *[0.1] * GLOSSES)
_ENGLISH_DROPOUT = 0.03  # makes it look at the Chinese
# torch generates code for each shape of product that it meets, so runs of words are padded to a few lengths.
_RUN_STEP, _BAND_STEP = 128, 32


def _padded(rows: Tensor, step: int = _RUN_STEP) -> Tensor:
    return torch.cat([rows, rows.new_zeros(-len(rows) % step, *rows.shape[1:])])


class _Side:
    """How one language's flat run of words divides into sentences."""

    def __init__(self, groups: Sequence[NDArray], causal: bool) -> None:
        self._shapes = [group.shape[:2] for group in groups]
        places = np.concatenate([np.tile(np.arange(length), count) for count, length in self._shapes])
        self.positions = torch.from_numpy(places.clip(max=POSITIONS - 1))
        self.biases = [
            torch.from_numpy(attention_bias(np.arange(length), np.tri(length, dtype=bool) | (not causal))[None])
            for _, length in self._shapes
        ]

    def by_head(self, values: Tensor) -> list[Tensor]:
        sizes = [count * length for count, length in self._shapes]
        *parts, _ = values.float().split([*sizes, len(values) - sum(sizes)])
        return [part.view(*shape, HEADS, -1).transpose(1, 2) for part, shape in zip(parts, self._shapes, strict=True)]


def _linear(inputs: int, outputs: int, silent: bool = False) -> nn.Linear:
    """A block whose last layer starts `silent` starts as the identity."""
    layer = nn.Linear(inputs, outputs, bias=False)
    if silent:
        nn.init.zeros_(layer.weight)
    return layer


class _Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.query, self.key, self.value = (_linear(WIDTH, WIDTH) for _ in range(3))
        self.out = _linear(WIDTH, WIDTH, silent=True)

    def forward(self, states: Tensor, side: _Side, other: tuple[Tensor, _Side] | None = None) -> Tensor:
        asking = self.norm(states)
        seen, seen_side = other or (asking, side)
        parts = zip(
            side.by_head(self.query(asking)),
            seen_side.by_head(self.key(seen)),
            seen_side.by_head(self.value(seen)),
            itertools.repeat(None) if other else side.biases,
            strict=False,
        )
        with torch.autocast("cpu", enabled=False):  # these products are too small to gain from bfloat16
            mixed = [functional.scaled_dot_product_attention(*part) for part in parts]
        return states + self.out(_padded(torch.cat([each.transpose(1, 2).reshape(-1, WIDTH) for each in mixed])))


class _Layer(nn.Module):
    def __init__(self, decodes: bool) -> None:
        super().__init__()
        self.own = _Attention()
        self.cross = _Attention() if decodes else None
        self.norm = nn.LayerNorm(WIDTH)
        self.widen, self.narrow = _linear(WIDTH, HIDDEN), _linear(HIDDEN, WIDTH, silent=True)

    def forward(self, states: Tensor, side: _Side, chinese: tuple[Tensor, _Side] | None = None) -> Tensor:
        states = self.own(states, side)
        if self.cross:
            states = self.cross(states, side, chinese)
        return states + self.narrow(self.widen(self.norm(states)).relu_())


class Model(nn.Module):
    def __init__(self, english_counts: NDArray) -> None:
        """One table of English words serves as the glosses, the decoder's input and its output."""
        super().__init__()
        self.chinese, self.english, self.band_vectors = (
            nn.Parameter(torch.randn(rows, WIDTH) * scale / WIDTH**0.5)
            for rows, scale in ((EMBEDDED_CHINESE, 0.5), (len(english_counts), 1), (len(BANDS), 1))
        )
        self.symbol_gains = nn.Parameter(torch.tensor([0.6, 0.3, 0.3, 0.7, 0.4, 0.3])[:, None].repeat(1, WIDTH))
        angles = torch.outer(torch.arange(POSITIONS), 200 ** -torch.linspace(0, 1, WIDTH // 2))
        waves = torch.cat([angles.sin(), angles.cos()], dim=1) * 0.7 / WIDTH**0.5
        self.chinese_positions, self.english_positions = nn.Parameter(waves.clone()), nn.Parameter(waves.clone())
        self.encoder = nn.ModuleList(_Layer(decodes=False) for _ in range(ENCODER_LAYERS))
        self.decoder = nn.ModuleList(_Layer(decodes=True) for _ in range(DECODER_LAYERS))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        first, *later = np.split(english_counts + 0.5, BANDS)
        by_band = [np.append(first, [band.sum() for band in later]), *later]
        self.priors = nn.ParameterList(
            torch.tensor(np.log(band / band.mean()), dtype=torch.float32) for band in by_band
        )

    def forward(self, groups: Sequence[Group]) -> Tensor:
        """The log probability of each English word."""
        chinese = self._encode([group.chinese for group in groups])
        side = _Side([group.english for group in groups], causal=True)
        before = [np.pad(group.english[:, :-1], [(0, 0), (1, 0)], constant_values=BEGIN) for group in groups]
        embedded = functional.embedding(self._thinned(np.concatenate(before, None), _ENGLISH_DROPOUT), self.english)
        states = _padded((embedded + functional.embedding(side.positions, self.english_positions)) * WIDTH**0.5)
        for layer in self.decoder:
            states = layer(states, side, chinese)
        words = torch.from_numpy(np.concatenate([group.english for group in groups], None))
        return self._predict(self.decoder_norm(states), words)

    def _encode(self, groups: Sequence[NDArray]) -> tuple[Tensor, _Side]:
        side = _Side(groups, causal=False)
        symbols = self._thinned(np.concatenate([np.concatenate(group) for group in groups]), _SYMBOL_DROPOUT)
        own = functional.embedding(symbols[:, :-GLOSSES], self.chinese)
        glosses = functional.embedding(symbols[:, -GLOSSES:], self.english)
        embedded = (torch.cat([own, glosses], dim=1) * self.symbol_gains).sum(dim=1)
        states = _padded((embedded + functional.embedding(side.positions, self.chinese_positions)) * WIDTH**0.5)
        for layer in self.encoder:
            states = layer(states, side)
        return self.encoder_norm(states), side

    def _thinned(self, symbols: NDArray, dropout: float | Sequence[float]) -> Tensor:
        hidden = torch.rand(symbols.shape) < torch.tensor(dropout) * self.training
        return torch.from_numpy(symbols).masked_fill(hidden, UNKNOWN)

    def _predict(self, states: Tensor, words: Tensor) -> Tensor:
        first, *later = self.english.split(np.diff([0, *BANDS, len(self.english)]).tolist())
        bands = torch.bucketize(words, torch.tensor(BANDS), right=True)
        logits = functional.linear(states, torch.cat([first, self.band_vectors]), self.priors[0])[: len(words)]
        losses = functional.cross_entropy(logits, torch.where(bands > 0, BANDS[0] + bands - 1, words), reduction="none")
        for band, (table, start) in enumerate(zip(later, BANDS, strict=True), 1):
            rows = (bands == band).nonzero()[:, 0]
            logits = functional.linear(_padded(states[rows], _BAND_STEP), table, self.priors[band])[: len(rows)]
            losses = losses.index_add(0, rows, functional.cross_entropy(logits, words[rows] - start, reduction="none"))
        return -losses

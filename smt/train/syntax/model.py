"""The parser's network in torch: a BiLSTM with a tagger and a biaffine arc scorer (Dozat and Manning 2017)."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from smt.pack.vocabulary import UNKNOWN, Vocabulary
from smt.syntax.labels import TAGS
from smt.syntax.parser import REACH, batches_of_equal_length, distances, spell
from smt.syntax.tree import ROOT
from smt.train.syntax.examples import ALLOWED_TAGS, Example
from smt.train.workshop import progress

_EMBEDDING, _STATE, _LAYERS, _ARC = 48, 96, 2, 96
_BATCH_WORDS = 600
_PEAK_RATE = 5e-3
_WORD_DROPOUT, _DROPOUT = 0.08, 0.1
_TAG_ROWS = {name: row for row, name in enumerate(ALLOWED_TAGS)}


class Model(nn.Module):
    def __init__(self, words: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, _EMBEDDING)
        nn.init.normal_(self.embedding.weight, std=0.2)
        self.lstm = nn.LSTM(3 * _EMBEDDING, _STATE, _LAYERS, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(_DROPOUT)
        self.tag = nn.Linear(2 * _STATE, len(TAGS))
        self.dependent = nn.Linear(2 * _STATE, _ARC)
        self.head = nn.Linear(2 * _STATE, _ARC)
        self.wanted = nn.Linear(_ARC, _ARC)
        self.distance = nn.Linear(_ARC, 2 * REACH + 1)

    def forward(self, symbols: Tensor) -> tuple[Tensor, Tensor]:
        states = self.dropout(self.lstm(self.embedding(symbols).flatten(2))[0])
        dependents, heads = self.dependent(states).relu(), self.head(states).relu()
        arcs = self.wanted(dependents) @ heads.mT
        how_far = torch.from_numpy(distances(symbols.shape[1])).expand_as(arcs)
        return self.tag(states), arcs + self.distance(dependents).gather(2, how_far)

    def scores(self, symbols: NDArray) -> list[NDArray]:
        with torch.no_grad():
            return [each.numpy() for each in self.eval()(torch.from_numpy(symbols))]

    def weights(self) -> dict[str, NDArray]:
        return {name: value.numpy() for name, value in self.state_dict().items()}


def fit(examples: Sequence[Example], vocabulary: Vocabulary, epochs: int) -> Model:
    """The weights come rounded to half precision, as they will be stored."""
    torch.manual_seed(0)
    torch.set_num_threads(1)  # its matrices are too small to share out
    torch.set_flush_denormal(True)
    model, shuffler, examples = Model(len(vocabulary)), random.Random(0), list(examples)
    batches = []
    for _ in range(epochs):
        shuffler.shuffle(examples)
        places = list(batches_of_equal_length([example.words for example in examples], _BATCH_WORDS))
        batches += [[examples[at] for at in batch] for batch in shuffler.sample(places, len(places))]
    optimiser = torch.optim.AdamW(model.parameters(), betas=(0.9, 0.98), weight_decay=0.03, fused=True)
    barred = torch.tensor([[tag not in allowed for tag in TAGS] for allowed in ALLOWED_TAGS.values()])
    for step, batch in enumerate(progress(batches, "batches")):
        done = (step + 0.5) / len(batches)
        optimiser.param_groups[0]["lr"] = _PEAK_RATE * min(done / 0.02, 1 - done)
        optimiser.zero_grad()
        _loss(model, batch, vocabulary, barred).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
    return model.half().float()


def _loss(model: Model, batch: Sequence[Example], vocabulary: Vocabulary, barred: Tensor) -> Tensor:
    symbols = torch.from_numpy(np.array([spell(example.words, vocabulary) for example in batch]))
    symbols[..., 0].masked_fill_(torch.rand(symbols.shape[:2]) < _WORD_DROPOUT, UNKNOWN)
    tag_rows = torch.tensor([[_TAG_ROWS[tag] for tag in example.tags] for example in batch])
    heads = torch.tensor([[at if head == ROOT else head for at, head in enumerate(each.heads)] for each in batch])
    tags, arcs = model(symbols)
    tag_loss = -tags.log_softmax(2).masked_fill(barred[tag_rows], -1e4).logsumexp(2).sum()
    return (tag_loss + nn.functional.cross_entropy(arcs.mT, heads, reduction="sum")) / _BATCH_WORDS

"""Trains WordTM's English side on the aligned corpus, with each sentence's best word tree."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.topology.choice import OMITTED, views
from smt.topology.model import TopologyModel
from smt.train.encoded import Corpus
from smt.train.wordtm.adam import Adam
from smt.train.wordtm.choice_network import ChoiceNetwork, Choices
from smt.train.wordtm.samples import batches_by_length, sample_pairs, source_places
from smt.train.workshop import progress, report

_LENGTHS = range(2, 33)
_BATCH_WORDS = 1_000
_EPOCHS = 2
_NOISE = 4
_CHINESE_SIZE = 48
_RATES = {"chinese": 0.007, "hidden": 0.002, "bias": 0.002, "context": 0.002, "english": 0.005}


class Batch(NamedTuple):
    chinese: NDArray
    distances: NDArray[np.uint8]
    owners: NDArray
    english: NDArray


def fit_choices(folder: Path, encoded: Path, alignment: Path, topology: Path, words: int) -> None:
    corpus, model, random = Corpus(encoded, alignment), TopologyModel(topology), np.random.default_rng(0)
    pairs = sample_pairs(corpus, _LENGTHS, words)
    groups = list(batches_by_length(np.diff(corpus.source_offsets)[pairs], _BATCH_WORDS))
    batches = [_batch(corpus, model, pairs[places], length) for length, places in progress(groups, "batches")]
    start = model.vectors.of(np.arange(len(corpus.chinese)))[:, :_CHINESE_SIZE]
    network = ChoiceNetwork(start * np.sqrt(start.shape[1]) / 2, random)
    if batches:
        _fit(network, batches, random)
    network.export(folder)


def _fit(network: ChoiceNetwork, batches: Sequence[Batch], random: np.random.Generator) -> None:
    noise, optimiser = Noise(batches), Adam(network.parameters, _RATES, _EPOCHS * len(batches))
    for number in range(1, _EPOCHS + 1):
        total = 0.0
        for at in progress(random.permutation(len(batches)).tolist(), "batches"):
            loss, gradients, rows = network.loss(noise.added_to(batches[at], random))
            optimiser.step(gradients, rows)
            total += loss
        report(f"  epoch {number}: loss {total / sum(len(batch.owners) for batch in batches):.4f}")


def _batch(corpus: Corpus, model: TopologyModel, pairs: NDArray, length: int) -> Batch:
    places = source_places(corpus, pairs, length)
    chinese, starts = corpus.source[places], corpus.target_offsets[pairs, None]
    positions = np.arange((corpus.target_offsets[pairs + 1, None] - starts).max())
    owners, english = choices_made(corpus.links[places], corpus.target.take(starts + positions, mode="clip"))
    return Batch(chinese, model.best_trees(chinese).distances().astype(np.uint8), owners, english)


def choices_made(links: NDArray[np.uint64], english: NDArray) -> tuple[NDArray, NDArray]:
    """From rows of link masks and of English ids: each choice's place in the flattened `links`, and its English.

    An English word belongs to the first Chinese word that it is linked to or, as in a rule, goes with what follows.
    """
    length, longest = links.shape[1], english.shape[1]
    linked = (links[:, :, None] >> np.arange(longest, dtype=np.uint64) & 1).astype(bool)
    anchors = np.where(linked.any(axis=1), np.arange(longest), longest)
    following = np.minimum.accumulate(anchors[:, ::-1], axis=1)[:, ::-1]
    pair, position = (following < longest).nonzero()
    owners = pair * length + linked.argmax(axis=1)[pair, following[pair, position]]
    omitted = np.flatnonzero(links == 0)
    return np.append(owners, omitted), np.append(english[pair, position], np.full(len(omitted), OMITTED, english.dtype))


class Noise:
    """Draws from all the English that a Chinese word has given."""

    def __init__(self, batches: Sequence[Batch]) -> None:
        chinese = np.concatenate([batch.chinese.take(batch.owners) for batch in batches])
        self._english = np.concatenate([batch.english for batch in batches])[np.argsort(chinese, kind="stable")]
        self._counts = np.bincount(chinese)
        self._starts = self._counts.cumsum() - self._counts

    def added_to(self, batch: Batch, random: np.random.Generator) -> Choices:
        words = batch.chinese.take(batch.owners)[:, None]
        drawn = self._starts[words] + (random.random((len(words), _NOISE)) * self._counts[words]).astype(np.intp)
        english = np.column_stack([batch.english, self._english[drawn]])
        return Choices(batch.chinese, views(batch.distances), batch.owners, english)

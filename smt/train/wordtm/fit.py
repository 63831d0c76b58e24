"""Fits the recursive network to the forced trees, and judges it on those that were held out."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.syntax.labels import PHRASE_LABELS
from smt.topology.model import TopologyModel
from smt.topology.vectors import WordVectors
from smt.train.encoded import Corpus
from smt.train.wordtm.adam import Adam
from smt.train.wordtm.forcing import ForcedTrees
from smt.train.wordtm.labelling import NO_LABEL, read_labels
from smt.train.wordtm.network import SPAN_LOSS, Examples, RecursiveNetwork
from smt.train.wordtm.samples import batches_by_length, source_places
from smt.train.workshop import progress, report

_HELD_OUT_ONE_IN = 20
_EPOCHS = 3
_BATCH_WORDS = 300
_RATES = {"merge": 0.01, "bias": 0.01, "score": 0.003, "label": 0.03}
_DECAY = 1e-5


class _Sentences:
    """Those that have forced trees, known by their rows there."""

    def __init__(self, encoded: Path, forced: Path, labels: Path) -> None:
        self._corpus = Corpus(encoded)
        self.trees, self.labels = ForcedTrees.read(forced), read_labels(labels)
        self.held_out = np.arange(len(self.labels)) % _HELD_OUT_ONE_IN == _HELD_OUT_ONE_IN - 1

    def batches(self, rows: NDArray) -> Iterator[tuple[NDArray, NDArray]]:
        """Rows, and their word ids."""
        lengths = np.diff(self._corpus.source_offsets)[self.trees.pairs[rows]]
        for length, places in batches_by_length(lengths, _BATCH_WORDS):
            yield rows[places], self._corpus.source[source_places(self._corpus, self.trees.pairs[rows[places]], length)]


def fit_network(folder: Path, encoded: Path, embeddings: Path, forced: Path, labels: Path) -> None:
    """Each epoch draws one of each pair's derivations."""
    random, vectors = np.random.default_rng(0), WordVectors.read(embeddings)
    sentences, network = _Sentences(encoded, forced, labels), RecursiveNetwork(vectors.size, random)
    training = np.flatnonzero(~sentences.held_out)
    epochs = [list(sentences.batches(random.permutation(training))) for _ in range(_EPOCHS)]
    optimiser = Adam(network.parameters, _RATES, sum(map(len, epochs)))
    for number, batches in enumerate(epochs, 1):
        total = 0.0
        for at in progress(random.permutation(len(batches)).tolist(), "batches"):
            rows, words = batches[at]
            spans = sentences.trees.spans(rows, random.integers(sentences.trees.counts[rows]), words.shape[1])
            loss, gradients = network.loss(Examples(vectors.of(words), spans, sentences.labels[rows]))
            optimiser.step({name: gradients[name] + _DECAY * each for name, each in network.parameters.items()}, {})
            total += loss / len(batches)
        report(f"  epoch {number}: loss {total:.4f}")
    network.parameters["score"] /= SPAN_LOSS  # so that the feature is of a size with the others that are tuned
    network.export(folder)
    shutil.copytree(embeddings, folder, dirs_exist_ok=True)


def held_out_scores(folder: Path, encoded: Path, forced: Path, labels: Path) -> dict[str, float]:
    """Bracket F1 against each held-out pair's best derivation, and how often a merge has the parser's label.

    The bracket round the whole sentence is not counted.
    """
    model, sentences = TopologyModel(folder), _Sentences(encoded, forced, labels)
    matched, written = dict.fromkeys(("model", "left-branching", "right-branching"), 0), 0
    wanted, labelled = 0, []
    for rows, words in sentences.batches(np.flatnonzero(sentences.held_out)):
        count, length = words.shape
        spans = sentences.trees.spans(rows, 0, length)
        spans[:, 0, length] = False
        trees = model.best_trees(words)
        tree, start, _, end = trees.merges.T
        matched["model"] += spans[tree, start, end].sum()
        matched["left-branching"] += spans[:, 0].sum()
        matched["right-branching"] += spans[:, :, length].sum()
        wanted, written = wanted + spans.sum(), written + count * (length - 2)
        parents = trees.run(model.merge, model.vectors.of(words))[0][count * length :]
        pairs = zip(sentences.labels[rows[tree], start, end], model.labels(parents), strict=True)
        labelled += [PHRASE_LABELS[label] == found for label, found in pairs if label != NO_LABEL]
    scores = {f"{name} F1": 2 * hits / (wanted + written) for name, hits in matched.items()}
    return {name: 100 * float(share) for name, share in (scores | {"label accuracy": np.mean(labelled)}).items()}

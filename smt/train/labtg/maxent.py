"""Fits a maximum-entropy model of order, and writes it as smt.syntax.maxent reads it."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import log_expit
from sklearn.linear_model import LogisticRegression

from smt.arrays import find
from smt.errors import InputError
from smt.pack.packed import offsets_of
from smt.train.onnx_graph import Graph

_MIN_SIGHTINGS = 5
_MAX_FEATURES = 120_000
_VARIANCE = 0.1  # of the Gaussian prior on each weight
_HELD_OUT_ONE_IN = 50


@dataclass(frozen=True)
class Fitted:
    keys: NDArray[np.int64]  # sorted
    weights: NDArray
    bias: float
    figures: Mapping[str, float]


def fit_maxent(batches: Iterable[tuple[NDArray[np.int64], NDArray[np.bool_]]], others_kept: float) -> Fitted:
    """A batch has keys as `Templates.keys` gives them, and says which examples are inverted.

    The others are so many that only a share of them, `others_kept`, is given; the bias makes up for that.
    """
    keys, inverted = (np.concatenate(each, axis=-1) for each in zip(*batches, strict=True))
    known, examples = feature_matrix(keys)
    held_out = np.arange(len(inverted)) // 20 % _HELD_OUT_ONE_IN == 1  # in runs, as a sentence's examples are alike
    if not len(known) or len(np.unique(inverted[~held_out])) < 2:
        raise InputError("There are too few training pairs to learn word order from. Train only hiero, or add pairs.")
    model = classifier().fit(examples[~held_out], inverted[~held_out])
    figures = {"features": len(known), "examples": len(inverted)}
    if held_out.any():
        logits = model.decision_function(examples[held_out]) + math.log(others_kept)
        margins = np.where(inverted[held_out], logits, -logits)
        shares = np.where(inverted[held_out], others_kept, 1)
        for name, values in (("accuracy", margins > 0), ("loss", -log_expit(margins))):
            figures[name] = round(np.average(values, weights=shares).item(), 4)
    return Fitted(known, model.coef_[0], model.intercept_[0] + math.log(others_kept), figures)


def classifier() -> LogisticRegression:
    # The dual's coordinate descent needs few passes, however unevenly the features occur.
    return LogisticRegression(C=_VARIANCE, solver="liblinear", dual=True, tol=0.5, max_iter=1000, random_state=0)


def feature_matrix(keys: NDArray[np.int64]) -> tuple[NDArray[np.int64], csr_array]:
    """The keys of the commonest features, and which of these each example has."""
    counted = [np.unique(row, return_counts=True) for row in keys]
    seen, counts = (np.concatenate(each) for each in zip(*counted, strict=True))
    known = np.sort(seen[np.argsort(-counts, kind="stable")[: min(_MAX_FEATURES, np.sum(counts >= _MIN_SIGHTINGS))]])
    columns = np.stack([find(known, row).astype(np.int32) for row in keys], axis=1)
    present = columns < len(known)
    offsets = offsets_of(present.sum(axis=1)).astype(np.int32)
    return known, csr_array((np.ones(offsets[-1]), columns[present], offsets), (len(columns), len(known)))


def write_maxent(folder: Path, fitted: Fitted, **settings: object) -> None:
    graph = Graph()
    weights = np.append(fitted.weights, 0).astype(np.float32)  # the last is for every unknown feature
    chosen = graph.apply("Gather", weights, graph.input("features", np.int64, 2))
    total = graph.apply("ReduceSum", chosen, np.array([0], np.int64), keepdims=0)
    graph.save(folder / "model.onnx", graph.apply("Add", total, np.array(fitted.bias, np.float32)))
    np.save(folder / "keys.npy", fitted.keys)
    (folder / "settings.json").write_text(json.dumps({**settings, **fitted.figures}, indent=1), "utf-8")

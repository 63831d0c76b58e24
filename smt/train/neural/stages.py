"""The stages that make a pack's neural scorer."""

import shutil
from pathlib import Path

import numpy as np

from smt.neural.model import NETWORK, NeuralModel
from smt.neural.symbols import PART
from smt.train.base_stages import Base
from smt.train.encoded import Corpus
from smt.train.neural.batches import Batches
from smt.train.neural.export import export_transformer
from smt.train.neural.symbols import write_symbols
from smt.train.workshop import Stage, Workshop, report

_MOST_ROUNDING_ERROR = 0.08  # in a word's log probability, on average


def train_neural(workshop: Workshop, base: Base, epochs: int) -> Stage:
    from smt.train.neural.fit import fit

    symbols = workshop.stage("neural_symbols", write_symbols, base.encoded, base.lexicon)
    fitted = workshop.stage("neural_training", fit, base.encoded, symbols, epochs, resumes=True)
    return workshop.stage(PART, write_scorer, base.encoded, symbols, fitted)


def write_scorer(folder: Path, encoded: Path, symbols: Path, fitted: Path) -> None:
    from smt.train.neural.fit import trained_model

    trained = trained_model(fitted)
    shutil.copytree(symbols, folder, dirs_exist_ok=True)
    export_transformer(folder / NETWORK, {name: values.numpy() for name, values in trained.state_dict().items()})

    exported = NeuralModel(folder)
    batches = Batches(Corpus(encoded), exported.symbols)
    errors: list[float] = []
    for group in batches.read(batches.plan(0)[0]):
        expected = trained([group]).numpy().reshape(group.english.shape).sum(axis=1)
        found = [
            exported.read(chinese).log_probabilities([english[:-1]])[0] for chinese, english in zip(*group, strict=True)
        ]
        errors += list(np.abs(found - expected) / group.english.shape[1])
    report(f"  int8 changes a word's log probability by {np.mean(errors):.3f}")
    np.testing.assert_array_less(np.mean(errors), _MOST_ROUNDING_ERROR, "the export differs from the trained network")

"""Trains the two reordering models on the neighbouring blocks of the aligned corpus."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from smt.arrays import find
from smt.syntax.annotation import Scheme
from smt.syntax.junctions import annotated_atoms, boundary_words
from smt.syntax.maxent import Templates
from smt.train.encoded import Corpus
from smt.train.labtg.annotate import read_annotated
from smt.train.labtg.blocks import Blocks, sample_pairs
from smt.train.labtg.maxent import fit_maxent, write_maxent

_CHINESE = ("left.first", "left.last", "right.first", "right.last")
_ENGLISH = tuple(f"english.{atom}" for atom in _CHINESE)  # in the order of the kernel's table
_COMMON_ENGLISH = 16_000  # the words that have a row there
_STRAIGHT_KEPT, _OTHERS_KEPT = 0.3, 0.025
_SPAN = 15

# The paper's three groups: syntactic labels, boundary node labels, and head words and tags.
SL = ("left.cover", "right.cover", "parent.cover")
BNL = ("left.label", "right.label", "parent.label")
HWT = ("left.head", "right.head", "parent.head", "left.tag", "right.tag", "parent.tag")
# Not in the paper, whose features each see one block: a PP changes places with a verb after it, but not with a comma.
JOINT = (
    "left.kind right.kind parent.kind",
    "left.label right.kind",
    "left.kind right.label",
    "left.head right.kind",
    "left.kind right.head",
    "left.head right.head",
    "left.first left.last_tag right.tag",
    "left.last right.first_tag right.last_tag",
    "left.tag right.first question",
    "left.tag right.last question",
    "left.first_tag left.last_tag right.first_tag",
    "before left.first_tag left.kind",
    "right.kind right.last_tag after",
    "left.width right.width parent.tag",
)


def train_boundary_order(folder: Path, encoded: Path, alignment: Path, limit: int) -> None:
    corpus, templates, random = Corpus(encoded, alignment), Templates(_CHINESE + _ENGLISH), np.random.default_rng(0)
    batches = []
    for pairs in sample_pairs(corpus, limit):
        blocks = Blocks(corpus, pairs)
        junctions, inverted = blocks.reorderings(_STRAIGHT_KEPT, random)
        sentence, start, middle, end = junctions
        edges = [
            edge
            for span in ((sentence, start, middle), (sentence, middle, end))
            for edge in (blocks.english_starts[span], blocks.english_ends[span] - 1)
        ]
        english = dict(zip(_ENGLISH, corpus.target[blocks.english_offsets[sentence] + edges], strict=True))
        batches.append((templates.keys(boundary_words(blocks.words, junctions) | english), inverted))
    fitted = fit_maxent(batches, _STRAIGHT_KEPT)

    common = np.arange(min(len(corpus.english), _COMMON_ENGLISH))
    english_keys = templates.keys(dict.fromkeys(_CHINESE + _ENGLISH, common))[len(_CHINESE) :]
    table = np.append(fitted.weights, 0)[find(fitted.keys, english_keys.T)]
    np.save(folder / "english.npy", table.astype(np.float32))
    chinese = fitted.keys < english_keys.min()
    write_maxent(
        folder, replace(fitted, keys=fitted.keys[chinese], weights=fitted.weights[chinese]), templates=_CHINESE
    )


def train_annotated_order(
    folder: Path, encoded: Path, alignment: Path, parsed: Path, scheme: Scheme, features: Sequence[str]
) -> None:
    templates, random = Templates(features), np.random.default_rng(0)
    batches = []
    for annotated, blocks in read_annotated(parsed, Corpus(encoded, alignment)):
        junctions, inverted = blocks.reorderings(_STRAIGHT_KEPT, random)
        batches.append((templates.keys(annotated_atoms(annotated, junctions, scheme)), inverted))
    fitted = fit_maxent(batches, _STRAIGHT_KEPT)
    write_maxent(folder, fitted, templates=features, scheme=scheme)


def train_inversions(folder: Path, encoded: Path, alignment: Path, parsed: Path) -> None:
    features, scheme = SL + BNL + HWT + JOINT, Scheme.BOUNDARIES
    templates, random = Templates(features), np.random.default_rng(0)
    batches = []
    for annotated, blocks in read_annotated(parsed, Corpus(encoded, alignment)):
        junctions, inverted = blocks.candidates(_SPAN, _OTHERS_KEPT, random)
        batches.append((templates.keys(annotated_atoms(annotated, junctions, scheme)), inverted))
    write_maxent(folder, fit_maxent(batches, _OTHERS_KEPT), templates=features, scheme=scheme)

"""Counts phrase pairs with their annotations, for smt.features.annotated_rules."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.features.annotated_rules import STEP
from smt.pack.grammar import MAX_SOURCE_SYMBOLS, MAX_TARGET_SYMBOLS
from smt.syntax.annotation import Annotated, Scheme
from smt.syntax.rule_keys import annotation_numbers, combine, hash_runs, stored_keys
from smt.train.encoded import Corpus
from smt.train.labtg.annotate import read_annotated
from smt.train.labtg.blocks import Blocks

_MIN_SIGHTINGS = 2
_MAX_RULES = 300_000


def train_annotated_rules(folder: Path, encoded: Path, alignment: Path, parsed: Path, scheme: Scheme) -> None:
    corpus = Corpus(encoded, alignment)
    batches = [_phrase_pairs(corpus, *batch, scheme) for batch in read_annotated(parsed, corpus)]
    chinese, english, annotations = np.concatenate(batches, axis=1)
    pairs, annotated = combine(chinese, english), combine(chinese, annotations)
    _, rules, counts = np.unique(combine(pairs, annotations), return_index=True, return_counts=True)
    figures = {"rules_seen": len(rules), "annotations_per_phrase": len(np.unique(annotated)) / len(np.unique(chinese))}
    commonest = np.argsort(-counts, kind="stable")[: min(_MAX_RULES, np.sum(counts >= _MIN_SIGHTINGS))]
    keys, distinct = np.unique(stored_keys(pairs[rules[commonest]], annotations[rules[commonest]]), return_index=True)
    rules, counts = rules[commonest[distinct]], counts[commonest[distinct]]

    def count(hashes: NDArray) -> NDArray:
        ordered = np.sort(hashes)
        return ordered.searchsorted(hashes[rules], "right") - ordered.searchsorted(hashes[rules])

    backward = counts / count(pairs)  # p(x#a|y) / p(x|y)
    forward = backward * count(chinese) / count(annotated)  # p(y|x#a) / p(y|x)
    ratios = np.log10(np.stack([forward, backward], axis=1)) / STEP
    np.save(folder / "keys.npy", keys)
    np.save(folder / "ratios.npy", ratios.round().clip(-127, 127).astype(np.int8))
    (folder / "settings.json").write_text(json.dumps({"scheme": scheme, "rules": len(keys)} | figures), "utf-8")


def _phrase_pairs(corpus: Corpus, annotated: Annotated, blocks: Blocks, scheme: Scheme) -> NDArray[np.uint64]:
    """Hashes of x, y and a. As in the grammar, edge words are linked, but for one English word on the left."""
    sentence, start, end = blocks.consistent.nonzero()
    tight = (
        (end - start <= MAX_SOURCE_SYMBOLS)
        & (blocks.links[sentence, start] > 0)
        & (blocks.links[sentence, end - 1] > 0)
    )
    spans = np.array([sentence, start, end])[:, tight]
    first = blocks.english_starts[*spans]
    linked = np.bitwise_or.reduce(blocks.links, axis=1)[spans[0]]
    widens = (first > 0) & (linked << 1 >> first & 1 == 0)
    spans, first = np.append(spans, spans[:, widens], axis=1), np.append(first, first[widens] - 1)
    sentence, start, end = spans
    last = blocks.english_ends[*spans]

    longest = int(blocks.english_ends.max())
    target = corpus.target.take(blocks.english_offsets[:, None] + np.arange(longest), mode="clip")
    chinese = hash_runs(blocks.words.ravel(), *(sentence * blocks.words.shape[1] + [start, end]))
    english = hash_runs(target.ravel(), *(sentence * longest + [first, last]))
    annotations = annotation_numbers(annotated.spans(sentence, start, end), scheme).astype(np.uint64)
    return np.array([chinese, english, annotations])[:, last - first <= MAX_TARGET_SYMBOLS]

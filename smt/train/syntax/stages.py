"""The stages that make a pack's parser. Only these need spaCy and torch."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from smt.pack.network import Network
from smt.pack.vocabulary import Vocabulary
from smt.syntax.parser import PART, Parser, distances, spell
from smt.train.recipe import Recipe
from smt.train.syntax.examples import ALLOWED_TAGS, Example, read_examples, read_treebank
from smt.train.syntax.export import export_parser
from smt.train.syntax.teacher import LABELLED, label_sample
from smt.train.workshop import Stage, Workshop

_LABELLED_SENTENCES = 160_000
_WORDS = 26_000
_TRAINING_WORDS, _MAX_EPOCHS = 8_000_000, 30
_UNPUNCTUATED_ONE_IN = 6
_HELD_OUT_ONE_IN = {"teacher": 80, "treebank": 8}


def train_parser(workshop: Workshop, recipe: Recipe, names: Stage) -> Stage:
    """`names` is the stage that holds the segmenter's words and the lists of names."""
    labelled = workshop.stage("teacher", label_sample, names, recipe.parallel, _LABELLED_SENTENCES)
    return workshop.stage(PART, fit_parser, labelled, [source.path for source in recipe.treebank])


def fit_parser(folder: Path, labelled: Path, treebanks: Sequence[Path]) -> None:
    """Also writes scores.json, with the accuracy on sentences that were held out."""
    from smt.train.syntax.model import fit

    sources = {
        "teacher": read_examples(labelled / LABELLED),
        "treebank": [example for path in treebanks for example in read_treebank(path)],
    }
    training: list[Example] = []
    held_out: dict[str, list[Example]] = {name: [] for name in sources}
    for name, examples in sources.items():
        for example in examples:
            (held_out[name] if example.is_held_out(_HELD_OUT_ONE_IN[name]) else training).append(example)
    training = [each if at % _UNPUNCTUATED_ONE_IN else each.without_marks() for at, each in enumerate(training)]
    counts = Counter(word for example in training for word in example.words)
    vocabulary = _vocabulary(counts)
    model = fit(training, vocabulary, min(max(round(_TRAINING_WORDS / counts.total()), 1), _MAX_EPOCHS))
    vocabulary.write(folder / "words.txt")
    export_parser(folder / "parser.onnx", model.weights())

    network = Network(folder / "parser.onnx")
    for example in training[:100]:
        symbols = np.array([spell(example.words, vocabulary)])
        exported = network.run(symbols=symbols, distances=distances(len(example.words)))
        for found, expected in zip(exported, model.scores(symbols), strict=True):
            np.testing.assert_allclose(found, expected, atol=0.01, err_msg="the export differs from the trained parser")
    parser = Parser(folder)
    scores = {}
    for name, examples in held_out.items():
        if examples:
            scores[name] = accuracy(parser, examples)
            scores[f"{name}, unpunctuated"] = accuracy(parser, [example.without_marks() for example in examples])
    (folder / "scores.json").write_text(json.dumps(scores, indent=1), "utf-8")


def _vocabulary(words: Counter[str]) -> Vocabulary:
    counts = words.copy()
    for word, count in words.items():
        if len(word) > 1:
            counts[word[0]] += count
            counts[word[-1]] += count
    return Vocabulary.of(word for word, count in counts.most_common(_WORDS) if count > 1)


def accuracy(parser: Parser, examples: Sequence[Example]) -> dict[str, float]:
    """The shares of words, punctuation aside, that have an allowed tag and the right head."""
    right = [
        (tree.tags[at] in ALLOWED_TAGS[tag], tree.heads[at] == example.heads[at])
        for example, tree in zip(examples, parser.parse_all([example.words for example in examples]), strict=True)
        for at, tag in enumerate(example.tags)
        if ALLOWED_TAGS[tag] != ["PU"]
    ]
    tags, heads = np.mean(right, axis=0).round(4).tolist()
    return {"sentences": len(examples), "tags": tags, "heads": heads}

"""The parser's labels for the spans of the sentences that have forced trees."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.syntax.labels import PHRASE_LABELS
from smt.syntax.parser import Parser
from smt.train.encoded import Corpus
from smt.train.wordtm.forcing import LENGTHS, ForcedTrees

NO_LABEL = -1
_FILE = "labels.npy"


def label_spans(folder: Path, encoded: Path, forced: Path, parser: Path) -> None:
    corpus = Corpus(encoded)
    sentences = [[corpus.chinese.words[word] for word in corpus.pair(at)[0]] for at in ForcedTrees.read(forced).pairs]
    labels = np.full((len(sentences), LENGTHS.stop, LENGTHS.stop), NO_LABEL, np.int8)
    for row, tree in enumerate(Parser(parser).parse_all(sentences)):
        for (start, end), label in tree.labels.items():
            if label in PHRASE_LABELS:
                labels[row, start, end] = PHRASE_LABELS.index(label)
    np.save(folder / _FILE, labels)


def read_labels(folder: Path) -> NDArray[np.int8]:
    """By row of the forced trees, start and end: a place in PHRASE_LABELS, or NO_LABEL."""
    labels: NDArray[np.int8] = np.load(folder / _FILE)
    return labels

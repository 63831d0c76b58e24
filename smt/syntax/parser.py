"""Tags and parses the decoder's own words. smt/train/syntax trains its network."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.pack.network import Network
from smt.pack.vocabulary import Vocabulary
from smt.search.forest import Forest
from smt.syntax.annotation import Annotated
from smt.syntax.heads import best_heads
from smt.syntax.labels import TAGS
from smt.syntax.tree import Tree

PART = "parser"
REACH = 8  # arcs longer than this are all alike in length
_BATCH_WORDS = 1_000


class Parser:
    """Get it by `pack.load(Parser, PART)`. It has its own vocabulary, so it suits any pack."""

    def __init__(self, folder: Path) -> None:
        self._vocabulary = Vocabulary.read(folder / "words.txt")
        self._network = Network(folder / "parser.onnx")

    def parse(self, words: Sequence[str]) -> Tree:
        return self._parse_batch([words])[0]

    def of_forest(self, forest: Forest) -> Tree:
        """Scorers share one parse through `forest.analysis(parser.of_forest)`."""
        return self.parse(forest.sentence.words)

    def annotate(self, forest: Forest) -> Annotated:
        """Likewise for `forest.analysis`."""
        return Annotated.of([forest.analysis(self.of_forest)], np.array([forest.symbols]))

    def parse_all(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        """The same trees as `parse` gives, but faster."""
        trees: dict[int, Tree] = {}
        for batch in batches_of_equal_length(sentences, _BATCH_WORDS):
            trees.update(zip(batch, self._parse_batch([sentences[at] for at in batch]), strict=True))
        return [trees[at] for at in range(len(sentences))]

    def _parse_batch(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        symbols = np.array([spell(words, self._vocabulary) for words in sentences], np.int64)
        tags, arcs = self._network.run(symbols=symbols, distances=distances(symbols.shape[1]))
        return [
            Tree(words, [TAGS[tag] for tag in best], best_heads(scores))
            for words, best, scores in zip(sentences, tags.argmax(axis=2).tolist(), arcs, strict=True)
        ]


def spell(words: Sequence[str], vocabulary: Vocabulary) -> list[list[int]]:
    """Each word's id, and those of its first and last characters, which are all that is known of a rare word."""
    return [vocabulary.encode((word, word[0], word[-1])) for word in words]


def distances(length: int) -> NDArray[np.int64]:
    """From each word to each other, counted from 0 for REACH or more to the left."""
    positions = np.arange(length, dtype=np.int64)
    return np.minimum(np.maximum(positions - positions[:, None] + REACH, 0), 2 * REACH)


def batches_of_equal_length(sentences: Sequence[Sequence[str]], words: int) -> Iterator[list[int]]:
    """Places in `sentences`, about `words` words at a time. Such batches need no padding."""
    by_length = defaultdict(list)
    for at, sentence in enumerate(sentences):
        by_length[len(sentence)].append(at)
    for length, places in by_length.items():
        size = max(words // length, 1)
        yield from (places[start : start + size] for start in range(0, len(places), size))

"""Parses the Chinese of a sample of the corpus, once for all the annotated models."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from smt.syntax.annotation import Annotated
from smt.syntax.parser import Parser
from smt.train.encoded import Corpus
from smt.train.labtg.blocks import Blocks, sample_pairs
from smt.train.workshop import progress


def annotate_corpus(folder: Path, encoded: Path, parser_folder: Path, limit: int) -> None:
    corpus, parser = Corpus(encoded), Parser(parser_folder)
    for number, pairs in enumerate(progress(list(sample_pairs(corpus, limit)), "batches")):
        sentences = [corpus.pair(pair)[0] for pair in pairs]
        trees = parser.parse_all([[corpus.chinese.words[word] for word in words] for words in sentences])
        np.savez(folder / f"{number:06}.npz", pairs=pairs, **Annotated.of(trees, np.array(sentences))._asdict())


def read_annotated(folder: Path, corpus: Corpus) -> Iterator[tuple[Annotated, Blocks]]:
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as batch:
            yield Annotated(*(batch[name] for name in Annotated._fields)), Blocks(corpus, batch["pairs"])

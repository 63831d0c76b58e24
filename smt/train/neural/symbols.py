"""Chooses the network's vocabularies, and the glosses that tell it what a Chinese word means from the start."""

from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.neural.symbols import GLOSSES
from smt.pack.vocabulary import UNKNOWN, Vocabulary
from smt.train.encoded import Corpus
from smt.train.lexicon import Lexicon

_CHINESE, _ENGLISH = 60_000, 20_480
_LEAST_GLOSS_SHARE = 0.08
_FOCUS = 1.5  # training time is short, so text that is far from speech gets even less of it than its weight says


def draws_per_epoch(corpus: Corpus) -> NDArray:
    """How often each pair is seen, on average."""
    return corpus.weights**_FOCUS


def write_symbols(folder: Path, encoded: Path, lexicon: Path) -> None:
    corpus = Corpus(encoded)
    words = _sightings(corpus, corpus.chinese, corpus.source, corpus.source_offsets)
    for word, count in list(words.items()):
        if len(word) > 1 and not word.isascii():
            words.update({word[0]: count, word[-1]: count})
    chinese = _commonest(words, _CHINESE)
    english = _commonest(_sightings(corpus, corpus.english, corpus.target, corpus.target_offsets), _ENGLISH)
    chinese.write(folder / "chinese.txt")
    english.write(folder / "english.txt")
    likeliest = Lexicon(lexicon).likeliest(GLOSSES, _LEAST_GLOSS_SHARE)
    likeliest[UNKNOWN] = UNKNOWN
    glosses = np.array(english.encode(corpus.english.words))[likeliest[corpus.chinese.encode(chinese.words)]]
    np.save(folder / "glosses.npy", glosses.astype(np.uint16))


def _sightings(corpus: Corpus, vocabulary: Vocabulary, ids: NDArray, offsets: NDArray) -> Counter[str]:
    counts = np.bincount(ids, np.repeat(draws_per_epoch(corpus), np.diff(offsets)), len(vocabulary))
    return Counter(dict(zip(vocabulary.words, counts.tolist(), strict=True)))


def _commonest(counts: Counter[str], size: int) -> Vocabulary:
    return Vocabulary.of(Vocabulary.of(word for word, _ in counts.most_common()).words[:size])

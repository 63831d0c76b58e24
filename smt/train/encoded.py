"""The corpus as arrays of word ids on disk, which every later stage reads."""

import json
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.pack.vocabulary import UNKNOWN, Vocabulary
from smt.text.marks import ENGLISH_MARKS
from smt.text.normalise import has_chinese
from smt.train.casing import Casing
from smt.train.pairs import DICTIONARY, Pair, read_prepared
from smt.train.recipe import Source
from smt.train.workshop import progress

_TYPES = {"source": "I", "target": "I", "source_ends": "q", "target_ends": "q", "origins": "h", "known_links": "Q"}
_PAIRED_MARKS = frozenset('"()[]')
_DICTIONARY_WEIGHT = 0.5


def encode_corpus(folder: Path, prepared: Path, parallel: Sequence[Source]) -> None:
    casing = Casing.learn(pair.english for pair in read_prepared(prepared) if pair.origin != DICTIONARY)
    casing.write(folder / "casing.json")
    source_counts: Counter[str] = Counter()
    target_counts: Counter[str] = Counter()
    for pair in read_prepared(prepared):
        source_counts.update(pair.chinese)
        target_counts.update(_usable_english(pair, casing))
    chinese = Vocabulary.of(
        word for word, _ in source_counts.most_common() if has_chinese(word) or word in ENGLISH_MARKS
    )
    english = Vocabulary.of(word for word, _ in target_counts.most_common())
    chinese.write(folder / "chinese.txt")
    english.write(folder / "english.txt")
    (folder / "weights.json").write_text(json.dumps([source.weight for source in parallel]), "utf-8")
    with ExitStack() as stack:
        files = {name: stack.enter_context((folder / name).open("wb")) for name in _TYPES}
        source_end = target_end = 0
        for pair in progress(read_prepared(prepared), "pairs"):
            source, target = chinese.encode(pair.chinese), english.encode(_usable_english(pair, casing))
            _hide_unmatched_marks(source, pair.chinese, {at for at, _ in pair.links})
            _hide_unmatched_marks(target, pair.english, {at for _, at in pair.links})
            known = [0] * len(source)
            for at, english_at in pair.links:
                known[at] = 1 << english_at
            source_end, target_end = source_end + len(source), target_end + len(target)
            for name, values in zip(
                _TYPES, (source, target, [source_end], [target_end], [pair.origin], known), strict=True
            ):
                files[name].write(array(_TYPES[name], values))


def _usable_english(pair: Pair, casing: Casing) -> list[str]:
    """Digits that match no slot are hidden, so that no rule can invent a number."""
    if pair.origin == DICTIONARY:
        return pair.english
    return ["<unk>" if word[0].isdigit() else word for word in casing.apply(pair.english)]


def _hide_unmatched_marks(ids: list[int], words: list[str], linked: set[int]) -> None:
    """No rule may then add or drop half of a pair of quotes or brackets."""
    for at, word in enumerate(words):
        if word in _PAIRED_MARKS and at not in linked:
            ids[at] = UNKNOWN


class Corpus:
    """Pairs lie end to end. Links hold, for each Chinese word, a mask of the English words in its pair."""

    def __init__(self, folder: Path, alignment: Path | None = None) -> None:
        """Without an `alignment`, the links are only those known in advance."""
        self.chinese = Vocabulary.read(folder / "chinese.txt")
        self.english = Vocabulary.read(folder / "english.txt")
        arrays = {name: np.asarray(np.memmap(folder / name, code, "r")) for name, code in _TYPES.items()}
        self.source: NDArray[np.uint32] = arrays["source"]
        self.target: NDArray[np.uint32] = arrays["target"]
        self.source_offsets: NDArray[np.int64] = np.append(0, arrays["source_ends"])
        self.target_offsets: NDArray[np.int64] = np.append(0, arrays["target_ends"])
        self.origins: NDArray[np.int16] = arrays["origins"]
        self.links = np.asarray(np.memmap(alignment / "links" if alignment else folder / "known_links", np.uint64, "r"))
        weights = np.array([*json.loads((folder / "weights.json").read_bytes()), _DICTIONARY_WEIGHT], np.float32)
        self.weights: NDArray[np.float32] = weights[self.origins]

    def __len__(self) -> int:
        return len(self.origins)

    def pair(self, index: int) -> tuple[list[int], list[int], list[int]]:
        """Its Chinese ids, English ids and link masks."""
        source = slice(*self.source_offsets[index : index + 2])
        target = slice(*self.target_offsets[index : index + 2])
        return self.source[source].tolist(), self.target[target].tolist(), self.links[source].tolist()

    def chunks(self, size: int) -> Iterator[range]:
        return (range(start, min(start + size, len(self))) for start in range(0, len(self), size))

"""The grammar on disk: a trie over the rules' Chinese sides, their English, and their quantised scores."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.pack.packed import MappedArrays, offsets_of, quantise, write_integers
from smt.pack.vocabulary import UNKNOWN, Vocabulary
from smt.search import _kernel

MAX_SOURCE_SYMBOLS = 5
MAX_TARGET_SYMBOLS = 10
MAX_RULE_SPAN = 10
_SCORE_LEVELS = 32


@dataclass(frozen=True)
class Rules:
    """A row to a rule. Both sides are padded with UNKNOWN. Of rules with one Chinese side, the best come first."""

    source: NDArray[np.uint32]
    target: NDArray[np.uint32]
    links: NDArray[np.uint8]  # for each English symbol, a mask of the Chinese symbols that it translates
    scores: Mapping[str, NDArray]

    def select(self, rows: NDArray) -> "Rules":
        scores = {name: values[rows] for name, values in self.scores.items()}
        return Rules(self.source[rows], self.target[rows], self.links[rows], scores)


def write_grammar(folder: Path, rules: Rules, chinese: Vocabulary, english: Vocabulary) -> None:
    # Shorter sides first and then by symbol, which is the trie's breadth-first order.
    rules = rules.select(np.lexsort([*rules.source.T[::-1], (rules.source != UNKNOWN).sum(axis=1)]))
    symbols, parents, rule_nodes = _build_trie(rules.source)
    written = rules.target != UNKNOWN
    write_integers(folder, "symbols", symbols)
    write_integers(folder, "first_child", 1 + offsets_of(np.bincount(parents, minlength=len(symbols))))
    write_integers(folder, "first_rule", offsets_of(np.bincount(rule_nodes, minlength=len(symbols))))
    write_integers(folder, "first_word", offsets_of(written.sum(axis=1)))
    write_integers(folder, "words", rules.target[written])
    write_integers(folder, "links", rules.links[written])
    tables = {}
    for name, values in rules.scores.items():
        codes, table = quantise(values, _SCORE_LEVELS)
        write_integers(folder, f"score_{name}", codes)
        tables[name] = table.tolist()
    (folder / "scores.json").write_text(json.dumps(tables), "utf-8")
    chinese.write(folder / "chinese.txt")
    english.write(folder / "english.txt")


def _build_trie(source: NDArray[np.uint32]) -> tuple[NDArray, NDArray, NDArray]:
    """Each node's symbol, the parent of each node but the root, and each rule's node."""
    symbols, parents = [np.zeros(1, np.int64)], []
    nodes = np.zeros(len(source), np.int64)
    for column in source.T:
        longer = column != UNKNOWN
        steps, places = np.unique(nodes[longer] << 32 | column[longer], return_inverse=True)
        nodes[longer] = sum(map(len, symbols)) + places
        parents.append(steps >> 32)
        symbols.append(steps & 0xFFFFFFFF)
    return np.concatenate(symbols), np.concatenate(parents), nodes


class Grammar:
    def __init__(self, folder: Path) -> None:
        self._arrays = arrays = MappedArrays(folder)
        self.chinese = Vocabulary.read(folder / "chinese.txt")
        self.english = Vocabulary.read(folder / "english.txt")
        names = ("symbols", "first_child", "first_rule", "first_word", "words", "links")
        self.trie = _kernel.Grammar(*(arrays[name] for name in names))
        tables = json.loads((folder / "scores.json").read_bytes())
        self.score_names = tuple(tables)
        self.scores = _kernel.RuleScores([(arrays[f"score_{name}"], table) for name, table in tables.items()])

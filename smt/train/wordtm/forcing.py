"""Forced decoding of training pairs, and the Chinese trees of their best derivations."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.pack.grammar import Grammar
from smt.pack.vocabulary import BEGIN, END, RESERVED, UNKNOWN
from smt.search import _kernel
from smt.search.forest import Forest, Kind, RuleSet
from smt.text.tokens import Sentence, Slot, Span, Token
from smt.topology.conversion import cuts_of, is_real, merges_of, runs_of
from smt.train.encoded import Corpus
from smt.train.wordtm.samples import sample_pairs
from smt.train.workshop import progress, report

DERIVATIONS = 7
LENGTHS = range(4, 17)  # shorter pairs have little to choose between, and longer ones are seldom reached
_FILE = "trees.npz"
_DISCOUNT = 0.75  # as the grammar's counts have it
# Weights of the rules' scores. Features of the English alone, such as its length, are the same in every derivation.
_FREQUENCIES = {"english_given_chinese": 0.4, "chinese_given_english": 0.5, "english_given_speech": 0.4}
_WORD_SCORES = {
    "lexical_english": 0.3,
    "lexical_chinese": 0.3,
    "dropped_words": -0.5,
    "added_words": -0.3,
    "changed_negation": -1.5,
}


@dataclass(frozen=True)
class ForcedTrees:
    """A tree is held as its brackets: for each word, a mask of the ends of the spans that start there."""

    tried: NDArray  # the pairs of the corpus that were decoded
    pairs: NDArray  # those that were reached
    counts: NDArray  # how many derivations each has
    brackets: NDArray[np.uint32]  # by pair, derivation and word

    @classmethod
    def read(cls, folder: Path) -> "ForcedTrees":
        with np.load(folder / _FILE) as stored:
            return cls(**stored)

    def spans(self, rows: NDArray, derivations: NDArray | int, length: int) -> NDArray[np.bool_]:
        """By row, start and end: whether the tree has that span."""
        return (self.brackets[rows, derivations, :length, None] >> np.arange(length + 1) & 1).astype(bool)


def force_pairs(folder: Path, encoded: Path, grammar_folder: Path, words: int) -> None:
    corpus, grammar = Corpus(encoded), Grammar(grammar_folder)
    tried = sample_pairs(corpus, LENGTHS, words)
    reached = {}
    for pair in progress(tried.tolist(), "pairs"):
        chinese, english, _ = corpus.pair(pair)
        if UNKNOWN in chinese or UNKNOWN in english:  # no rule has one
            continue
        forest = _forest(grammar, chinese)
        if derivations := forced_derivations(forest, _edge_scores(grammar, forest), english, DERIVATIONS):
            reached[pair] = len(derivations), _brackets(forest, derivations)
    brackets = np.array([each for _, each in reached.values()], np.uint32).reshape(-1, DERIVATIONS, LENGTHS.stop)
    counts = np.array([count for count, _ in reached.values()], int)
    np.savez(folder / _FILE, tried=tried, pairs=np.array(list(reached), int), counts=counts, brackets=brackets)
    report(f"  reached {len(reached):,} of {len(tried):,} pairs")


def forced_derivations(forest: Forest, edge_scores: NDArray, english: Sequence[int], count: int) -> list[NDArray]:
    """The edges of the best derivations that write exactly `english`, in a forest that is not a question's."""
    found = _kernel.force(forest.kernel, edge_scores, [BEGIN, *english, END], count)
    edges = found.step_edges
    return [edges[start:end] for start, end in itertools.pairwise(found.first_step.tolist())]


def without_own_counts(scores: Mapping[str, NDArray]) -> NDArray:
    """Rules' scores as if each had been seen once less, since one that fits both sides of a pair was counted in it.

    A rule seen only there cannot be used; else the pair's own long phrases would win, and the trees be flat.
    """
    counts = 10 ** scores["sightings"] - _DISCOUNT
    lost = np.log10(np.maximum(counts - 1, 1 - _DISCOUNT) / counts)
    total = sum(weight * (scores[name] + lost) for name, weight in _FREQUENCIES.items())
    total += sum(weight * scores[name] for name, weight in _WORD_SCORES.items())
    return np.where(scores["seen_once"] > scores["dictionary"], -np.inf, total)


def _forest(grammar: Grammar, chinese: list[int]) -> Forest:
    tokens = tuple(Token(grammar.chinese.words[word], at, at + 1) for at, word in enumerate(chinese))
    return Forest(grammar, Sentence(tokens), RuleSet(), _stand_in)


def _stand_in(word: str) -> Span:
    """A slot stands for itself. Any other word with no rule gets English that no pair has."""
    return Span(0, len(word), Slot(word) if word in RESERVED else Slot.TERM, RESERVED[UNKNOWN])


def _edge_scores(grammar: Grammar, forest: Forest) -> NDArray[np.float32]:
    scores = dict(zip(grammar.score_names, grammar.scores.of(forest.kernel).T, strict=True))
    by_rule = np.where(forest.rule_kinds == Kind.RULE, without_own_counts(scores), 0)
    return by_rule.astype(np.float32).take(forest.edge_rules)


def _brackets(forest: Forest, derivations: list[NDArray]) -> NDArray[np.uint32]:
    cuts = cuts_of(forest, np.concatenate(derivations))
    merges, runs = merges_of(cuts), runs_of(cuts)
    spans = np.concatenate([merges[..., ::2], runs], axis=1)
    steps, slots = np.concatenate([is_real(merges), runs[..., 1] - runs[..., 0] > 1], axis=1).nonzero()
    owners = np.repeat(np.arange(len(derivations)), [len(edges) for edges in derivations])
    starts, ends = spans[steps, slots].T
    brackets = np.zeros((DERIVATIONS, LENGTHS.stop), np.uint32)
    np.bitwise_or.at(brackets, (owners[steps], starts), (1 << ends).astype(np.uint32))
    return brackets

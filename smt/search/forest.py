"""A sentence's hypergraph, as the flat arrays that scorers read."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from smt.pack.grammar import MAX_RULE_SPAN, Grammar
from smt.pack.vocabulary import UNKNOWN
from smt.search import _kernel
from smt.text.english import split_words
from smt.text.tokens import Offer, Sentence, Slot, Span

Analysis = TypeVar("Analysis")


class Kind(IntEnum):
    """What an edge does. The kernel has the same list."""

    RULE = 0  # a rule of the grammar
    EXTRA = 1  # a rule for this sentence alone
    STRAIGHT = 2  # BTG's two merges
    INVERTED = 3
    START = 4  # the first block of the sentence
    GLUE = 5  # a further block
    GOAL = 6


@dataclass(frozen=True)
class RuleSet:
    gaps: bool = True  # hierarchical rules, or only phrases
    merge_span: int = 0  # the most words that a BTG merge may cover
    limit: int = 20  # English sides tried for each Chinese one


class Forest:
    """Nodes are in topological order. A span is a range of the sentence's tokens."""

    def __init__(self, grammar: Grammar, sentence: Sentence, rules: RuleSet, spell: Callable[[str], Span]) -> None:
        self.sentence = sentence
        self.length = len(sentence.tokens)
        self.symbols = grammar.chinese.encode(sentence.words)
        # The sentence's own offers come first; the rest see to it that every word has some translation.
        self.extras = [*sentence.offers] + [
            Offer(position, position + 1, token.filling or spell(token.word))
            for position, token in enumerate(sentence.tokens)
            if not grammar.trie.translates(self.symbols[position])
        ]
        self.kernel = _kernel.Forest(
            grammar.trie,
            self.symbols,
            [(extra.first, extra.last, _as_seen_by_models(extra.filling, grammar)) for extra in self.extras],
            rule_span=MAX_RULE_SPAN,
            merge_span=rules.merge_span,
            rule_limit=rules.limit,
            gaps=rules.gaps,
            question=sentence.question,
        )
        self.node_spans: NDArray[np.int32] = self.kernel.node_spans
        self.edge_heads: NDArray[np.int32] = self.kernel.edge_heads
        self.edge_tails: NDArray[np.int32] = self.kernel.edge_tails  # two nodes in Chinese order; -1 for none
        self.edge_rules: NDArray[np.int32] = self.kernel.edge_rules  # indexes the arrays below
        self.edge_bundles: NDArray[np.int32] = self.kernel.edge_bundles  # a bundle's edges differ only in English
        self.bundle_first_edge: NDArray[np.int32] = self.kernel.bundle_first_edge
        self.rule_kinds: NDArray[np.uint8] = self.kernel.rule_kinds
        self.rule_ids: NDArray[np.uint32] = self.kernel.rule_ids  # the grammar's id, or an index into `extras`
        self.rule_swaps: NDArray[np.uint8] = self.kernel.rule_swaps  # its second gap comes first in English
        self.rule_gaps: NDArray[np.uint8] = self.kernel.rule_gaps
        self.rule_lengths: NDArray[np.uint32] = self.kernel.rule_lengths  # its English words and slots
        self.rule_first_word: NDArray[np.uint32] = self.kernel.rule_first_word
        self.rule_words: NDArray[np.uint32] = self.kernel.words  # every rule's English symbols, end to end
        self.rule_links: NDArray[np.uint8] = self.kernel.links  # for each, a mask of its rule's Chinese symbols
        self._analyses: dict[Hashable, Any] = {}

    @cached_property
    def edge_spans(self) -> NDArray[np.int32]:
        return self.node_spans.take(self.edge_heads, axis=0)

    @cached_property
    def edge_kinds(self) -> NDArray[np.uint8]:
        return self.rule_kinds.take(self.edge_rules)

    def target(self, rule: int) -> list[int]:
        return self.rule_words[self.rule_first_word[rule] : self.rule_first_word[rule + 1]].tolist()

    def analysis(self, analyse: Callable[["Forest"], Analysis]) -> Analysis:
        """Computes something about this sentence once, for all the scorers and passes that ask for it."""
        if analyse not in self._analyses:
            self._analyses[analyse] = analyse(self)
        result: Analysis = self._analyses[analyse]
        return result


def _as_seen_by_models(filling: Span, grammar: Grammar) -> list[int]:
    """A term's or mark's own words where the language models know them; otherwise its slot."""
    english = grammar.english
    if filling.slot is Slot.TERM:
        words = split_words(filling.english)
        written, lowered = english.encode(words), english.encode(map(str.lower, words))
        if UNKNOWN not in (ids := [own or lower for own, lower in zip(written, lowered, strict=True)]):
            return ids
    return english.encode([filling.slot.value])

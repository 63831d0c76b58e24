"""Forced decoding, against a search that lists every derivation."""

import itertools
from collections import defaultdict
from random import Random

import numpy as np
import pytest

from smt.pack.vocabulary import BEGIN, END, FIRST_WORD, GAP, SECOND_GAP
from smt.search import _kernel
from smt.search.forest import Forest, RuleSet
from smt.text.tokens import Sentence, Token
from smt.train.wordtm.forcing import forced_derivations
from tests.smt import generated


def generate(tmp_path, seed, rule_set):
    random = Random(seed)
    grammar = generated.grammar(tmp_path / "grammar", generated.random_rules(random, 24))
    words = random.choices(generated.CHINESE.words[FIRST_WORD:], k=random.randint(2, 4))
    forest = Forest(grammar, Sentence(tuple(Token(word, 0, 1) for word in words)), rule_set, spell=None)
    return forest, np.random.default_rng(seed).normal(size=len(forest.edge_rules)).astype(np.float32)


def every_derivation(forest):
    """By their English, each as its edges in pre-order."""
    by_node = defaultdict(list)
    for edge, (head, tails, rule) in enumerate(
        zip(forest.edge_heads, forest.edge_tails, forest.edge_rules, strict=True)
    ):
        for parts in itertools.product(*(by_node[tail] for tail in tails if tail >= 0)):
            english = [parts[word - GAP][0] if word in (GAP, SECOND_GAP) else (word,) for word in forest.target(rule)]
            by_node[head].append((sum(english, ()), sum((part[1] for part in parts), (edge,))))
    found = defaultdict(list)
    for english, edges in by_node[forest.edge_heads[-1]]:
        found[english[1:-1]].append(edges)
    return found


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("rule_set", [RuleSet(), RuleSet(merge_span=3)])
def test_it_finds_the_seven_best_derivations_of_exactly_that_english(tmp_path, rule_set, seed):
    forest, scores = generate(tmp_path, seed, rule_set)
    scores[np.random.default_rng(seed).random(len(scores)) < 0.1] = -np.inf
    derivations = every_derivation(forest)
    commonest = sorted(derivations, key=lambda english: -len(derivations[english]))
    for english in commonest[:20] + commonest[-10:]:
        totals = {edges: scores[list(edges)].sum() for edges in derivations[english]}
        expected = sorted(filter(lambda edges: np.isfinite(totals[edges]), totals), key=totals.get, reverse=True)
        assert [tuple(edges) for edges in forced_derivations(forest, scores, english, 7)] == expected[:7]


@pytest.mark.parametrize("seed", range(4))
def test_english_that_no_derivation_writes_is_not_reached(tmp_path, seed):
    forest, scores = generate(tmp_path, seed, RuleSet())
    derivations = every_derivation(forest)
    for english in itertools.product(range(FIRST_WORD, len(generated.ENGLISH)), repeat=3):
        assert bool(forced_derivations(forest, scores, english, 1)) == (english in derivations)


def test_scores_that_do_not_fit_the_forest_are_refused(tmp_path):
    forest, scores = generate(tmp_path, 0, RuleSet())
    with pytest.raises(ValueError, match="one score for each edge"):
        _kernel.force(forest.kernel, scores[1:], [BEGIN, END], 7)
    with pytest.raises(ValueError, match="at least one"):
        _kernel.force(forest.kernel, scores, [BEGIN, END], 0)

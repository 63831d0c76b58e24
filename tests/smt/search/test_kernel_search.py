"""The kernel's parsing, cube pruning and k-best, against a search that lists every derivation."""

import itertools
import math
from functools import cache
from random import Random

import numpy as np
import pytest

from smt.pack.vocabulary import ASK, BEGIN, END, FIRST_WORD, GAP, SECOND_GAP
from smt.search import _kernel
from smt.search.forest import Forest, Kind, RuleSet
from smt.text.tokens import Sentence, Token
from tests.smt import generated

WEIGHTS = (1.0, 0.4, 0.7)
PENALTIES = {Kind.GLUE: -0.3, Kind.STRAIGHT: -0.2, Kind.INVERTED: -0.5}
NO_LIMIT = 10**7


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder, sentences = tmp_path_factory.mktemp("models"), generated.random_sentences(Random(1), 300)
    words = np.arange(len(generated.ENGLISH))
    classes = np.where(words < FIRST_WORD, words, FIRST_WORD + words % 3)
    return [
        generated.language_model(folder / "words", sentences, words, 4, limit=150)[1],
        generated.language_model(folder / "classes", sentences, classes, 5, limit=120)[1],
    ]


def exhaustive(rules, words, question, rule_set, word_logits, models):
    """The best score of each English string."""

    def add(found, english, score):
        found[english] = max(score, found.get(english, -math.inf))

    def matches(source, start, end):
        if not source:
            yield from [()] * (start == end)
        elif source[0] == GAP:
            for middle in range(start + 1, end - len(source) + 2):
                yield from (((start, middle), *rest) for rest in matches(source[1:], middle, end))
        elif start < end and words[start] == source[0]:
            yield from matches(source[1:], start + 1, end)

    @cache
    def block(start, end):
        found = {}
        for source, target, score in rules:
            for gaps in matches(source, start, end) if rule_set.gaps or GAP not in source else ():
                for parts in itertools.product(*(block(*gap).items() for gap in gaps)):
                    english = [parts[word - GAP][0] if word <= SECOND_GAP else (word,) for word in target]
                    add(found, sum(english, ()), score + sum(part[1] for part in parts))
        for middle in range(start + 1, end) if end - start <= rule_set.merge_span else ():
            for (left, a), (right, b) in itertools.product(block(start, middle).items(), block(middle, end).items()):
                ends = [(side or (0,))[at] for side in (left, right) for at in (0, -1)]
                inverted = 1 / (1 + math.exp(-0.1 * middle - word_logits[ends, range(4)].sum()))
                add(found, left + right, a + b + PENALTIES[Kind.STRAIGHT] + WEIGHTS[2] * math.log(1 - inverted))
                add(found, right + left, a + b + PENALTIES[Kind.INVERTED] + WEIGHTS[2] * math.log(inverted))
        return found

    @cache
    def prefix(end):
        found = dict(block(0, end))
        for middle in range(1, end):
            for (left, a), (right, b) in itertools.product(prefix(middle).items(), block(middle, end).items()):
                add(found, left + right, a + b + PENALTIES[Kind.GLUE])
        return found

    def fluency(english):
        sentence = [BEGIN, *[ASK] * question, *english, END]
        return sum(weight * model.trie.score(sentence) for weight, model in zip(WEIGHTS, models, strict=False))

    return {english: score + fluency(english) for english, score in prefix(len(words)).items()}


def search(grammar, words, question, rule_set, word_logits, models, pop_limit=NO_LIMIT, focus=0):
    tokens = tuple(Token(generated.CHINESE.words[word], at, at + 1) for at, word in enumerate(words))
    forest = Forest(grammar, Sentence(tokens, question=question), rule_set, spell=None)
    by_rule = grammar.scores.of(forest.kernel)[:, 0] + [PENALTIES.get(kind, 0) for kind in forest.rule_kinds]
    edge_logits = 0.1 * forest.node_spans[forest.edge_tails[:, 0], 1]
    merges = (edge_logits.astype(np.float32), word_logits) if rule_set.merge_span else ()
    edge_scores = by_rule[forest.edge_rules].astype(np.float32)
    tries = [model.trie for model in models]
    chart = _kernel.Search(forest.kernel, edge_scores, tries, WEIGHTS, pop_limit, math.inf, *merges, focus=focus)
    found = chart.take(0, NO_LIMIT)
    english = [tuple(found.words[start:end].tolist()) for start, end in itertools.pairwise(found.first_word)]
    from_steps = edge_scores[found.step_edges] + found.step_features @ WEIGHTS
    assert np.add.reduceat(from_steps, found.first_step[:-1]) == pytest.approx(found.scores, abs=1e-3)
    return english, found.scores.tolist()


def generate(tmp_path, seed, length):
    random = Random(seed)
    rules = generated.random_rules(random, 22)
    words = random.choices(range(FIRST_WORD, len(generated.CHINESE)), k=random.randint(length - 2, length))
    word_logits = np.random.default_rng(seed).normal(size=(len(generated.ENGLISH), 4)).astype(np.float32)
    return rules, generated.grammar(tmp_path / "grammar", rules), (words, seed % 2 == 0), word_logits


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize(
    ("rule_set", "length"), [(RuleSet(), 5), (RuleSet(gaps=False, merge_span=3), 5), (RuleSet(merge_span=9), 4)]
)
def test_without_pruning_the_k_best_is_every_translation_in_order(tmp_path, models, rule_set, length, seed):
    rules, grammar, sentence, word_logits = generate(tmp_path, seed, length)
    expected = exhaustive(rules, *sentence, rule_set, word_logits, models)
    english, scores = search(grammar, *sentence, rule_set, word_logits, models)
    assert sorted(english) == sorted(expected)
    assert scores == pytest.approx([expected[each] for each in english], abs=1e-3)
    assert scores == pytest.approx(sorted(expected.values(), reverse=True), abs=1e-3)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("limits", [{"pop_limit": 2}, {"pop_limit": 20, "focus": 3}])
def test_pruning_loses_translations_but_never_overrates_one(tmp_path, models, limits, seed):
    rules, grammar, sentence, word_logits = generate(tmp_path, seed, 5)
    expected = exhaustive(rules, *sentence, RuleSet(), word_logits, models)
    english, scores = search(grammar, *sentence, RuleSet(), word_logits, models, **limits)
    assert english
    assert all(score <= expected[each] + 1e-3 for each, score in zip(english, scores, strict=True))


@pytest.mark.parametrize("seed", range(10))
def test_a_nodes_shortfall_is_that_of_the_best_derivation_that_uses_it(tmp_path, seed):
    _, grammar, (words, _), _ = generate(tmp_path, seed, 5)
    tokens = tuple(Token(generated.CHINESE.words[word], at, at + 1) for at, word in enumerate(words))
    forest = Forest(grammar, Sentence(tokens), RuleSet(), spell=None)
    heads, tails = forest.edge_heads[forest.bundle_first_edge], forest.edge_tails[forest.bundle_first_edge]
    scores = np.random.default_rng(seed).normal(size=len(heads))

    def derivations(node):
        for bundle in np.flatnonzero(heads == node):
            for parts in itertools.product(*(derivations(tail) for tail in tails[bundle] if tail >= 0)):
                yield scores[bundle] + sum(score for score, _ in parts), {node}.union(*(nodes for _, nodes in parts))

    every, nodes = list(derivations(heads[-1])), range(len(forest.node_spans))
    best = np.array([max((score for score, used in every if node in used), default=-np.inf) for node in nodes])
    assert _kernel.shortfalls(forest.kernel, scores.tolist()) == pytest.approx(best[-1] - best, abs=1e-4)

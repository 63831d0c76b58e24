import itertools

import numpy as np
import pytest

from smt.syntax.heads import best_heads, is_projective_tree
from smt.syntax.tree import ROOT


def descends(word, ancestor, heads):
    for _ in heads:
        if word in (ancestor, ROOT):
            break
        word = heads[word]
    return word == ancestor


def obviously_projective_tree(heads):
    return (
        heads.count(ROOT) == 1
        and all(descends(word, heads.index(ROOT), heads) for word in range(len(heads)))
        and all(
            descends(between, head, heads)
            for word, head in enumerate(heads)
            if head != ROOT
            for between in range(min(word, head) + 1, max(word, head))
        )
    )


def every_choice_of_heads(length):
    options = [[head for head in range(ROOT, length) if head != word] for word in range(length)]
    return map(list, itertools.product(*options))


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_recognises_exactly_the_projective_trees(length):
    for heads in every_choice_of_heads(length):
        assert is_projective_tree(heads) == obviously_projective_tree(heads), heads


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_finds_the_tree_that_exhaustive_search_finds(length):
    trees = list(filter(obviously_projective_tree, every_choice_of_heads(length)))
    for scores in np.random.default_rng(length).normal(size=(40, length, length)).astype(np.float32):
        totals = [sum(scores[word, word if head == ROOT else head] for word, head in enumerate(t)) for t in trees]
        assert best_heads(scores) == trees[np.argmax(totals)]


def test_the_longest_sentence_gets_a_tree():
    assert is_projective_tree(best_heads(np.random.default_rng(0).normal(size=(64, 64))))

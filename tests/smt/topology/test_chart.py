"""The batched search and evaluation of trees, against plain recursion."""

from functools import cache

import numpy as np
import pytest

from smt.topology.chart import Chart
from smt.topology.trees import SharedTrees, Trees
from smt.train.wordtm.network import RecursiveNetwork


def slow_chart(network, words, widest, bonuses):
    """A span's score, vector and merges."""

    @cache
    def best(start, end):
        if end - start == 1:
            return 0.0, words[start], frozenset()
        options = []
        for middle in range(max(start + 1, end - widest), end):
            (a, left, below_left), (b, right, below_right) = best(start, middle), best(middle, end)
            parent, score = network.merge(np.concatenate([left, right]))
            options.append(
                (a + b + score + bonuses[start, end], parent, below_left | below_right | {(start, middle, end)})
            )
        return max(options, key=lambda option: option[0])

    return best


@pytest.mark.parametrize(("length", "widest"), [(1, 10), (2, 10), (7, 10), (9, 3)])
def test_the_chart_keeps_each_spans_best_tree(length, widest):
    random = np.random.default_rng(length)
    network, words = RecursiveNetwork(6, random), random.normal(size=(3, length, 6))
    bonuses = random.normal(0, 0.01, (3, length + 1, length + 1))
    chart = Chart(network.merge, words, widest, bonuses)
    trees, merge_scores = chart.best_trees(), chart.merge_scores()
    totals = trees.totals(trees.run(network.merge, words)[1])
    for sentence in range(3):
        best = slow_chart(network, words[sentence], widest, bonuses[sentence])
        score, _, merges = best(0, length)
        assert chart.best[sentence, 0, length] == pytest.approx(score)
        assert {tuple(row[1:]) for row in trees.merges.tolist() if row[0] == sentence} == merges
        earned = sum(bonuses[sentence, start, end] for start, _, end in merges)
        assert totals[sentence] + earned == pytest.approx(score)
        assert sum(merge_scores[sentence][merge] for merge in merges) == pytest.approx(totals[sentence])


@pytest.mark.parametrize("length", [1, 2, 9])
def test_trees_that_share_their_subtrees_score_as_they_do_apart(length):
    random = np.random.default_rng(length)
    network, words = RecursiveNetwork(6, random), random.normal(size=(length, 6))

    def splits(start, end):
        if end - start == 1:
            return []
        middle = int(random.integers(start + 1, end))
        return [(start, middle, end), *splits(start, middle), *splits(middle, end)]

    rows = np.array([(tree, *split) for tree in range(30) for split in splits(0, length)], np.int32).reshape(-1, 4)
    apart, shared = Trees(rows, 30, length), SharedTrees(np.zeros((length + 1,) * 2), rows[:, 1:], [length - 1] * 30)
    expected = apart.totals(apart.run(network.merge, words)[1])
    assert shared.totals(shared.run(network.merge, words)[1]) == pytest.approx(expected)
    assert np.array_equal(shared.distances(), apart.distances())
    assert len(np.unique(shared.children, axis=0)) == len(shared.children)


def test_distance_counts_the_merges_between_two_words():
    trees = Trees(np.array([[0, 0, 1, 4], [0, 1, 3, 4], [0, 1, 2, 3]]), 1, 4)  # (a ((b c) d))
    assert trees.distances().tolist() == [[[0, 2, 2, 1], [2, 0, 0, 1], [2, 0, 0, 1], [1, 1, 1, 0]]]

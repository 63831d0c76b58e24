import numpy as np
import pytest

from smt.evaluate.metrics import bleu_of
from smt.train.pro import Lists, expected_log_bleu, optimise, rank_pairs

HIDDEN = np.array([1.0, -2.0, 0.5, 0.0])


def lists_ranked_by_hidden_weights(sentences=120, size=30):
    random = np.random.default_rng(0)
    features = random.normal(size=(sentences * size, 4)).astype(np.float32)
    features[:, 3] = 0
    quality = 1 / (1 + np.exp(-features @ HIDDEN / 2))
    written = random.integers(9, 12, (len(features), 1)) - np.arange(4)
    counts = np.column_stack([written * quality[:, None], written, np.full(len(features), 10)])
    return Lists(features, counts.astype(np.float32), np.arange(sentences) * size, 1.0)


def test_ranking_pairs_recovers_the_hidden_weights():
    found = rank_pairs([lists_ranked_by_hidden_weights()], np.array([1.0, 1, 1, 0]), np.random.default_rng(0))
    assert found / found[0] == pytest.approx(HIDDEN, abs=0.25)


def test_optimising_raises_bleu_and_keeps_to_the_limits():
    lists, start = lists_ranked_by_hidden_weights(), np.array([1.0, 0, 0, -1])

    def bleu(weights):
        return bleu_of(lists.counts[(lists.features @ weights).reshape(120, -1).argmax(axis=1) + lists.starts].sum(0))

    found = optimise([lists], start, 0, np.array([[-9] * 4, [9, 9, 9, -2.0]]), np.random.default_rng(0))
    assert bleu(found) > max(bleu(start) + 10, bleu(HIDDEN) - 1)
    assert found[0] == 1
    assert found[3] <= -2


def test_the_gradient_of_expected_bleu_is_its_slope():
    lists, weights = lists_ranked_by_hidden_weights(), np.array([0.3, 0.2, -0.4, 0])
    steps = 0.01 * np.eye(4)
    slopes = [
        (expected_log_bleu(lists, weights + h)[0] - expected_log_bleu(lists, weights - h)[0]) / 0.02 for h in steps
    ]
    assert expected_log_bleu(lists, weights)[1] == pytest.approx(slopes, abs=1e-3)

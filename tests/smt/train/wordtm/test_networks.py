"""Both networks' gradients against finite differences, and their exports against their trainers."""

import numpy as np
import pytest

from smt.pack.network import Network
from smt.syntax.labels import PHRASE_LABELS
from smt.topology.choice import OMITTED, ChoiceModel, views
from smt.topology.model import LABEL_FILE, MERGE_FILE
from smt.train.wordtm.choice_network import ChoiceNetwork, Choices
from smt.train.wordtm.choices import choices_made
from smt.train.wordtm.network import SPAN_LOSS, Examples, RecursiveNetwork, crossing


def shaken(network, random):
    """In double precision, and with no parameter at zero."""
    network.parameters = {name: each + random.normal(0, 0.1, each.shape) for name, each in network.parameters.items()}
    return network


def slope(network, loss, name, direction):
    original, losses = network.parameters[name], []
    for step in (1e-7, -1e-7):
        network.parameters[name] = original + step * direction
        losses.append(loss())
    network.parameters[name] = original
    return (losses[0] - losses[1]) / 2e-7


def spans_table(length, *trees):
    table = np.zeros((len(trees), length, length + 1), bool)
    for row, spans in enumerate(trees):
        table[row][tuple(zip(*spans, strict=True))] = True
    return table


@pytest.mark.parametrize("seed", range(3))
def test_the_recursive_networks_sub_gradient(seed):
    random = np.random.default_rng(seed)
    network = shaken(RecursiveNetwork(5, random), random)
    spans = spans_table(6, [(0, 6), (1, 6), (1, 3), (3, 6), (4, 6)], [(0, 6), (0, 4)])
    examples = Examples(random.normal(size=(2, 6, 5)), spans, random.integers(-1, 4, (2, 7, 7)))
    _, gradients = network.loss(examples)
    for name, gradient in gradients.items():
        direction = random.normal(size=gradient.shape)
        expected = slope(network, lambda: network.loss(examples)[0], name, direction)
        assert (gradient * direction).sum() == pytest.approx(expected, rel=1e-4)


def test_a_network_with_no_opinion_loses_lambda_for_each_span_of_the_worst_tree():
    network = RecursiveNetwork(5, np.random.default_rng(0))
    network.parameters["score"][:] = 0
    left_branching = spans_table(5, [(0, 2), (0, 3), (0, 4), (0, 5)])
    loss, _ = network.loss(Examples(np.ones((1, 5, 5)), left_branching, np.full((1, 6, 6), -1)))
    assert loss == pytest.approx(3 * SPAN_LOSS)


def test_any_tree_over_a_run_of_words_is_right():
    wrong = crossing(spans_table(4, [(0, 4), (0, 3)]))
    assert np.argwhere(wrong[0]).tolist() == [[1, 4], [2, 4]]


def test_the_exported_recursive_network_computes_equations_2_to_4(tmp_path):
    random = np.random.default_rng(0)
    network = shaken(RecursiveNetwork(5, random), random)
    network.parameters = weights = {name: each.astype(np.float32) for name, each in network.parameters.items()}
    network.export(tmp_path)
    children = random.normal(size=(4, 10)).astype(np.float32)
    expected = 1 / (1 + np.exp(-(children @ weights["merge"] + weights["bias"])))
    odds = np.exp(expected @ weights["label"])
    for parents, scores in (Network(tmp_path / MERGE_FILE).run(children=children), network.merge(children)):
        assert parents == pytest.approx(expected, abs=1e-5)
        assert scores == pytest.approx(expected @ weights["score"], abs=1e-5)
    (labels,) = Network(tmp_path / LABEL_FILE).run(parents=expected)
    assert labels.shape == (4, len(PHRASE_LABELS))
    assert labels == pytest.approx(odds / odds.sum(axis=1, keepdims=True), abs=1e-5)


def test_the_choice_networks_gradient():
    random = np.random.default_rng(0)
    network = shaken(ChoiceNetwork(random.normal(size=(9, 4)), random), random)
    chinese, distances = random.integers(12, size=(2, 5)), random.integers(4, size=(2, 5, 5))
    choices = Choices(chinese, views(distances), random.integers(10, size=14), random.integers(6, size=(14, 3)))
    _, gradients, rows = network.loss(choices)
    for name, gradient in gradients.items():
        direction = random.normal(size=network.parameters[name].shape)
        expected = slope(network, lambda: network.loss(choices)[0], name, direction)
        assert (gradient * direction[rows.get(name, slice(None))]).sum() == pytest.approx(expected, rel=1e-4)


def test_the_exported_choice_network_gives_the_trainers_loss(tmp_path):
    random = np.random.default_rng(0)
    network = shaken(ChoiceNetwork(random.normal(size=(9, 4)), random), random)
    network.parameters = {name: each.astype(np.float32) for name, each in network.parameters.items()}
    network.export(tmp_path)
    chinese, english, distances = np.array([3, 8, 500]), np.array([7, 90_000]), random.integers(3, size=(3, 3))
    scores = ChoiceModel(tmp_path).scores(chinese, distances, english)
    for word, (chosen, noise) in enumerate(scores):
        loss, _, _ = network.loss(Choices(chinese[None], views(distances[None]), np.array([word]), english[None]))
        assert loss == pytest.approx(np.logaddexp(0, -chosen) + np.logaddexp(0, noise), abs=0.02)


def test_an_unlinked_english_word_goes_with_the_next_and_an_unlinked_chinese_word_is_omitted():
    # 我 买 了 书 -> I bought the book today; 书 -> book
    links = np.array([[0b1, 0b10, 0, 0b1000], [0b1, 0b1, 0b1, 0b1]], np.uint64)
    owners, english = choices_made(links, np.array([[20, 21, 22, 23, 24], [23, 99, 99, 99, 99]]))
    assert sorted(zip(owners, english, strict=True)) == [(0, 20), (1, 21), (2, OMITTED), (3, 22), (3, 23), (4, 23)]

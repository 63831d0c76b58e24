import numpy as np
from scipy.special import expit

from smt.pack.network import Network
from smt.syntax.parser import REACH, distances
from smt.train.syntax.export import export_parser
from tests.smt.syntax.generated import STATE, random_parser_weights


def lstm(weights, suffix, inputs):
    state = cell = np.zeros(STATE)
    for word in inputs:
        gates = sum(
            weights[f"lstm.weight_{kind}_{suffix}"] @ values + weights[f"lstm.bias_{kind}_{suffix}"]
            for kind, values in (("ih", word), ("hh", state))
        )
        admit, keep, new, show = np.split(gates, 4)
        cell = expit(keep) * cell + expit(admit) * np.tanh(new)
        state = expit(show) * np.tanh(cell)
        yield state


def forward(weights, symbols):
    def linear(name, values):
        return values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    states = weights["embedding.weight"][symbols].reshape(len(symbols), -1)
    for layer in range(2):
        backwards = [*lstm(weights, f"l{layer}_reverse", states[::-1])][::-1]
        states = np.hstack([[*lstm(weights, f"l{layer}", states)], backwards])
    dependents, heads = (np.maximum(linear(name, states), 0) for name in ("dependent", "head"))
    arcs = linear("wanted", dependents) @ heads.T
    for word, head in np.ndindex(arcs.shape):
        arcs[word, head] += linear("distance", dependents[word])[np.clip(head - word, -REACH, REACH) + REACH]
    return linear("tag", states), arcs


def test_the_exported_network_computes_what_numpy_does(tmp_path):
    random = np.random.default_rng(0)
    weights = random_parser_weights(random)
    export_parser(tmp_path / "parser.onnx", weights)
    network = Network(tmp_path / "parser.onnx")
    for length in (1, 3, 12):
        batch = random.integers(30, size=(2, length, 3))
        for symbols, *found in zip(batch, *network.run(symbols=batch, distances=distances(length)), strict=True):
            for actual, expected in zip(found, forward(weights, symbols), strict=True):
                np.testing.assert_allclose(actual, expected, atol=1e-3)

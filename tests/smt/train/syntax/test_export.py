import numpy as np
from scipy.special import expit

from smt.pack.network import Network
from smt.syntax.parser import REACH, distances
from smt.train.syntax.export import export_parser

EMBEDDING, STATE, ARC = 4, 5, 6


def random_weights(random):
    shapes = {"embedding.weight": (30, EMBEDDING)}
    for layer, inputs in enumerate([3 * EMBEDDING, 2 * STATE]):
        for suffix in (f"l{layer}", f"l{layer}_reverse"):
            shapes |= {f"lstm.weight_ih_{suffix}": (4 * STATE, inputs), f"lstm.weight_hh_{suffix}": (4 * STATE, STATE)}
            shapes |= {f"lstm.bias_{kind}_{suffix}": (4 * STATE,) for kind in ("ih", "hh")}
    linear = dict.fromkeys(["tag", "dependent", "head"], (ARC, 2 * STATE))
    for name, shape in (linear | {"wanted": (ARC, ARC), "distance": (2 * REACH + 1, ARC)}).items():
        shapes |= {f"{name}.weight": shape, f"{name}.bias": shape[:1]}
    return {name: random.normal(size=shape).astype(np.float16).astype(np.float32) for name, shape in shapes.items()}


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
    weights = random_weights(random)
    export_parser(tmp_path / "parser.onnx", weights)
    network = Network(tmp_path / "parser.onnx")
    for length in (1, 3, 12):
        batch = random.integers(30, size=(2, length, 3))
        for symbols, *found in zip(batch, *network.run(symbols=batch, distances=distances(length)), strict=True):
            for actual, expected in zip(found, forward(weights, symbols), strict=True):
                np.testing.assert_allclose(actual, expected, atol=1e-3)

"""Writes the parser's network as ONNX, from the weights of smt/train/syntax/model.py."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.train.onnx_graph import Graph

_JOIN_LAST_TWO = np.array([0, 0, -1], np.int64)
_GATE_ORDER = [0, 3, 1, 2]  # torch has input, forget, cell, output; ONNX has input, output, forget, cell


def export_parser(path: Path, weights: Mapping[str, NDArray]) -> None:
    graph = Graph()

    def linear(name: str, values: str) -> str:
        product = graph.apply("MatMul", values, graph.halved(weights[f"{name}.weight"].T))
        return graph.apply("Add", product, weights[f"{name}.bias"])

    embedded = graph.look_up(weights["embedding.weight"], graph.input("symbols", np.int64, 3))
    states = _lstm(graph, graph.apply("Reshape", embedded, _JOIN_LAST_TWO), weights)
    dependents, heads = (graph.apply("Relu", linear(name, states)) for name in ("dependent", "head"))
    arcs = graph.apply("MatMul", linear("wanted", dependents), graph.apply("Transpose", heads, perm=[0, 2, 1]))
    how_far = graph.apply("Expand", graph.input("distances", np.int64, 2), graph.apply("Shape", arcs))
    by_distance = graph.apply("GatherElements", linear("distance", dependents), how_far, axis=2)
    graph.save(path, linear("tag", states), graph.apply("Add", arcs, by_distance))


def _lstm(graph: Graph, inputs: str, weights: Mapping[str, NDArray]) -> str:
    """Takes and gives (sentence, word, value); ONNX's own LSTM wants the word first."""

    def both_ways(name: str, layer: int) -> NDArray:
        parts = np.stack([weights[f"lstm.{name}_l{layer}{way}"] for way in ("", "_reverse")])
        return parts.reshape(2, 4, -1)[:, _GATE_ORDER].reshape(parts.shape)

    states, layer = graph.apply("Transpose", inputs, perm=[1, 0, 2]), 0
    while f"lstm.weight_ih_l{layer}" in weights:
        from_input, from_state = both_ways("weight_ih", layer), both_ways("weight_hh", layer)
        biases = np.concatenate([both_ways("bias_ih", layer), both_ways("bias_hh", layer)], axis=1)
        parameters = graph.halved(from_input), graph.halved(from_state), biases
        both = graph.apply("LSTM", states, *parameters, direction="bidirectional", hidden_size=from_state.shape[2])
        states = graph.apply("Reshape", graph.apply("Transpose", both, perm=[0, 2, 1, 3]), _JOIN_LAST_TWO)
        layer += 1
    return graph.apply("Transpose", states, perm=[1, 0, 2])

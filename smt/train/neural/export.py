"""Writes the Transformer as int8 ONNX, from the weights of smt/train/neural/model.py."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.neural.shape import BANDS, DECODER_LAYERS, ENCODER_LAYERS, HEADS, WIDTH
from smt.neural.symbols import GLOSSES
from smt.train.onnx_graph import Graph, Quantised


def export_transformer(path: Path, weights: Mapping[str, NDArray]) -> None:
    _Writer(weights).write(path)


def _indices(*values: int) -> NDArray:
    return np.array(values, np.int64)


class _Writer:
    """The graph takes one sentence, and a tree of its translations' words. smt/neural/model.py gives the inputs."""

    def __init__(self, weights: Mapping[str, NDArray]) -> None:
        self._weights = weights
        self._graph = Graph()
        self._apply = self._graph.apply
        # The vectors that choose a later band stand just after the first band's words, where the output has them.
        self._english = self._graph.quantised(np.insert(weights["english"], BANDS[0], weights["band_vectors"], axis=0))

    def write(self, path: Path) -> None:
        graph = self._graph
        symbols = graph.input("chinese", np.int64, 2)
        chinese = graph.unless_empty(
            symbols,
            lambda: self._stack("encoder", ENCODER_LAYERS, "chinese", self._embed_chinese(symbols)),
            graph.input("encoded", np.float32, 2),
        )
        embedded = self._embed_english(graph.input("english", np.int64, 1))
        states = self._stack("decoder", DECODER_LAYERS, "english", embedded, chinese)
        graph.save(path, chinese, *(self._band(band, states) for band in range(len(BANDS) + 1)))

    def _band(self, band: int, states: str) -> str:
        edges = [0, *(edge + len(BANDS) for edge in (*BANDS, len(self._weights["english"])))]
        start, end = edges[band : band + 2]
        askers = self._graph.input(f"band_{band}_askers", np.int64, 1)

        def predict() -> str:
            words = Quantised(*(self._apply("Slice", part, _indices(start), _indices(end)) for part in self._english))
            products = self._graph.product(self._apply("Gather", states, askers), words)
            return self._apply("LogSoftmax", self._apply("Add", products, self._weights[f"priors.{band}"]))

        return self._graph.unless_empty(askers, predict, np.zeros((0, end - start), np.float32))

    def _embed_chinese(self, symbols: str) -> str:
        own, glosses = (
            self._apply("Gather", symbols, columns, axis=1)
            for columns in np.split(np.arange(len(self._weights["symbol_gains"]), dtype=np.int64), [-GLOSSES])
        )
        table = self._graph.quantised(self._weights["chinese"])
        vectors = self._apply("Concat", self._graph.rows(table, own), self._embed_english(glosses), axis=1)
        weighted = self._apply("Mul", vectors, self._weights["symbol_gains"])
        return self._apply("ReduceSum", weighted, _indices(1), keepdims=0)

    def _embed_english(self, words: str) -> str:
        rows = np.delete(np.arange(len(self._weights["english"]) + len(BANDS)), BANDS[0] + np.arange(len(BANDS)))
        return self._graph.rows(self._english, self._apply("Gather", rows.astype(np.int32), words))

    def _stack(self, name: str, layers: int, language: str, embedded: str, chinese: str | None = None) -> str:
        places, bias = (
            self._graph.input(f"{language}_positions", np.int64, 1),
            self._graph.input(f"{language}_bias", np.float32, 3),
        )
        states = self._apply("Add", embedded, self._apply("Gather", self._weights[f"{language}_positions"], places))
        states = self._apply("Mul", states, np.array(WIDTH**0.5, np.float32))
        for layer in (f"{name}.{number}" for number in range(layers)):
            states = self._attend(f"{layer}.own", states, bias=bias)
            if chinese:
                states = self._attend(f"{layer}.cross", states, seen=chinese)
            hidden = self._apply("Relu", self._linear(f"{layer}.widen", self._norm(f"{layer}.norm", states)))
            states = self._apply("Add", states, self._linear(f"{layer}.narrow", hidden))
        return self._norm(f"{name}_norm", states)

    def _attend(self, name: str, states: str, bias: str | None = None, seen: str | None = None) -> str:
        def by_head(values: str, order: list[int]) -> str:
            return self._apply("Transpose", self._apply("Reshape", values, _indices(0, HEADS, -1)), perm=order)

        asking = self._norm(f"{name}.norm", states)
        queries = by_head(self._linear(f"{name}.query", asking, (WIDTH / HEADS) ** -0.5), [1, 0, 2])
        scores = self._apply("MatMul", queries, by_head(self._linear(f"{name}.key", seen or asking), [1, 2, 0]))
        shares = self._apply("Softmax", self._apply("Add", scores, bias) if bias else scores)
        mixed = self._apply("MatMul", shares, by_head(self._linear(f"{name}.value", seen or asking), [1, 0, 2]))
        joined = self._apply("Reshape", self._apply("Transpose", mixed, perm=[1, 0, 2]), _indices(0, -1))
        return self._apply("Add", states, self._linear(f"{name}.out", joined))

    def _linear(self, name: str, values: str, gain: float = 1) -> str:
        return self._graph.product(values, self._graph.quantised(self._weights[f"{name}.weight"] * gain))

    def _norm(self, name: str, values: str) -> str:
        return self._apply("LayerNormalization", values, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

"""The network of smt/topology/choice.py in NumPy, its loss, and its export.

It learns by noise-contrastive estimation (Gutmann and Hyvärinen 2010): to tell the English that a Chinese word gave
here from the English that it gave elsewhere. That needs no softmax, and leaves only the context to be learnt.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit, log_expit

from smt.pack.vocabulary import UNKNOWN
from smt.topology.choice import FILE, VIEWS
from smt.train.onnx_graph import Graph

_CHINESE_WORDS, _ENGLISH_WORDS = 11_000, 8_000  # ids go by frequency, and the rest share UNKNOWN's vector
_HIDDEN, _ENGLISH_SIZE = 192, 64


class Choices(NamedTuple):
    chinese: NDArray  # ids, by sentence and word
    views: NDArray
    owners: NDArray  # for each choice, the place of its word in the flattened `chinese`
    english: NDArray  # for each choice, the id that was chosen and then those of the noise


class ChoiceNetwork:
    def __init__(self, chinese: NDArray, random: np.random.Generator) -> None:
        """`chinese` has the vectors to start from, by word id."""
        inputs = VIEWS * chinese.shape[1]
        parameters = {
            "chinese": chinese[:_CHINESE_WORDS],
            "hidden": random.normal(0, inputs**-0.5, (inputs, _HIDDEN)),
            "bias": np.zeros(_HIDDEN),
            "context": random.normal(0, _HIDDEN**-0.5, (_HIDDEN, _ENGLISH_SIZE)),
            "english": np.zeros((_ENGLISH_WORDS, _ENGLISH_SIZE)),
        }
        self.parameters = {name: values.astype(np.float32) for name, values in parameters.items()}

    def loss(self, choices: Choices) -> tuple[float, dict[str, NDArray], dict[str, NDArray]]:
        """The summed loss, its gradients, and the rows of the two tables that those are for."""
        parameters, (count, length) = self.parameters, choices.chinese.shape
        chinese, english = self._rows("chinese", choices.chinese), self._rows("english", choices.english)
        views = choices.views.reshape(count, length * VIEWS, length)
        inputs = (views @ parameters["chinese"][chinese]).reshape(count * length, -1)
        hidden = np.maximum(inputs @ parameters["hidden"] + parameters["bias"], 0)
        contexts = hidden @ parameters["context"]
        scores = np.einsum("ckd,cd->ck", parameters["english"].take(english, axis=0), contexts[choices.owners])

        noise = english.shape[1] - 1
        signs = np.array([1] + [-1] * noise, scores.dtype)
        margins = signs * (scores - float(np.log(noise)))
        english_rows, columns = np.unique(english.ravel(), return_inverse=True)
        places = choices.owners.repeat(noise + 1), columns
        slopes = sparse.coo_array(((-signs * expit(-margins)).ravel(), places), (len(contexts), len(english_rows)))
        by_context = slopes @ parameters["english"][english_rows]
        by_hidden = by_context @ parameters["context"].T * (hidden > 0)
        by_word = views.transpose(0, 2, 1) @ (by_hidden @ parameters["hidden"].T).reshape(count, length * VIEWS, -1)
        chinese_rows, uses = np.unique(chinese.ravel(), return_inverse=True)
        gather = sparse.coo_array((np.ones(len(uses), scores.dtype), (uses, np.arange(len(uses)))))
        gradients = {
            "chinese": gather @ by_word.reshape(len(uses), -1),
            "hidden": inputs.T @ by_hidden,
            "bias": by_hidden.sum(axis=0),
            "context": hidden.T @ by_context,
            "english": slopes.T @ contexts,
        }
        return -float(log_expit(margins).sum()), gradients, {"chinese": chinese_rows, "english": english_rows}

    def _rows(self, table: str, ids: NDArray) -> NDArray:
        return np.where(ids < len(self.parameters[table]), ids, UNKNOWN)

    def export(self, folder: Path) -> None:
        parameters, graph = self.parameters, Graph()
        seen = graph.apply("MatMul", graph.input("views", np.float32, 2), self._look_up(graph, "chinese"))
        inputs = graph.apply("Reshape", seen, np.array([-1, len(parameters["hidden"])], np.int64))
        hidden = graph.apply(
            "Relu", graph.apply("Gemm", inputs, graph.halved(parameters["hidden"]), parameters["bias"])
        )
        contexts = graph.apply("MatMul", hidden, graph.halved(parameters["context"]))
        graph.save(folder / FILE, graph.apply("Gemm", contexts, self._look_up(graph, "english"), transB=1))

    def _look_up(self, graph: Graph, name: str) -> str:
        """An input of ids, and its vectors from a table that is stored a byte to a value."""
        table, ids = self.parameters[name], graph.input(name, np.int64, 1)
        in_table = graph.apply("Less", ids, np.array(len(table), np.int64))
        rows = graph.apply("Where", in_table, ids, np.array([UNKNOWN], np.int64))
        step = np.abs(table).max() / 127 or 1.0
        codes = graph.apply("Gather", np.round(table / step).astype(np.int8), rows)
        return graph.apply("Mul", graph.apply("Cast", codes, to=onnx.TensorProto.FLOAT), np.array(step, np.float32))

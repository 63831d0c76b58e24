"""Whisper's encoder and decoder as ONNX Runtime sessions, with int8 weights.

Neither has a batch dimension. A `bias` input is added to the attention scores: it weighs frames of sound, and it hides
from each token those that are not its ancestors, so that the branches of a beam share one pass and one cache.
"""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import onnxruntime
import psutil
from onnx import helper, numpy_helper

from asr.whisper.weights import Weights

HEAD_WIDTH = 64  # in every size of Whisper
_MOST_THREADS = 4
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
# Zero stays in the middle of a byte. Fitted to the data it can lie near 255, where AVX2's sums of products overflow.
_STEP, _ZERO = np.array(1 / 127, np.float32), np.array(128, np.uint8)


def encoder(weights: Weights) -> onnxruntime.InferenceSession:
    """From a spectrogram to what each layer of the decoder attends to: `sound_0`, `sound_1` and so on.

    `frames` picks rows of the convolved spectrogram, and `places` says where in the window each one lies.
    """
    graph = _Graph(weights)
    x = graph.input("features")
    for name, stride in (("encoder/conv1", 1), ("encoder/conv2", 2)):
        kernel, offset = weights.floats(f"{name}/weight"), weights.floats(f"{name}/bias")
        x = graph.apply("Gelu", graph.apply("Conv", x, kernel, offset, pads=[1, 1], strides=[stride]), domain=_RUNTIME)
    x = graph.apply("Transpose", graph.apply("Squeeze", x, np.array([0])))
    x = graph.add_places(graph.apply("Gather", x, graph.input("frames", np.int64)), "encoder")
    bias = graph.input("sound_bias")
    for layer in weights.layers("encoder"):
        name = f"{layer}/self_attention"
        query, key, value = graph.heads(graph.linear(graph.norm(x, name), f"{name}/linear_0"), 3)
        x = graph.add_attention(x, query, graph.transposed(key), value, bias, f"{name}/linear_1")
        x = graph.add_feed_forward(x, layer)
    x = graph.norm(x, "encoder")
    outputs = []
    for layer in weights.layers("decoder"):
        key, value = graph.heads(graph.linear(x, f"{layer}/attention/linear_1"), 2)
        outputs += [graph.transposed(key), value]
    return graph.session(outputs)


def decoder(weights: Weights) -> onnxruntime.InferenceSession:
    """From embedded tokens to the logits that follow the `wanted` ones, and then the cache, grown by those tokens."""
    graph = _Graph(weights)
    x = graph.add_places(graph.input("tokens"), "decoder")
    token_bias, sound_bias = graph.input("token_bias"), graph.input("sound_bias")
    cache = []
    for number, layer in enumerate(weights.layers("decoder")):
        name = f"{layer}/self_attention"
        query, *fresh = graph.heads(graph.linear(graph.norm(x, name), f"{name}/linear_0"), 3)
        key, value = (
            graph.apply("Concat", graph.input(f"cache_{2 * number + part}"), fresh[part], axis=1) for part in (0, 1)
        )
        cache += [key, value]
        x = graph.add_attention(x, query, graph.transposed(key), value, token_bias, f"{name}/linear_1")
        name = f"{layer}/attention"
        (query,) = graph.heads(graph.linear(graph.norm(x, name), f"{name}/linear_0"), 1)
        key, value = (graph.input(f"sound_{2 * number + part}") for part in (0, 1))
        x = graph.add_attention(x, query, key, value, sound_bias, f"{name}/linear_2")
        x = graph.add_feed_forward(x, layer)
    x = graph.norm(graph.apply("Gather", x, graph.input("wanted", np.int64)), "decoder")
    return graph.session([graph.product(x, "decoder/embeddings"), *cache])


def _threads() -> int:
    """One for each real core, unless OMP_NUM_THREADS asks otherwise, as it does of other numerical libraries."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return int(asked) if asked.isdecimal() else min(_MOST_THREADS, psutil.cpu_count(logical=False) or 1)


class _Graph:
    """A value is known by its name. An array given to an operator becomes a constant."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._graph = onnx.GraphProto(name="whisper")
        self._large: dict[str, onnxruntime.OrtValue] = {}  # handed over directly, rather than serialised
        self._heads = int(weights.floats("encoder/num_heads"))

    def input(self, name: str, dtype: type = np.float32) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def apply(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        return self._apply_many(operator, inputs, 1, **attributes)[0]

    def norm(self, x: str, owner: str) -> str:
        gamma, beta = (self._weights.floats(f"{owner}/layer_norm/{part}") for part in ("gamma", "beta"))
        return self.apply("LayerNormalization", x, gamma, beta)

    def product(self, x: str, name: str) -> str:
        """In bytes. Each row of `x` is scaled on its own, since a few have values far larger than the rest."""
        values, scales = self._weights.quantised(f"{name}/weight")
        peaks = self.apply("ReduceMax", self.apply("Abs", x), axes=[1])
        rows = self.apply("QuantizeLinear", self.apply("Div", x, peaks), _STEP, _ZERO)
        matrix = self.apply("Transpose", values)
        product = self.apply("MatMulIntegerToFloat", rows, matrix, _STEP, scales, _ZERO, domain=_RUNTIME)
        return self.apply("Mul", product, peaks)

    def linear(self, x: str, name: str) -> str:
        return self.apply("Add", self.product(x, name), self._weights.floats(f"{name}/bias"))

    def heads(self, x: str, parts: int) -> list[str]:
        """Cuts rows into that many parts, each shaped (heads, rows, HEAD_WIDTH)."""
        shaped = self.apply("Reshape", x, np.array([-1, parts * self._heads, HEAD_WIDTH]))
        by_head = self.apply("Transpose", shaped, perm=[1, 0, 2])
        return self._apply_many("Split", [by_head], parts) if parts > 1 else [by_head]

    def transposed(self, key: str) -> str:
        return self.apply("Transpose", key, perm=[0, 2, 1])

    def add_places(self, x: str, stack: str) -> str:
        encodings = self._weights.floats(f"{stack}/position_encodings/encodings")
        return self.apply("Add", x, self.apply("Gather", encodings, self.input("places", np.int64)))

    def add_attention(self, x: str, query: str, key: str, value: str, bias: str, output: str) -> str:
        scores = self.apply("FusedMatMul", query, key, alpha=HEAD_WIDTH**-0.5, domain=_RUNTIME)
        mixed = self.apply("MatMul", self.apply("Softmax", self.apply("Add", scores, bias)), value)
        rows = self.apply("Reshape", self.apply("Transpose", mixed, perm=[1, 0, 2]), np.array([0, -1]))
        return self.apply("Add", x, self.linear(rows, output))

    def add_feed_forward(self, x: str, layer: str) -> str:
        hidden = self.linear(self.norm(x, f"{layer}/ffn"), f"{layer}/ffn/linear_0")
        return self.apply("Add", x, self.linear(self.apply("Gelu", hidden, domain=_RUNTIME), f"{layer}/ffn/linear_1"))

    def session(self, outputs: list[str]) -> onnxruntime.InferenceSession:
        self._graph.output.extend(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        model = helper.make_model(self._graph, opset_imports=opsets, ir_version=9)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = _threads()
        options.enable_mem_pattern = False  # it would keep a plan for every length of utterance
        # Threads that spin while they wait gain nothing here, and take the time that capture and the window need.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.add_external_initializers(list(self._large), list(self._large.values()))
        return onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

    def _apply_many(
        self, operator: str, inputs: Sequence[str | np.ndarray], count: int, **attributes: Any
    ) -> list[str]:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        outputs = [f"{operator}_{len(self._graph.node)}_{number}" for number in range(count)]
        self._graph.node.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def _constant(self, values: np.ndarray) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        if values.ndim < 2:
            self._graph.initializer.append(numpy_helper.from_array(values, name))
        else:
            self._large[name] = onnxruntime.OrtValue.ortvalue_from_numpy(np.ascontiguousarray(values))
            kind = helper.np_dtype_to_tensor_dtype(values.dtype)
            place = self._graph.initializer.add(name=name, data_type=kind, dims=values.shape)
            place.data_location = onnx.TensorProto.EXTERNAL
            place.external_data.add(key="location", value=name)
        return name

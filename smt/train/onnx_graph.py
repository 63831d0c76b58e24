"""Writes a network as ONNX, one operator at a time."""

import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
from numpy.typing import DTypeLike, NDArray
from onnx import helper, numpy_helper

_OPSET, _IR_VERSION = 17, 9  # onnx's defaults are newer than onnxruntime accepts
_LARGEST_BYTE = 63  # with any more, AVX2's sum of two products of bytes can overflow


class Quantised(NamedTuple):
    """A matrix of bytes, and a scale for each row."""

    values: str
    scales: str


class Graph:
    """A value is known by its name. An array given to an operator becomes a constant."""

    def __init__(self) -> None:
        self._graph = onnx.GraphProto(name="kouyi")
        self._numbers = itertools.count()

    def input(self, name: str, dtype: DTypeLike, dimensions: int) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._graph.input.append(helper.make_tensor_value_info(name, kind, [None] * dimensions))
        return name

    def apply(self, operator: str, *inputs: str | NDArray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}_{next(self._numbers)}"
        self._graph.node.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def unless_empty(self, values: str, build: Callable[[], str], otherwise: str | NDArray) -> str:
        """The operators that `build` applies run only if there are any `values`."""

        def branch(make: Callable[[], str | NDArray]) -> onnx.GraphProto:
            first = len(self._graph.node)
            output = self.apply("Identity", make())
            made = helper.make_graph(self._graph.node[first:], output, [], [_floats(output)])
            del self._graph.node[first:]
            return made

        any_values = self.apply("Cast", self.apply("Size", values), to=onnx.TensorProto.BOOL)
        return self.apply("If", any_values, then_branch=branch(build), else_branch=branch(lambda: otherwise))

    def halved(self, weights: NDArray) -> str:
        """Weights that are stored in half precision, and used in single."""
        return self.apply("Cast", weights.astype(np.float16), to=onnx.TensorProto.FLOAT)

    def look_up(self, table: NDArray, ids: str) -> str:
        """The same for a table, of which only the rows in use are converted."""
        return self.apply("Cast", self.apply("Gather", table.astype(np.float16), ids), to=onnx.TensorProto.FLOAT)

    def quantised(self, matrix: NDArray) -> Quantised:
        scales = np.maximum(np.abs(matrix).max(axis=1), 1e-9).astype(np.float32) / _LARGEST_BYTE
        return Quantised(self._constant(np.rint(matrix / scales[:, None]).astype(np.int8)), self._constant(scales))

    def rows(self, table: Quantised, ids: str) -> str:
        values, scales = (self.apply("Gather", part, ids) for part in table)
        as_floats = self.apply("Cast", values, to=onnx.TensorProto.FLOAT)
        return self.apply("Mul", as_floats, self.apply("Unsqueeze", scales, np.array([-1], np.int64)))

    def product(self, vectors: str, matrix: Quantised) -> str:
        """Each vector with each row, in integers. onnxruntime fuses these operators into one."""
        values, scale, zero = (f"{part}_{next(self._numbers)}" for part in ("bytes", "scale", "zero"))
        self._graph.node.append(helper.make_node("DynamicQuantizeLinear", [vectors], [values, scale, zero]))
        sums = self.apply("MatMulInteger", values, self.apply("Transpose", matrix.values, perm=[1, 0]), zero)
        as_floats = self.apply("Cast", sums, to=onnx.TensorProto.FLOAT)
        return self.apply("Mul", as_floats, self.apply("Mul", scale, matrix.scales))

    def save(self, path: Path, *outputs: str) -> None:
        self._graph.output.extend(map(_floats, outputs))
        opsets = [helper.make_opsetid("", _OPSET)]
        onnx.save(helper.make_model(self._graph, opset_imports=opsets, ir_version=_IR_VERSION), path)

    def _constant(self, values: NDArray) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(values, name))
        return name


def _floats(name: str) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)

"""Writes a network as ONNX, one operator at a time."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import DTypeLike, NDArray
from onnx import helper, numpy_helper

_OPSET, _IR_VERSION = 17, 9  # onnx's defaults are newer than onnxruntime accepts


class Graph:
    """A value is known by its name. An array given to an operator becomes a constant."""

    def __init__(self) -> None:
        self._graph = onnx.GraphProto(name="kouyi")

    def input(self, name: str, dtype: DTypeLike, dimensions: int) -> str:
        kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._graph.input.append(helper.make_tensor_value_info(name, kind, [None] * dimensions))
        return name

    def apply(self, operator: str, *inputs: str | NDArray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}_{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def halved(self, weights: NDArray) -> str:
        """Weights that are stored in half precision, and used in single."""
        return self.apply("Cast", weights.astype(np.float16), to=onnx.TensorProto.FLOAT)

    def look_up(self, table: NDArray, ids: str) -> str:
        """The same for a table, of which only the rows in use are converted."""
        return self.apply("Cast", self.apply("Gather", table.astype(np.float16), ids), to=onnx.TensorProto.FLOAT)

    def save(self, path: Path, *outputs: str) -> None:
        self._graph.output.extend(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs)
        opsets = [helper.make_opsetid("", _OPSET)]
        onnx.save(helper.make_model(self._graph, opset_imports=opsets, ir_version=_IR_VERSION), path)

    def _constant(self, values: NDArray) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(values, name))
        return name

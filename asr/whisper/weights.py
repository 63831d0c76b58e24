"""Reads the weights of a model in CTranslate2's format (model.bin, version 6), each when it is asked for."""

import struct
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

_VERSION = 6
_TYPES = {0: "<f4", 1: "i1", 2: "<i2", 3: "<i4", 4: "<f2"}


class _Place(NamedTuple):
    offset: int
    dtype: str
    shape: tuple[int, ...]


class Quantised(NamedTuple):
    """A matrix of bytes, and what to multiply each row by."""

    values: np.ndarray
    scales: np.ndarray


class Weights:
    """Raises KeyError, ValueError or struct.error if the file is damaged."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._places: dict[str, _Place] = {}
        with path.open("rb") as file:
            if _numbers(file, "I") != (_VERSION,) or _text(file) != "WhisperSpec":
                raise ValueError(f"{path.name} is not Whisper in version {_VERSION} of CTranslate2's format")
            _revision, count = _numbers(file, "II")
            for _ in range(count):
                name = _text(file)
                *shape, kind, size = _numbers(file, f"{_numbers(file, 'B')[0]}IBI")
                self._places[name] = _Place(file.tell(), _TYPES[kind], tuple(shape))
                file.seek(size, 1)
            for _ in range(_numbers(file, "I")[0]):
                alias = _text(file)
                self._places[alias] = self._places[_text(file)]

    def layers(self, stack: str) -> list[str]:
        count = sum(name.startswith(stack) and name.endswith("ffn/linear_0/weight") for name in self._places)
        return [f"{stack}/layer_{number}" for number in range(count)]

    def floats(self, name: str) -> np.ndarray:
        values = self._read(name).astype(np.float32)
        if f"{name}_scale" in self._places:
            return (values.T / self._read(f"{name}_scale")).T
        return values

    def quantised(self, name: str) -> Quantised:
        if self._places[name].dtype == "i1":
            return Quantised(self._read(name), 1 / self.floats(f"{name}_scale"))
        values = self.floats(name)
        scales = np.maximum(np.abs(values).max(axis=1), 1e-9) / 127
        return Quantised(np.rint(values / scales[:, np.newaxis]).astype(np.int8), scales)

    def _read(self, name: str) -> np.ndarray:
        offset, dtype, shape = self._places[name]
        return np.fromfile(self._path, dtype, int(np.prod(shape)), offset=offset).reshape(shape)


def _numbers(file: BinaryIO, layout: str) -> tuple[int, ...]:
    return struct.unpack(f"<{layout}", file.read(struct.calcsize(f"<{layout}")))


def _text(file: BinaryIO) -> str:
    return file.read(_numbers(file, "H")[0])[:-1].decode()

"""Arrays as a pack stores them: bit-packed integers, and floats as codes into a small table."""

from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from smt.errors import PackError
from smt.search._kernel import PackedArray

_BLOCK = 64
_QUANTISER_SAMPLE = 200_000
_QUANTISER_ROUNDS = 25


def pack_integers(values: ArrayLike) -> NDArray[np.uint64]:
    """The layout is described in the kernel's packed.h."""
    flat = np.asarray(values, np.uint32)
    padding = np.full(-len(flat) % _BLOCK, flat[-1] if len(flat) else 0, np.uint32)
    blocks = np.concatenate([flat, padding]).reshape(-1, _BLOCK)
    bases = blocks.min(axis=1)
    blocks -= bases[:, None]
    widths = np.frexp(blocks.max(axis=1))[1]
    starts = offsets_of(widths)
    data = np.zeros(starts[-1] + 2, np.uint64)
    for width in np.unique(widths[widths > 0]):
        chosen = np.flatnonzero(widths == width)
        bits = np.unpackbits(blocks[chosen, :, None].view(np.uint8), axis=2, count=width, bitorder="little")
        words = np.packbits(bits.reshape(len(chosen), -1), axis=1, bitorder="little").view(np.uint64)
        data[starts[chosen, None] + np.arange(width)] = words
    headers = np.append(bases, 0).astype(np.uint64) << np.uint64(32) | starts.astype(np.uint64)
    return np.concatenate([np.array([len(flat)], np.uint64), headers, data])


def offsets_of(lengths: ArrayLike) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def quantise(values: NDArray, levels: int) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """Codes and their table, by Lloyd's algorithm. It is exact where there are no more than `levels` values."""
    table = np.unique(values)
    if len(table) > levels:
        sample = values[:: len(values) // _QUANTISER_SAMPLE + 1]
        # Half by rank and half by value, since the rare extremes are the scores of the commonest words.
        by_rank = np.quantile(sample, np.linspace(0, 1, levels // 2 + 2)[1:-1])
        table = np.unique(np.append(by_rank, np.linspace(table[0], table[-1], levels - levels // 2)))
        for _ in range(_QUANTISER_ROUNDS):
            codes = _nearest(table, sample)
            counts = np.bincount(codes, minlength=len(table))
            table = np.where(counts > 0, np.bincount(codes, sample, len(table)) / np.maximum(counts, 1), table)
    return _nearest(table, values), table.astype(np.float32)


def _nearest(table: NDArray, values: NDArray) -> NDArray[np.intp]:
    return np.searchsorted((table[1:] + table[:-1]) / 2, values)


def write_integers(folder: Path, name: str, values: ArrayLike) -> None:
    np.save(folder / f"{name}.npy", pack_integers(values))


class MappedArrays:
    """Opens a folder's arrays. The kernel only borrows their memory, so this must outlive what is built on them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._open: list[PackedArray] = []

    def __getitem__(self, name: str) -> PackedArray:
        path = self._folder / f"{name}.npy"
        try:
            self._open.append(PackedArray(np.load(str(path), mmap_mode="r")))  # NumPy is slow to resolve a Path
        except (ValueError, TypeError, EOFError) as error:
            raise PackError(f"The pack is damaged: expected an array of 64-bit words in {path}.") from error
        return self._open[-1]

"""A maximum-entropy model of whether two neighbouring blocks change places in English."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.arrays import find
from smt.pack.network import Network

_MAX_ATOMS, _ATOM_BITS = 3, 19


class Templates:
    """A template names up to three atoms, such as "left.head right.label". Each set of their values is a feature."""

    def __init__(self, templates: Sequence[str]) -> None:
        self._atoms = sorted({atom for template in templates for atom in template.split()})
        padded = [(template.split() * _MAX_ATOMS)[:_MAX_ATOMS] for template in templates]
        self._places = np.array([[self._atoms.index(atom) for atom in atoms] for atoms in padded]).T
        self._numbers = np.arange(len(templates), dtype=np.int64)[:, None] << _MAX_ATOMS * _ATOM_BITS

    def keys(self, atoms: Mapping[str, NDArray]) -> NDArray[np.int64]:
        """By template and example. Keys rise with the template."""
        values = np.array([atoms[name] for name in self._atoms], np.int64) & (1 << _ATOM_BITS) - 1
        first, second, third = values.take(self._places, axis=0)
        keys: NDArray[np.int64] = self._numbers | first << 2 * _ATOM_BITS | second << _ATOM_BITS | third
        return keys


class Maxent:
    def __init__(self, folder: Path) -> None:
        self.settings = json.loads((folder / "settings.json").read_bytes())
        self._templates = Templates(self.settings["templates"])
        self._keys = np.load(folder / "keys.npy")
        self._network = Network(folder / "model.onnx")

    def logits(self, atoms: Mapping[str, NDArray]) -> NDArray[np.float32]:
        """For each example, the log of the odds that its blocks are inverted."""
        return self._network.run(features=find(self._keys, self._templates.keys(atoms)))[0]

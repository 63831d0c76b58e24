import json
import shutil

import numpy as np
import pytest

from kouyi.paths import SHIPPED_PACK
from smt.engine import Engine
from smt.errors import PackError
from smt.pack.folder import Pack
from smt.pack.manifest import read_manifest, write_manifest


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SHIPPED_PACK, tmp_path / "包 é")


def test_the_shipped_pack_keeps_to_its_size():
    sizes = [path.stat().st_size for path in SHIPPED_PACK.rglob("*") if path.is_file()]
    assert sum(sizes) <= 90e6
    assert max(sizes) <= 45e6


def test_a_folder_that_is_no_pack_is_named(tmp_path):
    with pytest.raises(PackError, match="is not a pack"):
        Pack(tmp_path)


def test_a_newer_pack_is_refused_with_both_formats(tmp_path):
    (tmp_path / "manifest.json").write_text(json.dumps({"format": 99, "novelty": 1}))
    with pytest.raises(PackError, match="has format 99, and this Kouyi reads 1"):
        Pack(tmp_path)


@pytest.mark.parametrize("manifest", ["", "[]", "{}", '{"format": 1}', '{"format": 1, "checksums": {}, "weights": 3}'])
def test_a_broken_manifest_is_refused(tmp_path, manifest):
    (tmp_path / "manifest.json").write_text(manifest)
    with pytest.raises(PackError, match="damaged"):
        Pack(tmp_path)


def test_a_changed_or_missing_file_is_named(copy):
    words = copy / "grammar" / "words.npy"
    words.write_bytes(words.read_bytes()[:-8])
    with pytest.raises(PackError, match=r"grammar/words\.npy, found checksum \w+, expected checksum"):
        Pack(copy)
    words.unlink()
    with pytest.raises(PackError, match="found no such file"):
        Pack(copy)


@pytest.mark.parametrize(
    "name",
    [
        "grammar/first_child",
        "grammar/first_rule",
        "grammar/first_word",
        "grammar/words",
        "language_model/1_first_child",
    ],
)
def test_wild_offsets_are_refused_even_when_the_checksums_agree(copy, name):
    words = np.load(copy / f"{name}.npy")
    words[1 : 1 + (int(words[0]) + 63) // 64] += np.uint64(1 << 61)  # each block's least value
    np.save(copy / f"{name}.npy", words)
    write_manifest(copy, read_manifest(copy))
    with pytest.raises(PackError, match="damaged"):
        Engine(Pack(copy), "hiero").translate("我想喝一杯咖啡。")

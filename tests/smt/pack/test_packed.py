import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from smt.search._kernel import PackedArray

from smt.errors import PackError
from smt.pack.packed import pack_integers, quantise


@given(st.integers(0, 32), st.integers(0, 300), st.integers(0, 1000))
def test_integers_of_any_width_come_back(width, count, seed):
    values = np.random.default_rng(seed).integers(0, 2**width, count).tolist()
    packed = PackedArray(pack_integers(values))
    assert [packed.at(index) for index in range(len(packed))] == values
    with pytest.raises(PackError):
        packed.at(count)


@given(st.lists(st.integers(0, 200), min_size=1, max_size=5), st.integers(0, 1000))
def test_a_value_is_found_in_its_own_sorted_stretch_and_in_no_other(sizes, seed):
    random = np.random.default_rng(seed)
    stretches = [sorted(random.choice(300, size, replace=False).tolist()) for size in sizes]
    packed, start = PackedArray(pack_integers(np.concatenate(stretches))), 0
    for stretch in stretches:
        places = {value: place for place, value in enumerate(stretch, start)}
        found = [packed.find(start, start + len(stretch), value) for value in range(300)]
        assert found == [places.get(value) for value in range(300)]
        start += len(stretch)
    with pytest.raises(PackError):
        packed.find(0, start + 1, 0)


def test_rising_offsets_take_few_bits():
    assert pack_integers(np.arange(0, 300_000, 3)).nbytes < 100_000 * 10 / 8


@pytest.mark.parametrize("cut", [0, 3, 8, -1])
def test_a_truncated_array_is_refused(cut):
    with pytest.raises(PackError):
        PackedArray(pack_integers(range(1000))[:cut].copy())


def test_quantising_is_exact_for_few_values_and_close_for_many():
    few = np.array([0.5, -1, 0.5, 3])
    codes, table = quantise(few, 4)
    assert table[codes].tolist() == few.tolist()
    many = np.random.default_rng(0).normal(size=10_000)
    codes, table = quantise(many, 32)
    assert len(table) <= 32
    assert np.abs(table[codes] - many).mean() < 0.05

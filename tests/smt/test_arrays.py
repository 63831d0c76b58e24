import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from smt.arrays import distinct, find

VALUES = st.lists(st.integers(0, 99), max_size=200)


@given(VALUES)
def test_distinct_is_numpys_unique(values):
    values = np.array(values, np.int32)
    assert all(map(np.array_equal, distinct(values, 100), np.unique(values, return_inverse=True)))


@pytest.mark.parametrize(("kind", "scale"), [(np.int64, 1 << 56), (np.uint32, 1 << 25)])
@given(VALUES, VALUES)
def test_find_gives_each_keys_place_or_the_end(kind, scale, known, keys):
    known = sorted(set(known))
    found = find(np.array(known, kind) * scale, np.array([keys, keys], kind).T * scale)
    assert found.T.tolist() == [[known.index(key) if key in known else len(known) for key in keys]] * 2

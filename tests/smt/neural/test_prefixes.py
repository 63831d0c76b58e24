import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from smt.neural.prefixes import prefix_trees
from smt.pack.vocabulary import BEGIN, END

TRANSLATIONS = st.lists(st.lists(st.integers(20, 22), max_size=5), min_size=1, max_size=12).map(sorted)


@given(TRANSLATIONS)
def test_each_prefix_is_one_node_and_each_step_sees_just_the_words_before_it(translations):
    (tree,) = prefix_trees(translations)
    assert len(tree.words) == len({tuple(words[:end]) for words in translations for end in range(len(words) + 1)})
    ancestry = tree.ancestry()
    for words, steps in zip(translations, tree.translations, strict=True):
        assert [tree.step_words[step] for step in steps] == [*words, END]
        for place, step in enumerate(steps):
            node = tree.step_nodes[step]
            assert np.array(tree.words)[ancestry[node]].tolist() == [BEGIN, *words[:place]]
            assert tree.depths[node] == place


def test_a_long_list_is_divided_into_trees_of_bounded_size():
    trees = list(prefix_trees([[20 + first] * 30 for first in range(200)]))
    assert sum(len(tree.translations) for tree in trees) == 200
    assert max(len(tree.words) for tree in trees) < 500

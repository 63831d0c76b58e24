"""The kernel's word lists, against Python's own lists and dicts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from smt.search._kernel import Lines

from smt.errors import PackError
from smt.pack.vocabulary import UNKNOWN, Vocabulary
from smt.text.word_counts import WordCounts, write_word_counts

WORD = st.text("a é中文𠮷：{,", min_size=1, max_size=3)
WORDS = st.lists(WORD, max_size=40)
NO_UTF8 = "\ud800"


@given(WORDS, WORDS)
def test_a_vocabulary_numbers_its_words(words, asked):
    vocabulary, asked = Vocabulary.of(words), [*words, *asked, "", NO_UTF8]
    assert vocabulary.encode(asked) == [vocabulary.ids.get(word, UNKNOWN) for word in asked]
    assert [vocabulary.word(at) for at in range(len(vocabulary))] == vocabulary.words
    with pytest.raises(PackError):
        vocabulary.word(len(vocabulary))


@given(WORDS, WORD | st.just(NO_UTF8))
def test_the_first_line_with_a_prefix_is_found(lines, prefix):
    found = Lines("\n".join(sorted(lines)).encode()).first_from(prefix)
    assert found == min((line for line in lines if line.startswith(prefix)), default="")


@given(st.dictionaries(WORD, st.integers(0, 10**9)), WORDS)
def test_word_counts_come_back(tmp_path_factory, counts, asked):
    folder = tmp_path_factory.mktemp("text")
    write_word_counts(folder, counts)
    read = WordCounts(folder)
    assert read.values() == list(counts.values())
    assert all(read.get(word, -1) == counts.get(word, -1) for word in [*counts, *asked, NO_UTF8])

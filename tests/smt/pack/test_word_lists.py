"""The kernel's word lists, against Python's own lists and dicts."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from smt.search._kernel import Lines, WordCounts

from smt.errors import PackError
from smt.pack.vocabulary import UNKNOWN, Vocabulary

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


@given(st.dictionaries(WORD, st.integers(0, 10**9)), WORDS, st.sampled_from([None, 1]))
def test_word_counts_are_read_as_json_reads_them(counts, asked, indent):
    read = WordCounts(json.dumps(counts, ensure_ascii=False, indent=indent).encode())
    assert read.values() == list(counts.values())
    assert all(read.get(word, -1) == counts.get(word, -1) for word in [*counts, *asked, "", NO_UTF8])


@pytest.mark.parametrize(
    "text", ["", "[]", "{", '{"a', '{"a":', '{"a":1', '{"a":1,}', '{"a":-1}', '{"a":1.5}', '{"\\u4e2d":1}', '{"\n":1}']
)
def test_other_json_is_refused(text):
    with pytest.raises(PackError, match="word counts"):
        WordCounts(text.encode())

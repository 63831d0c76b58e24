from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smt.search.small_words import with_small_words
from smt.search.wording import Wording


def mended(own, other, chinese=""):
    """Each of `own`'s words has a step and a Chinese word to itself."""
    places = range(len(own.split()))
    wording = Wording(own.split(), list(places), [1 << place for place in places], [])
    return with_small_words(wording, other.split(), chinese.split())


def test_words_keep_their_steps_and_links_and_a_new_one_has_no_link():
    wording = mended("Mary never get early", "mary never gets in early")
    assert wording == Wording(["Mary", "never", "gets", "in", "early"], [0, 1, 2, 3, 3], [1, 2, 4, 0, 8], [])


@pytest.mark.parametrize(
    ("own", "other", "chinese"),
    [
        ("I have a stomachache", "I have a headache", ""),
        ("send the red file", "send the file", ""),
        ("the cat chased the dog", "the dog chased the cat", ""),
        ("I don't smoke", "I do smoke", ""),
        ("I can go", "I will go", ""),
        ("a bus from town", "a bus to town", ""),
        ("you are ready ?", "you are ready .", ""),
        ("she called me", "she called", "她 叫 我"),
        ("I told him", "he told him", "告诉 他"),
        ("to have surgery", "surgery", ""),
        ("had surgery", "have surgery", ""),
        ("you told me", "I told you", "你 告诉 我"),
    ],
)
def test_a_change_of_meaning_is_refused(own, other, chinese):
    assert mended(own, other, chinese) is None


def test_a_person_whom_the_chinese_does_not_name_may_change():
    assert mended("she lost his key", "she lost her key", "她 丢 了 钥匙").words[2] == "her"


@given(*[st.lists(st.sampled_from(["the", "is", "to", "it", "key", "keys", "run"]), min_size=1, max_size=7)] * 2)
def test_the_result_is_the_other_wording_with_steps_in_their_old_order(own, other):
    if wording := mended(" ".join(own), " ".join(other)):
        steps = [step for step, _ in groupby(wording.steps)]
        assert wording.words == other
        assert steps == sorted(set(steps))
        assert [word[:3] for word in own if word[0] in "kr"] == [word[:3] for word in other if word[0] in "kr"]

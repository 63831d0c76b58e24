import pytest

from smt.text.english import Literal, join_words, split_words


@pytest.mark.parametrize(
    "text",
    [
        "I'm sure that Mr. Li doesn't live in the U.S.",
        'She said, "It\'s 3:30 (or later)." Then she left...',
        "Is the well-known café 1,200.50 km away? No, 20% less!",
        "It costs $5 an hour.",
    ],
)
def test_joining_undoes_splitting(text):
    assert join_words(split_words(text)) == text


def test_clitics_are_split_off_and_negations_are_not():
    assert split_words("He’s sure I can't") == ["He", "'s", "sure", "I", "can't"]


def test_sentences_get_capitals_but_literal_items_stay_as_they_are():
    words = ["yes", ".", Literal("npm"), "is", "here", "?", "iPhone", "!", '"', "two and a half", '"']
    assert join_words(words, capital=True) == 'Yes. npm is here? iPhone! "Two and a half"'


@pytest.mark.parametrize(
    "text", ["an 80% cut", "an 11,000 yuan", "a 110 line", "an hour", "a university", "an MRI", "a USB", "an uncle"]
)
def test_the_article_agrees_with_what_follows(text):
    assert join_words(["a", text.partition(" ")[2]]) == join_words(["an", text.partition(" ")[2]]) == text


def test_a_sentence_may_end_inside_an_item():
    assert join_words(["at", "3 p.m.", ".", "he", "left"]) == "at 3 p.m. He left"
    assert join_words([Literal("Off to Bo's."), "he", "left"]) == "Off to Bo's. He left"
    assert join_words([Literal("Apple Inc."), "is", "big"]) == "Apple Inc. is big"

import itertools
import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smt.text.marks import ENGLISH_MARKS, MARK_CHARACTERS
from smt.text.normalise import has_chinese, normalise
from smt.text.segment import Segmenter
from smt.text.splitting import MAX_WORDS
from smt.text.tokens import Slot

ANY_CHARACTER = st.characters(exclude_categories=()) | st.integers(0xD800, 0xDFFF).map(chr)
FLUENT_PIECES = st.sampled_from(
    [
        *MARK_CHARACTERS,
        *"，？（）“”「」 \u200b\u200d<>{}/\\々⻔𠀀😀aZ019%$",
        *(
            "王",
            "先生",
            "约翰",
            "望江路",
            "北京市",
            "八号",
            "三百",
            "块",
            "個",
            "有限公司",
            "吗",
            "T恤",
            "http://",
            "<b>",
        ),
    ]
)
FLUENT = st.lists(FLUENT_PIECES, max_size=60).map("".join)
ANY_TEXT = st.lists(FLUENT_PIECES | ANY_CHARACTER | st.sampled_from(["嗯", "我", "那个", "哈"]), max_size=120).map(
    "".join
)


@settings(max_examples=400)
@given(ANY_TEXT)
def test_any_text_gives_tokens_that_the_decoder_can_take(preparer, line):
    position = 0
    for sentence in preparer.sentences(line):
        assert 0 < len(sentence.tokens) <= MAX_WORDS
        for token in sentence.tokens:
            assert position <= token.start <= token.end <= len(line)
            position = token.end
            assert token.filling or token.word in ENGLISH_MARKS or has_chinese(token.word)
            english = (token.filling or preparer.spell(token.word)).english
            assert english.encode()
            assert token.word == Slot.VERBATIM or not has_chinese(english)
        for offer in sentence.offers:
            assert sentence.tokens[offer.first : offer.last]
            assert not any(token.filling for token in sentence.tokens[offer.first : offer.last])


@settings(max_examples=400)
@given(FLUENT)
def test_nothing_vanishes(preparer, line):
    tokens = [token for sentence in preparer.sentences(line) for token in sentence.tokens]
    covered = {at for token in tokens for at in range(token.start, token.end)}
    assert all(at in covered for at, character in enumerate(line) if character not in " \u200b")


@given(ANY_TEXT)
def test_spans_are_in_order_and_apart(preparer, line):
    text = normalise(line)
    spans = preparer.spans(text)
    edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(text.text)]
    assert edges == sorted(edges)
    assert len(text.offsets) == len(text.text)
    assert [token.filling for token in preparer.tokens(text, spans) if token.filling] == spans


@pytest.mark.parametrize(
    ("typed", "normalised"),
    [("請問 在 哪裡？", "请问在哪里?"), ("⼈⻔", "人门"), ("佐々木", "佐佐木"), ("1个人和11个", "一个人和11个")],
)
def test_normalises(typed, normalised):
    assert normalise(typed).text == normalised


@pytest.mark.parametrize(("word", "english"), [("饕餮", "Taotie"), ("西安", "Xi'an"), ("\U0003fffd", "[U+3FFFD]")])
def test_unknown_word_is_spelt_with_a_doubt(preparer, word, english):
    span = preparer.spell(word)
    assert span.english == english
    assert word in span.doubt


def test_mark_is_spelt_without_a_doubt(preparer):
    assert [(span.english, span.doubt) for span in map(preparer.spell, "。、")] == [(".", ""), (",", "")]


@given(st.dictionaries(st.text("甲乙丙", min_size=1, max_size=3), st.integers(0, 50)), st.text("甲乙丙", max_size=7))
def test_segmenter_finds_the_likeliest_of_all_cuts(counts, run):
    segmenter = Segmenter(counts)
    cuts = (
        re.findall("[^ ]+", "".join(map("".join, zip(run, gaps, strict=True))))
        for gaps in itertools.product(("", " "), repeat=len(run))
    )
    costs = [sum(map(segmenter.cost, cut)) for cut in cuts if all(len(word) == 1 or word in counts for word in cut)]
    assert "".join(segmenter.cut(run)) == run
    assert math.isclose(sum(map(segmenter.cost, segmenter.cut(run))), min(costs), abs_tol=1e-9)


@pytest.mark.parametrize(
    ("line", "word", "found"),
    [("我要不辣的。", "要不", False), ("要不换个大的？", "要不", True), ("请勿吸烟", "请勿", True)],
)
def test_no_longer_word_hides_a_negation(preparer, line, word, found):
    assert (word in preparer.sentences(line)[0].words) == found


def test_only_a_rare_word_of_two_common_ones_may_be_an_accident():
    counts = {"要": 2000, "饭": 1000, "乞": 5, "丐": 5, "的": 1_000_000, "要饭": 3, "饭要": 15, "乞丐": 1}
    found = {word: parts for word in counts if (parts := Segmenter(counts).accidental_parts(word))}
    assert found == {"要饭": ("要", "饭")}


def test_a_doubtful_word_is_also_offered_cut_in_two(preparer):
    line = "这个药要 饭后吃。"
    (sentence,) = preparer.sentences(line)
    assert "要饭" in sentence.words
    assert [line[token.start : token.end] for token in sentence.recut.tokens] == sentence.recut.words
    assert sentence.recut.words[-5:] == ["要", "饭", "后", "吃", "。"]
    assert preparer.sentences("我喜欢喝茶。")[0].recut is None

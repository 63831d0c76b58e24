from hypothesis import given, settings
from hypothesis import strategies as st
from num2words import num2words

from smt.text.numbers import find_quantities
from smt.text.numbers.wording import ordinal_word, spell

PIECES = [
    *"零〇一二两三四五六七八九十百千万亿幺壹拾0123456789٣²",
    *"点分半块毛角元年月日号时刻钟差折成比斤度米片个多几到-~.,:/%$+ 第负",
    *(
        "下午",
        "分之",
        "百分之",
        "小时",
        "世纪",
        "年代",
        "公元",
        "农历",
        "pm",
        "kg",
        "零下",
        "周",
        "每秒",
        "一斤",
        "号楼",
        "999999999999",
    ),
]


def assert_well_formed(text, spans):
    position = 0
    uncovered = ""
    for span in spans:
        assert position <= span.start < span.end <= len(text)
        assert span.english
        uncovered += text[position : span.start if span.certain else span.end]
        position = span.end
    assert not any(map(str.isdecimal, uncovered + text[position:]))


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text())
def test_spans_are_in_order_and_hold_every_digit(segmenter, text):
    assert_well_formed(text, find_quantities(text, segmenter))


def test_a_run_of_digits_too_long_to_have_a_value_is_kept_whole(segmenter):
    digits = "1234567890" * 1000
    assert [span.english for span in find_quantities(f"是{digits}元", segmenter)] == [digits]


@given(st.integers(0, 2000) | st.integers(0, 10**14))
def test_spelling_agrees_with_num2words(value):
    def plain(words):
        return words.replace(",", "").replace(" and ", " ")

    assert spell(value) == plain(num2words(value))
    assert ordinal_word(value) == plain(num2words(value, to="ordinal"))

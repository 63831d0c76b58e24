from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smt.personal.keys import sentence_key, term_key
from smt.personal.memory import Memory, TermIndex
from smt.text.normalise import normalise


def found(words, glossary, learned=None):
    """`words` is a text with spaces where the segmenter cuts it."""
    memory = Memory({term_key(term): english for term, english in glossary.items()}, learned or {}, {})
    edges = {0, *accumulate(map(len, words.split()))}
    return [span.english for span in memory.terms(words.replace(" ", ""), edges)]


@pytest.mark.parametrize(
    ("words", "term", "wins"),
    [
        ("马 来 了", "马", True),
        ("我 马上 来", "马", False),
        ("看 老 舅", "老舅", True),
        ("李 大 为人 很 好", "李大为", True),
        ("北京 东路", "京东", False),
        ("完美 的 一天", "美的", False),
        ("大学生 很 多", "大学", False),
        ("坐 13 号 线", "3号线", False),
        ("坐 十三 号 线", "三号线", False),
        ("这件 t 恤", "T恤", True),
        ("我 的 电脑", "電腦", True),
    ],
)
def test_a_term_wins_unless_it_is_inside_another_word(words, term, wins):
    assert found(words, {term: "Term"}) == ["Term"] * wins


def test_the_longest_overlapping_term_wins():
    glossary = {"星辰": "Star", "科技园区": "Tech Park", "星辰科技": "StarTech", "辰科技园区": "Chen Park"}
    assert found("星辰 科技", glossary) == ["StarTech"]
    assert found("星 辰 科技 园区", glossary) == ["Chen Park"]


def test_the_glossary_beats_what_was_learned():
    assert found("老 舅 家", {"老舅": "Uncle Bo"}, {"老舅家": "Grandpa's"}) == ["Uncle Bo"]


def test_a_learned_verb_is_used_only_where_it_needs_no_tense():
    assert found("我 想 报销", {}, {"报销": "to expense"}) == ["expense"]
    assert found("他 报销 了", {}, {"报销": "to expense"}) == []


@pytest.mark.parametrize(
    ("words", "english"),
    [
        ("一 个 饺子", "potsticker"),
        ("十一 个 饺子", "potstickers"),
        ("一 碗 饺子", "potstickers"),
        ("3 辆 单车", "pushbikes"),
    ],
)
def test_a_learned_noun_takes_its_own_sentences_number(words, english):
    assert found(words, {}, {"饺子": "potstickers", "单车": "pushbike"}) == [english]


@given(st.sets(st.text("甲乙丙", min_size=1, max_size=4)), st.text("甲乙丙", max_size=12))
def test_the_index_finds_what_trying_every_term_everywhere_finds(terms, text):
    expected = [(at, at + len(term)) for term in terms for at in range(len(text)) if text.startswith(term, at)]
    spans = TermIndex({term: term for term in terms}).find(text)
    assert sorted((span.start, span.end) for span in spans) == sorted(expected)


@pytest.mark.parametrize(
    ("corrected", "english", "asked", "same"),
    [
        ("好的，我明天来。", "Fine.", "好的我明天来", True),
        ("好的我明天来", "Fine.", "好的, 我明天來.", True),
        ("你明天来。", "Come.", "你明天来？", False),
        ("你明天来？", "Coming?", "你明天来", False),
        ("你明天来吗？", "Coming?", "你明天来吗", True),
        ("你明天来吗", "Coming?", "你明天来吗？", True),
        ("你吃什么？", "Eating what?", "你吃什么", True),
        ("没什么？", "Nothing?", "没什么", False),
        ("要3.5元", "Cheap.", "要35元", False),
        ("要.5元", "Cheap.", "要5元", False),
        ("要3，5元", "Cheap.", "要35元", False),
        ("不要", "No.", "不，要", False),
        ("不，谢谢", "No, thanks.", "不谢谢", True),
        ("三十五个", "35.", "三十，五个", False),
        ("要1,000元", "Dear.", "要1000元。", True),
        ("好的，3点见", "See you.", "好的3点见", True),
    ],
)
def test_which_texts_are_the_same_sentence(corrected, english, asked, same):
    memory = Memory({}, {}, {sentence_key(corrected): english})
    assert memory.sentence(normalise(asked).text) == (english if same else None)

"""Model-written pairs that should and should not raise a doubt."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from smt.text.checks import Checker
from smt.text.checks.negation import chinese_negations, english_negations
from smt.text.english import split_words
from smt.text.tokens import Offer, Sentence, Slot, Span, Token


def sentence(words, offers=()):
    """A word in brackets is a slot with that filling."""
    tokens = [
        Token(Slot.NUMBER.value, 0, 0, Span(0, 0, Slot.NUMBER, word[1:-1])) if word[0] == "[" else Token(word, 0, 0)
        for word in words.split()
    ]
    return Sentence(tuple(tokens), offers)


def doubts(chinese, english, links=""):
    pairs = [tuple(map(int, link.split("-"))) for link in links.split()]
    return Checker(sentence(chinese)).doubts(split_words(english), pairs)


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("我 不能 吃 花生", "I can't eat peanuts"),
        ("我 不 同意", "I disagree"),
        ("这 不可能", "That's impossible"),
        ("我 不舒服", "I feel sick"),
        ("不 加 糖", "without sugar"),
        ("我 不 抽烟 也 不 喝酒", "I don't smoke or drink"),
        ("不 , 我 不 去", "No, I'm not going"),
        ("我 不 去", "No, I'm not going"),
        ("这 家 不错", "This one is good"),
        ("这 家 不错", "This one is not bad"),
        ("我 不得不 走", "I have to go"),
        ("我 不是 不 想 去", "It's not that I don't want to go"),
        ("他 非 要 去", "He insists on going"),
        ("我 不能 不 去", "I must go"),
        ("你 是不是 医生 ?", "Are you a doctor?"),
        ("你 去 不 去 ?", "Are you going or not?"),
        ("你 吃 了 没有 ?", "Have you eaten?"),
        ("有没有 别的 ?", "Is there another?"),
        ("对不起 , 未来 非常 特别", "Sorry, the future is very special"),
        ("不管 多 贵 , 我 都 买", "No matter how expensive, I'll buy it"),
        ("很 冷 吧 ?", "It's cold, isn't it?"),
        ("他 现在 不 在", "He isn't in now"),
        ("他 没 他 哥哥 高", "He isn't as tall as his brother"),
        ("一天 三次", "three times a day"),
        ("两个 都 要", "I want both"),
        ("第二天", "the next day"),
        ("星期三 见", "see you on Wednesday"),
        ("一周 三次", "three times a week"),
        ("七 八个 盒子", "seven or eight boxes"),
        ("十分 满意", "very satisfied"),
        ("一共 [48,000]", "48,000 in all"),
    ],
)
def test_a_faithful_translation_passes(chinese, english):
    assert doubts(chinese, english) == []


@pytest.mark.parametrize(
    ("chinese", "english", "doubt"),
    [
        ("我 不能 吃 花生", "I can eat peanuts", "The Chinese “我不能吃花生” is negative"),
        ("他 还 没 到", "He has arrived yet", "is negative"),
        ("他 没 出去", "He went out", "is negative"),
        ("别 放 辣椒", "Add chili", "is negative"),
        ("他 现在 不 在", "He is in now", "is negative"),
        ("我 不 知道 他 不 来", "I don't know he is coming", "is negative"),
        ("我 能 吃 花生", "I can't eat peanuts", "The English says “can't”"),
        ("这 家 不错", "This one is not good", "The English says “not”"),
        ("这 家 很 差", "This one is not bad", "The English says “not”"),
        ("这 家 不好", "This one is not bad", "The English says “not”"),
        ("他 不但 没 道歉", "Not only did he apologize", "is negative"),
        ("这个 药 不管 用", "This medicine works", "is negative"),
        ("请勿吸烟", "Smoking", "is negative"),
        ("他 一点 也 不 开心", "He is a little unhappy", "is negative"),
        ("球场 上 没有 观众 。", "The field without spectators.", "is negative"),
        ("我 不是 不 想 去", "I don't want to go", "The English says “don't”"),
        ("非 工作人员 不得 入内", "The staff may not enter", "is negative"),
        ("她 不如 姐姐 漂亮", "She is prettier than her sister", "is negative"),
        ("考试 时 没 时间", "There was time in the exam", "is negative"),
        ("他 并不在乎", "He cares", "is negative"),
        ("不要 停", "Stop", "is negative"),
        ("有没有 房间 ?", "There is no room?", "The English says “no”"),
        ("一天 三次", "twice a day", "The Chinese says “三次”, but the English says “twice”."),
        ("我 要 两 张 票", "I want a ticket", "The English may have lost “两”."),
        ("我 要 票", "I want five tickets", "The English says “five”"),
        ("我 要 [12] 张", "I want 12 of 30", "The English says “30”"),
        ("星期三 见", "see you on Thursday", "The Chinese says “星期三”"),
        ("下周 见", "see you next Monday", "The English says “Monday”"),
        ("六月 去", "going in July", "The Chinese says “六月”"),
        ("一共 [48,000]", "in all", "The English has lost “48,000”."),
    ],
)
def test_a_changed_meaning_is_doubted(chinese, english, doubt):
    (found,) = doubts(chinese, english)
    assert doubt in found


def test_a_negation_must_stay_in_its_own_clause():
    chinese = "我 不 喝 咖啡 , 我 喝 茶"
    assert doubts(chinese, "I don't drink coffee, I drink tea", "0-0 1-1 2-2 3-3 5-5 6-6 7-7") == []
    assert len(doubts(chinese, "I drink coffee, I don't drink tea", "0-0 1-5 2-1 3-2 5-4 6-6 7-7")) == 2


def test_a_negation_must_come_before_what_it_negates():
    assert doubts("对 鸡蛋 不 过敏", "not allergic to eggs", "2-0 3-1 0-2 1-3") == []
    assert doubts("对 鸡蛋 不 过敏", "allergic to eggs do not", "3-0 0-1 1-2 2-4") != []


def test_a_word_that_translates_something_else_does_not_stand_for_the_negation():
    assert doubts("他 不 肯", "He refused", "0-0 1-1 2-1") == []
    assert doubts("他 没 拒绝", "He refused", "0-0 2-1") != []


def test_an_offer_may_be_taken_or_left():
    offered = sentence("给 我 三 块", (Offer(2, 4, Span(2, 4, Slot.AMOUNT, "three yuan", certain=False)),))
    assert Checker(offered).doubts(["give", "me", "three yuan"], []) == []
    assert Checker(offered).doubts(["give", "me", "three", "pieces"], []) == []


def test_a_negation_inside_a_filling_is_not_the_translator_s():
    assert Checker(sentence("我 喜欢 [Never]")).doubts(["I", "like", "Never"], []) == []


def test_counts_for_rules():
    assert [chinese_negations(words.split()) for words in ("不 去", "没有", "不错", "是 不 是", "别人")] == [
        1,
        1,
        0,
        0,
        0,
    ]
    assert [english_negations(words.split()) for words in ("don't go", "unable", "or not", "uncle")] == [1, 1, 0, 0]


@given(
    st.lists(st.text("不没别无是得有过错了吗,?一两三十月周个", min_size=1, max_size=4) | st.text(min_size=1)),
    st.lists(st.sampled_from(["not", "no", ".", "or", "two", "1" * 5000, "1,,2", "-", ""]) | st.text()),
)
def test_any_words_can_be_checked(chinese, english):
    source = Sentence(tuple(Token(word, 0, 0) for word in chinese))
    links = list(zip(range(len(chinese)), range(len(english)), strict=False))
    assert all(doubt.endswith(".") for doubt in Checker(source).doubts(english, links))


@pytest.mark.parametrize(
    ("chinese", "english", "links", "lost"),
    [
        ("可以 过来 吗 ?", "Can?", "0-0 3-1", ["过来"]),
        ("医生 来 了 。", "The doctor.", "0-1 3-2", ["来"]),
        ("禁止 通行 。", "No.", "0-0 2-1", ["通行"]),
        ("好 , 请 分开 。", "OK, please.", "0-0 1-1 2-2 4-3", ["分开"]),
        ("禁止 通行 。", "No entry.", "0-0 2-2", []),
        ("我 是 从 日本 来 的", "I'm from Japan", "0-0 2-2 3-3", []),
    ],
)
def test_a_clause_may_not_lose_half_of_its_words(chinese, english, links, lost):
    assert doubts(chinese, english, links) == [f"The English may have lost “{word}”." for word in lost]


def test_a_comma_brought_to_the_front_or_the_end_costs():
    checker = Checker(sentence("好 , 走"))
    assert checker.reservation([",", "go", "OK"]) > checker.reservation(["OK", ",", "go"]) == 0
    assert checker.reservation(["go", "OK", ",", "."]) > 0


@pytest.mark.parametrize(
    ("chinese", "right", "wrong"),
    [
        ("我 会 照顾 好 自己", "I 'll look after myself", "I 'll look after yourself"),
        ("她 把 自己 锁 在 外面", "she locked herself out", "she locked himself out"),
        ("她 把 自己 锁 在 外面", "she locked herself out", "she locked her out"),
        ("我们 自己 带 了 吃 的", "we brought our own food", "we brought my own food"),
    ],
)
def test_a_reflexive_of_the_wrong_person_costs(chinese, right, wrong):
    checker = Checker(sentence(chinese))
    assert checker.reservation(wrong.split()) > checker.reservation(right.split()) == 0


def test_a_reflexive_is_free_where_another_person_may_be_meant():
    assert Checker(sentence("我 让 孩子 自己 去")).reservation(["I", "let", "him", "go", "by", "himself"]) == 0
    assert Checker(sentence("妈妈 答应 我 会 照顾 自己")).reservation(["she", "will", "look", "after", "herself"]) == 0


def test_a_doubled_word_costs_unless_the_chinese_doubles_one():
    doubled = ["go", "go", "now"]
    assert Checker(sentence("现在 走")).reservation(doubled) > Checker(sentence("现在 走 走")).reservation(doubled) == 0

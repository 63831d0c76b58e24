import pytest

from smt.text.normalise import normalise
from smt.text.tokens import Slot


def names(preparer, line, certain=True):
    spans = preparer.spans(normalise(line))
    return [span.english for span in spans if span.slot in (Slot.PERSON, Slot.PLACE) and span.certain == certain]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("我叫解志刚。", ["Xie Zhigang"]),
        ("給呂曉燕打電話。", ["Lü Xiaoyan"]),
        ("司马文静来了。", ["Sima Wenjing"]),
        ("陈子安是谁？", ["Chen Zi'an"]),
        ("仇先生和查女士到了。", ["Mr. Qiu", "Ms. Zha"]),
        ("刘建国教授不在。", ["Professor Liu Jianguo"]),
        ("我姓曾。", ["Zeng"]),
        ("小赵和老孙吵架了。", ["Xiao Zhao", "Lao Sun"]),
        ("史密斯医生和田中先生。", ["Dr. Smith", "Mr. Tanaka"]),
        ("约翰·F·肯尼迪和乔·布朗见面了。", ["John F. Kennedy", "Joe Brown"]),
        ("我认识约翰史密斯。", ["John Smith"]),
        ("我要去南京西路。", ["Nanjing West Road"]),
        ("在人民路八十八号。", ["88 Renmin Road"]),
        ("地址是北京市朝阳区酒仙桥路2号。", ["2 Jiuxianqiao Road, Chaoyang District, Beijing"]),
        ("这是深圳鸿泰电子有限公司。", ["Shenzhen Hongtai Electronics Co., Ltd."]),
    ],
)
def test_finds_names(preparer, line, expected):
    assert names(preparer, line) == expected


@pytest.mark.parametrize(
    "line",
    [
        "我要一张红桌子。",
        "高峰时间很堵。",
        "他是高中老师。",
        "学生向老师问好。",
        "班主任来了。",
        "我喜欢小王子。",
        "这条山路很难走。",
        "这是一家科技公司。",
        "马上就到。",
        "房东太太来了。",
        "据史书记载是这样。",
        "汤姆住在北京。",
    ],
)
def test_leaves_ordinary_and_well_known_words(preparer, line):
    assert names(preparer, line) == []


def test_unlisted_foreign_name_is_spelt_with_a_doubt(preparer):
    (span,) = preparer.spans(normalise("斯皮克洛普斯基来了。"))
    assert span.english == "Sipikeluopusiji"
    assert "斯皮克洛普斯基" in span.doubt


def test_rare_dictionary_name_is_only_offered(preparer):
    (sentence,) = preparer.sentences("我去过牡丹江。")
    (offer,) = sentence.offers
    assert (sentence.words[offer.first : offer.last], offer.filling.english) == (["牡丹江"], "Mudanjiang")


def test_a_firm_is_named_by_a_rare_word_and_not_by_a_count(prepared):
    assert "{Lanjing Software Co., Ltd.}" in prepared("他在蓝鲸软件有限公司上班。")
    assert "{" not in prepared("这是一家软件有限公司。")

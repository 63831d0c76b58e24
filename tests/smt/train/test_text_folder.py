"""The files that `build_names` and `train_punctuation` write, as the text pipeline reads them."""

import pytest

from smt.text.normalise import normalise
from smt.text.prepare import Preparer
from smt.text.word_counts import write_word_counts
from smt.train.names import build_names
from smt.train.punctuation import train_punctuation

CEDICT = """\
# A dictionary in CC-CEDICT's format
陝西 陕西 [Shan3 xi1] /Shaanxi, a province in the northwest/
長樂 长乐 [Chang2 le4] /Changle, a district/
黃油 黄油 [huang2 you2] /butter/
"""


@pytest.fixture
def folder(tmp_path):
    counts = {"你": 900, "我": 900, "去": 900, "谁": 900, "好": 900, "黄油": 5, "陕西": 1, "的": 10**6}
    write_word_counts(tmp_path, counts)
    return tmp_path


def spans(folder, line):
    return [span.english for span in Preparer(folder).spans(normalise(line))]


def test_lists_are_trusted_only_where_no_ordinary_word_explains_them(folder):
    (folder / "cedict").write_text(CEDICT, "utf-8")
    (folder / "people").write_text("布伦特\tBrent\n黄油\tHuangyou\n布伦特\tBlunt\n", "utf-8")
    (folder / "places").write_text("温布利\tWembley\n", "utf-8")
    build_names([folder / "people"], [folder / "places"], folder / "cedict", folder)
    assert spans(folder, "布伦特去温布利，黄油，陕西") == ["Brent", "Wembley", "Shaanxi"]
    assert Preparer(folder).spell("长").english == "Chang"


def test_works_with_no_lists_and_no_corpus(folder):
    build_names([], [], None, folder)
    assert spans(folder, "王先生好") == ["Mr. Wang"]
    train_punctuation([], folder)
    assert [sentence.words for sentence in Preparer(folder).sentences("你去我去")] == [["你", "去", "我", "去", "。"]]


def test_punctuation_is_learned_from_the_corpus(folder):
    build_names([], [], None, folder)
    lines = [["谁", "去", "?"], ["我", "去", "。"], ["好", ",", "你", "去", "。"], ["?"], ['"', "。"], []]
    train_punctuation(lines * 8000, folder)
    preparer = Preparer(folder)
    assert preparer.sentences("谁去")[0].words == ["谁", "去", "?"]
    assert preparer.sentences("好你去")[0].words == ["好", ",", "你", "去", "。"]

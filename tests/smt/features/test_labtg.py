"""The parser and the reordering models of the shipped pack, as a user meets them."""

import math
import shutil

import pytest

from kouyi.paths import SHIPPED_PACK
from smt.engine import Engine
from smt.pack.folder import Pack
from smt.syntax.parser import PART, Parser


@pytest.fixture(scope="module")
def pack():
    return Pack(SHIPPED_PACK)


@pytest.mark.parametrize("end", [[], ["。"]])
def test_the_parser_finds_phrases_with_or_without_punctuation(pack, end):
    tree = pack.load(Parser, PART).parse(["我", "在", "<place>", "买", "了", "他", "的", "书", *end])
    assert (tree.labels[1, 3], tree.labels[5, 7], tree.labels[5, 8]) == ("PP", "DNP", "NP")
    assert tree.heads[0] == tree.heads[7] == 3


def test_a_network_that_cannot_be_run_is_refused(tmp_path):
    shutil.copy(SHIPPED_PACK / PART / "words.txt", tmp_path)
    (tmp_path / "parser.onnx").write_bytes(b"not a network")
    with pytest.raises(ValueError, match="not a network"):
        Parser(tmp_path)


@pytest.mark.parametrize(("system", "feature"), [("mebtg", "merge_order"), ("labtg", "annotated_merge_order")])
def test_a_phrase_before_the_verb_moves_after_it_and_the_merge_is_recorded(pack, system, feature):
    translation = Engine(pack, system).translate("我在图书馆学习化学。")
    assert translation.english.index("chemistry") < translation.english.index("library")
    merges = [node for node in translation.derivations[0].walk() if feature in node.features]
    assert "inverted" in [node.order for node in merges]
    for node in merges:
        assert node.order_probability == pytest.approx(math.exp(node.features[feature]), abs=1e-4)


@pytest.mark.parametrize("system", ["labtg", "full"])
def test_every_node_has_an_annotation_whose_head_lies_within_it(pack, system):
    (derivation,) = Engine(pack, system).translate("他昨天在机场丢的行李找到了吗？").derivations
    for node in derivation.walk():
        assert node.annotation.head in [word.text for word in derivation.chinese_words[slice(*node.words)]]


@pytest.mark.parametrize("text", ["好", "龘", "好" * 200, "我的" * 60 + "书", "“，。！”好"])
def test_odd_sentences_are_translated(pack, text):
    assert Engine(pack, "labtg").translate(text).english

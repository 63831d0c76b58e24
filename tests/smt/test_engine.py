"""The whole translator, on the shipped pack."""

import csv
import pickle
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kouyi.paths import SHIPPED_PACK
from smt.engine import MAX_CHARACTERS, Engine
from smt.errors import InputError
from smt.pack.folder import Pack
from smt.personal.keys import sentence_key
from smt.personal.memory import Memory
from smt.search.decoder import FINAL
from smt.systems import SYSTEMS
from smt.text.normalise import has_chinese

SENTENCES = [
    "我昨天在商店买的那本书很有意思。",
    "王先生明天下午三点半到北京，你能去机场接他吗？",
    "这个１２０元。太贵了！",
    "他 说 他 不 喜欢 喝 咖啡",
    "请看https://example.org/a这个网页。\n\n謝謝你的幫助。",
]


@pytest.fixture(scope="module")
def pack():
    return Pack(SHIPPED_PACK)


@pytest.fixture(scope="module")
def engine(pack):
    return Engine(pack)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_derivations_features_times_the_weights_give_its_score(pack, system):
    engine = Engine(pack, system)
    assert engine.weights.keys() == {name.removeprefix(FINAL) for name in pack.manifest.weights[system]}
    for text in SENTENCES:
        for derivation in (each for result in engine.alternatives(text, 25) for each in result.derivations):
            shares = Counter()
            for node in derivation.walk():
                shares.update(node.features)
            assert {name: shares[name] for name in engine.weights} == pytest.approx(derivation.totals, abs=1e-3)
            score = sum(engine.weights[name] * value for name, value in derivation.totals.items())
            assert score == pytest.approx(derivation.score, abs=2e-3)


@pytest.mark.parametrize("text", SENTENCES)
def test_a_tree_nests_and_points_into_the_users_text(engine, text):
    derivations = engine.translate(text).derivations
    covered = "".join(text[slice(*word.span)] for derivation in derivations for word in derivation.chinese_words)
    assert "".join(covered.split()) == "".join(text.split())
    for derivation in derivations:
        assert derivation.words == (0, len(derivation.chinese_words))
        assert derivation.english_range == (0, len(derivation.english_words))
        for node in derivation.walk():
            assert len(re.findall(r"\[[12]\]", node.rule)) == 2 * len(node.children)
            assert all(node.span[0] <= child.span[0] <= child.span[1] <= node.span[1] for child in node.children)
            linked = [english for chinese, english in derivation.links if chinese in range(*node.words)]
            assert all(english in range(*node.english_range) for english in linked)


def test_a_step_with_no_english_stands_inside_its_parent(engine):
    results = engine.alternatives("我们自己带了吃的。", 30) + engine.alternatives("你的签证通过了吗？", 30)
    nodes = [node for result in results for tree in result.derivations for node in tree.walk()]
    empty = [
        (node.english_range, child.english_range) for node in nodes for child in node.children if not child.english
    ]
    assert empty
    assert all(start <= place <= end for (start, end), (place, _) in empty)


def test_trees_that_are_built_late_survive_pickling_and_copying(engine):
    text = "你好。我想喝咖啡。"
    trees = engine.translate(text).derivations
    assert isinstance(trees, tuple)
    assert pickle.loads(pickle.dumps(engine.translate(text))).derivations == trees
    assert replace(engine.translate(text), english="").derivations == trees
    assert [tree["english"] for tree in asdict(engine.translate(text))["derivations"]] == [t.english for t in trees]


def test_words_are_linked_to_their_translations(engine):
    (derivation,) = engine.translate("我在上海买了咖啡。").derivations
    links = {(derivation.chinese_words[c].text, derivation.english_words[e]) for c, e in derivation.links}
    assert {("我", "I"), ("上海", "Shanghai"), ("咖啡", "coffee")} <= links


def test_alternatives_differ_and_begin_with_the_translation(engine):
    for text in SENTENCES:
        english = [result.english for result in engine.alternatives(text, 10)]
        assert len(set(english)) == len(english) > 5
        assert english[0] == engine.translate(text).english


def test_lines_are_kept_and_those_without_chinese_are_untouched(engine):
    lines = engine.translate("你好\r\n\r\n  as  it is \n谢谢\n").english.split("\n")
    assert [lines[1], lines[2], lines[4]] == ["\r", "  as  it is ", ""]
    assert lines[3].startswith("Thank")


@settings(max_examples=250)
@given(
    st.lists(
        st.text(st.characters()) | st.text("我不的了万三点半块王先生，。？“”（ 1a%\n𠮷\ud800", max_size=30), max_size=5
    )
)
def test_any_unicode_gets_english(engine, parts):
    text = "".join(parts)
    english = engine.translate(text).english
    assert not has_chinese(english)
    assert english.count("\n") == text.count("\n")
    assert english.strip() or not has_chinese(text)


def test_too_long_a_text_is_refused(engine):
    with pytest.raises(InputError, match="100,000"):
        engine.translate("好" * (MAX_CHARACTERS + 1))


def test_threads_share_an_engine(engine):
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(engine.translate, SENTENCES * 8)) == [engine.translate(text) for text in SENTENCES] * 8


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parents[1] / "cases").glob("*.tsv")), ids=lambda path: path.stem
)
def test_the_meaning_survives_in_95_percent_of_the_cases(engine, path):
    with path.open(encoding="utf-8", newline="") as file:
        cases = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    failures = []
    for case in cases:
        english = engine.translate(case["chinese"]).english
        wrong = case["must_not_match"] and re.search(case["must_not_match"], english, re.IGNORECASE)
        if wrong or not re.search(case["must_match"], english, re.IGNORECASE):
            failures.append(f"{case['chinese']} -> {english}")
    assert len(failures) <= 0.05 * len(cases), "\n".join(failures)


def test_the_decoder_chooses_between_a_rare_word_and_two_common_ones(engine):
    assert "beg" not in engine.translate("这个药要饭后吃。").english
    assert "middle finger" in engine.translate("他的中指受伤了。").english


def test_a_corrected_sentence_may_be_too_long_to_search(engine):
    line = "，".join(["我今天早上去商店买了很多东西"] * 10)
    results = engine.alternatives(line, 3, Memory({}, {}, {sentence_key(line): "I shopped."}))
    assert results[0].english == "I shopped."


def test_a_word_is_not_translated_by_what_english_negates_to_say_it(engine):
    assert "married" not in engine.translate("我单身好几年了。").english

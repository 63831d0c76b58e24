"""With the shipped pack, on sentences whose rules lack a small word."""

from dataclasses import replace

import pytest

from kouyi import Translator
from kouyi.paths import SHIPPED_PACK
from kouyi.stores.glossary import Glossary, Term
from smt.engine import Engine
from smt.pack.folder import Pack
from smt.systems import SYSTEMS

SENTENCES = ["她把自己锁在外面了。", "我们自己带了吃的。", "天冷了，多穿点衣服。"]


@pytest.fixture(scope="module")
def engines():
    pack, full = Pack(SHIPPED_PACK), SYSTEMS["full"]
    plain = replace(full, effort=replace(full.effort, touch_up=False))
    return Engine(pack), Engine(pack, plain, pack.manifest.weights["full"])


@pytest.mark.parametrize("chinese", SENTENCES)
def test_the_tree_is_the_rules_own_and_says_where_it_was_mended(engines, chinese):
    mended, plain = (engine.translate(chinese) for engine in engines)
    assert [each.english for each in engines[0].alternatives(chinese, 2)] == [mended.english, plain.english]
    (tree,), (plain_tree,) = mended.derivations, plain.derivations
    assert [node.rule for node in tree.walk()] == [node.rule for node in plain_tree.walk()]
    assert any(node.touched_up for node in tree.walk())
    assert not any(node.touched_up for node in plain_tree.walk())
    assert tree.english == mended.english
    assert tree.score == pytest.approx(sum(engines[0].weights[name] * value for name, value in tree.totals.items()))


def test_a_users_term_keeps_its_ending():
    assert "herself" in Translator().translate("她把自己锁在外面了。").english
    Glossary().add_all([Term("锁", "lock")])
    assert " lock " in Translator().translate("她把自己锁在外面了。").english

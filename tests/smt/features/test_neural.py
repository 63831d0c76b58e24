"""The shipped neural scorer."""

import pytest

from kouyi.paths import SHIPPED_PACK
from smt.engine import Engine
from smt.features.neural import Neural
from smt.pack.folder import Pack
from smt.search.decoder import Decoder
from smt.systems import SYSTEMS


@pytest.fixture(scope="module")
def pack():
    return Pack(SHIPPED_PACK)


def judged(pack, chinese, *translations):
    decoder = Decoder(pack, SYSTEMS["full"])
    (sentence,) = decoder.preparer.sentences(chinese)
    return Neural(pack).judge(decoder.forest(sentence), [english.split("|") for english in translations])


@pytest.mark.parametrize(
    "wrong",
    [
        "my|sister|likes|to|drink|tea|.",
        "coffee|likes|to|drink|my|sister|.",
        "my|sister|like|to|drinks|coffee|.",
        "my|sister|likes|to|drink|.",
        "my|sister|doesn't|like|to|drink|coffee|.",
    ],
)
def test_it_prefers_what_is_both_faithful_and_grammatical(pack, wrong):
    scores, _ = judged(pack, "我妹妹喜欢喝咖啡。", "my|sister|likes|to|drink|coffee|.", wrong).T
    assert scores[0] > scores[1] + 0.5


def test_any_number_is_the_same_to_it(pack):
    first, second = (judged(pack, f"我有{count}本书。", f"I|have|{count}|books|.") for count in ("37", "815"))
    assert first.tolist() == second.tolist()
    assert first[0, 1] == 0


def test_words_that_it_does_not_know_are_counted(pack):
    assert judged(pack, "这是猫。", "this|is|a|cat|.", "this|is|a|zxqv blorf|.")[:, 1].tolist() == [0, 2]


def test_a_quick_translation_leaves_it_out(pack):
    engine = Engine(pack, "full")
    careful, quick = (engine.translate("我妹妹喜欢喝咖啡。", quick=quick).derivations[0] for quick in (False, True))
    assert careful.totals["neural"] < 0
    assert quick.totals["neural"] == 0

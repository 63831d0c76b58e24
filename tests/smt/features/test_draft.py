"""The shipped network's draft, and the features that steer search by it."""

import itertools
import math

import numpy as np
import pytest

from kouyi.paths import SHIPPED_PACK
from smt.features.draft import LEAST_EXPECTATION, DraftAgreement
from smt.neural.model import NeuralModel
from smt.neural.symbols import PART
from smt.pack.folder import Pack
from smt.pack.vocabulary import BEGIN, END, FIRST_WORD
from smt.search.decoder import Decoder
from smt.systems import SYSTEMS


@pytest.fixture(scope="module")
def pack():
    return Pack(SHIPPED_PACK)


def forest_of(pack, chinese):
    decoder = Decoder(pack, SYSTEMS["full"])
    (sentence,) = decoder.preparer.sentences(chinese)
    return decoder.forest(sentence)


def test_the_draft_is_a_translation_with_a_whole_probability_for_each_step(pack):
    model = pack.load(NeuralModel, PART)
    draft = model.of_forest(forest_of(pack, "我妹妹喜欢喝咖啡。")).draft
    assert (draft.words[0], draft.words[-1]) == (BEGIN, END)
    assert {"sister", "likes", "coffee"} <= set(map(model.symbols.english.word, draft.words))
    assert draft.expected_counts.sum() == pytest.approx(len(draft.words) - 1, rel=0.02)


@pytest.mark.parametrize(
    "chinese", ["好", "王先生不想花三十五块钱买这本书。", "如果明天下雨，我们就在家看饕餮的纪录片吧？"]
)
def test_each_rule_scores_as_it_would_word_by_word(pack, chinese):
    model, forest = pack.load(NeuralModel, PART), forest_of(pack, chinese)
    draft = model.of_forest(forest).draft
    drafted = set(itertools.pairwise(draft.words))
    expected = []
    for rule in range(len(forest.rule_ids)):
        words = [
            model.symbols.english.encode([pack.grammar.english.word(symbol)])[0] if symbol >= FIRST_WORD else None
            for symbol in forest.target(rule)
        ]
        counts = [draft.expected_counts[word] for word in words if word is not None]
        new_pairs = [pair for pair in itertools.pairwise(words) if None not in pair and pair not in drafted]
        expected.append([sum(math.log10(min(max(count, LEAST_EXPECTATION), 1)) for count in counts), -len(new_pairs)])
    np.testing.assert_allclose(DraftAgreement(pack).score_rules(forest), expected, atol=1e-4)

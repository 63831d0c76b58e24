"""The paper's three operations, on its own examples."""

import numpy as np
import pytest

from smt.pack.vocabulary import GAP, SECOND_GAP, Vocabulary
from smt.search.forest import Forest, RuleSet
from smt.text.tokens import Sentence, Token
from smt.topology.conversion import bundle_cuts, cuts_of, is_real, merges_of, runs_of
from smt.train.wordtm.forcing import forced_derivations
from tests.smt import generated


@pytest.fixture
def forest_of(tmp_path, monkeypatch):
    def build(sentence, sides, rule_set):
        """Each word becomes "a", and each of the other Chinese `sides` becomes its gaps alone."""
        chinese, word = Vocabulary.of(sentence.split()), generated.ENGLISH.ids["a"]
        monkeypatch.setattr(generated, "CHINESE", chinese)
        rules = [((chinese.ids[each],), (word,), -1) for each in set(sentence.split())]
        for side in sides:
            source = [GAP if symbol == "X" else chinese.ids[symbol] for symbol in side.split()]
            rules.append((source, [GAP, SECOND_GAP][: source.count(GAP)] or [word], 0))
        grammar = generated.grammar(tmp_path / "grammar", rules)
        tokens = tuple(Token(each, 0, 1) for each in sentence.split())
        return Forest(grammar, Sentence(tokens), rule_set, spell=None)

    return build


def bracketed(sentence, cuts):
    words = sentence.split()
    merges = merges_of(cuts)
    middles = {(start, end): middle for start, middle, end in merges[is_real(merges)].tolist()}
    runs = {(start, end) for start, end in runs_of(cuts).reshape(-1, 2).tolist()}

    def write(start, end):
        if (start, end) in runs:
            return "+".join(words[start:end])
        return f"({write(start, middles[start, end])} {write(middles[start, end], end)})"

    return write(0, len(words))


@pytest.mark.parametrize(
    ("sentence", "sides", "english_words", "tree"),
    [
        ("中国 的 经济", [], 3, "((中国 的) 经济)"),
        ("发展 经济", ["发展 X"], 1, "(发展 经济)"),
        ("中国 的 经济", ["X 的 X"], 2, "(中国 (的 经济))"),
        ("与 北韩 有 邦交", ["与 X 有 X"], 2, "((与 北韩) (有 邦交))"),
        ("发展 中国 的 经济", ["发展 X", "X 的 X"], 2, "(发展 (中国 (的 经济)))"),
        ("在 桌子 上", ["在 X 上"], 1, "((在 桌子) 上)"),
        ("他 是 老师 吗", ["X 是 X 吗"], 2, "((他 (是 老师)) 吗)"),
        ("把 书 给 我 吧", ["把 X 给 X 吧"], 2, "(((把 书) (给 我)) 吧)"),
        ("我 想 去 北京", ["我 想 去 X"], 1, "(我+想+去 北京)"),
    ],
)
def test_a_derivation_becomes_a_binary_tree(forest_of, sentence, sides, english_words, tree):
    forest = forest_of(sentence, sides, RuleSet())
    glue_costs = -(forest.edge_tails[:, 1] >= 0).astype(np.float32) * (forest.edge_kinds > 0)
    innermost = 0.01 * forest.edge_spans[:, 0] * (forest.edge_tails[:, 1] >= 0)
    english = [generated.ENGLISH.ids["a"]] * english_words
    (edges,) = forced_derivations(forest, (glue_costs + innermost).astype(np.float32), english, 1)
    assert bracketed(sentence, cuts_of(forest, edges)) == tree


def test_every_edge_has_the_cuts_of_its_bundle(forest_of):
    forest = forest_of("发展 中国 的 经济", ["发展 X", "X 的 X", "X 的 X", "中国 的"], RuleSet(merge_span=4))
    cuts = bundle_cuts(forest)
    assert len(cuts) < len(forest.edge_rules)
    assert np.array_equal(cuts[forest.edge_bundles], cuts_of(forest, np.arange(len(forest.edge_rules))))

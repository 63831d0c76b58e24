"""WordTM's scorers and the soft syntactic constraints on the shipped pack, against their definitions."""

import itertools
from dataclasses import replace

import numpy as np
import onnx
import pytest
from onnx.numpy_helper import to_array

from kouyi.paths import SHIPPED_PACK
from smt.engine import Engine
from smt.features.syntactic_constraints import CoarseConstraints, FineConstraints
from smt.features.word_choice import WordChoice
from smt.features.word_topology import WordTopology
from smt.pack.folder import Pack
from smt.pack.vocabulary import GAP, SECOND_GAP
from smt.search.decoder import Decoder, System
from smt.search.forest import Kind, RuleSet
from smt.syntax import parser
from smt.syntax.labels import PHRASE_LABELS
from smt.systems import BASE
from smt.topology import choice, model

SENTENCES = [
    "好",
    "发展中国的经济",
    "我昨天在商店买的那本书很有意思。",
    "王先生明天下午三点半到北京，你能不能和你的朋友一起去机场接他？",
    "澳洲是与北韩有邦交的少数国家之一，𠮷田说。",
]
RULE_SETS = [RuleSet(), RuleSet(merge_span=15)]


@pytest.fixture(scope="module")
def pack():
    return Pack(SHIPPED_PACK)


@pytest.fixture(scope="module")
def weights(pack):
    return pack.manifest.weights["hiero"] | {"word_topology": 0.2}


def parse(pack, text, rules, *scorers):
    decoder = Decoder(pack, System(rules, (*BASE, *scorers)))
    return decoder, decoder.parse(decoder.preparer.sentences(text)[0])


def merges(tree):
    return [tree, *merges(tree.children[0]), *merges(tree.children[1])] if tree.children else []


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("text", SENTENCES)
def test_a_derivations_value_is_the_papers_equations_on_its_own_tree(pack, weights, text, rules):
    folder = pack.folder / model.PART
    matrix, bias, score_row = map(to_array, onnx.load(folder / model.MERGE_FILE).graph.initializer)
    (label_matrix,) = map(to_array, onnx.load(folder / model.LABEL_FILE).graph.initializer)

    def vector(tree, words):
        if not tree.children:
            return words[tree.words[0]]
        return 1 / (1 + np.exp(-(np.concatenate([vector(child, words) for child in tree.children]) @ matrix + bias)))

    for translation in Engine(pack, System(rules, (*BASE, WordTopology)), weights).alternatives(text, 25):
        for derivation in translation.derivations:
            ids = pack.grammar.chinese.encode(word.text for word in derivation.chinese_words)
            words, nodes = pack.load(model.TopologyModel, model.PART).vectors.of(ids), merges(derivation.word_tree)
            scores = [vector(node, words) @ score_row for node in nodes]
            assert len(nodes) == len(words) - 1
            assert derivation.totals["word_topology"] == pytest.approx(sum(scores), abs=1e-3)
            assert [node.score for node in nodes] == pytest.approx(scores, abs=1e-3)
            for node in nodes:
                logits = vector(node, words) @ label_matrix
                assert logits[PHRASE_LABELS.index(node.label)] == pytest.approx(logits.max(), abs=1e-3)
            rule_spans = {rule.words for rule in derivation.walk() if rule.words[1] - rule.words[0] > 1}
            assert rule_spans <= {node.words for node in nodes}


def test_search_is_exact_for_the_derivation_that_has_the_models_best_tree(pack):
    decoder, scored = parse(pack, "我昨天在商店买的那本书很有意思。", RuleSet(merge_span=15), WordTopology)
    weights = decoder.weight_vector({"word_topology": 1, "language_model": 1e-5})
    best = next(decoder.search(scored, weights, replace(decoder.system.effort, rescored=1)))
    column = decoder.feature_names.index("word_topology")
    chart = scored.forest.analysis(pack.load(model.TopologyModel, model.PART).of_forest).chart
    assert best.step_features[:, column].sum() == pytest.approx(chart.best[0, 0, -1], abs=1e-2)
    assert best.totals[column] == pytest.approx(chart.best[0, 0, -1], abs=1e-2)


def symbols_of(forest, edge):
    """Where each of an edge's Chinese symbols starts, and where its gaps do."""
    gaps = [forest.node_spans[tail] for tail in forest.edge_tails[edge] if tail >= 0]
    starts = [at for at in range(*forest.edge_spans[edge]) if not any(start < at < end for start, end in gaps)]
    return starts, [start for start, _ in gaps]


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("text", SENTENCES)
def test_word_choice_adds_up_each_english_words_score_at_its_chinese_word(pack, text, rules):
    forest = parse(pack, text, rules)[1].forest
    chart = forest.analysis(pack.load(model.TopologyModel, model.PART).of_forest).chart
    english = np.unique([choice.OMITTED, *forest.rule_words])
    table = pack.load(choice.ChoiceModel, choice.PART).scores(
        np.array(forest.symbols), chart.best_trees().distances()[0], english
    )
    scores = dict(zip(english, table.T, strict=True))
    found = WordChoice(pack).score_edges(forest)
    for edge in range(0, len(found), 1 + len(found) // 500):
        rule, (starts, gaps), expected = forest.edge_rules[edge], symbols_of(forest, edge), np.zeros(3)
        if forest.rule_kinds[rule] == Kind.RULE:
            unlinked, owner = set(starts) - set(gaps), None
            masks = forest.rule_links[forest.rule_first_word[rule] :].tolist()
            for word, mask in reversed(list(zip(forest.target(rule), masks, strict=False))):
                linked = [at for symbol, at in enumerate(starts) if mask >> symbol & 1]
                unlinked -= set(linked)
                if word in (GAP, SECOND_GAP):
                    owner = gaps[word - GAP]
                else:
                    owner = min(linked, default=owner)
                    expected[int(not linked)] += scores[word][owner]
            expected[2] = sum(scores[choice.OMITTED][at] for at in unlinked)
        assert found[edge] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "word", "better", "worse"),
    [
        ("他 昨天 去 了 商店 。", "去", "went", "go"),
        ("他 明天 想 去 商店 。", "去", "go", "went"),
        ("请 帮 我 。", "我", "me", "I"),
        ("他们 是 学生 。", "是", "are", "is"),
    ],
)
def test_word_choice_has_learnt_from_context(pack, text, word, better, worse):
    words = text.split()
    ids, english = np.array(pack.grammar.chinese.encode(words)), np.array(pack.grammar.english.encode([better, worse]))
    distances = pack.load(model.TopologyModel, model.PART).best_trees(ids[None]).distances()[0]
    scores = pack.load(choice.ChoiceModel, choice.PART).scores(ids, distances, english)[words.index(word)]
    assert scores[0] > scores[1]


@pytest.mark.parametrize("text", SENTENCES)
def test_constraints_mark_the_rules_that_match_or_cross_a_constituent(pack, text):
    forest = parse(pack, text, RuleSet())[1].forest
    constituents = pack.load(parser.Parser, parser.PART).of_forest(forest).labels
    fine, coarse = FineConstraints(pack).score_edges(forest), CoarseConstraints(pack).score_edges(forest)
    for edge in range(0, len(fine), 1 + len(fine) // 300):
        own, expected = set(range(*forest.edge_spans[edge])), set()
        for span, label in constituents.items():
            other = set(range(*span))
            if label in PHRASE_LABELS and forest.edge_kinds[edge] in (Kind.RULE, Kind.EXTRA):
                if own == other:
                    expected.add(f"matches_{label}")
                elif own & other and own - other and other - own:
                    expected.add(f"crosses_{label}")
        assert set(itertools.compress(FineConstraints.names, fine[edge])) == expected
        pooled = {name.split("_")[0] + "_phrase" for name in expected}
        assert set(itertools.compress(CoarseConstraints.names, coarse[edge])) == pooled

"""From a random aligned corpus to the scores that search sees, against slow and obvious versions."""

import itertools
import json
import math
import random
from collections import Counter

import numpy as np
import pytest

from smt.features.annotated_order import AnnotatedOrder
from smt.features.annotated_rules import STEP, AnnotatedRules
from smt.features.boundary_order import BoundaryOrder
from smt.features.inversions import Inversions
from smt.pack.folder import Pack
from smt.pack.vocabulary import FIRST_WORD, GAP, SECOND_GAP
from smt.search.forest import Forest, Kind, RuleSet
from smt.syntax.annotation import Annotated, Scheme, readable
from smt.syntax.junctions import Junctions, annotated_atoms
from smt.syntax.maxent import Maxent
from smt.syntax.parser import Parser
from smt.text.tokens import Sentence, Token
from smt.train.base_stages import Base
from smt.train.encoded import Corpus
from smt.train.labtg.blocks import Blocks, sample_pairs
from smt.train.labtg.stages import train_inversion_model, train_labtg, train_mebtg
from smt.train.pairs import DICTIONARY
from smt.train.pipeline import assemble
from smt.train.syntax.export import export_parser
from smt.train.workshop import Stage, Workshop
from tests.smt.generated import CHINESE, ENGLISH, grammar
from tests.smt.syntax.generated import random_parser_weights

FIRST, SECOND, THIRD = range(FIRST_WORD, FIRST_WORD + 3)
ARTICLE, MOVED = ENGLISH.encode("ef")


def random_pair(draw):
    """Word for word, with noise. 甲 乙 is always inverted, and so is a 丙 that becomes "f" with the word after it."""
    source = draw.choices([FIRST, SECOND, THIRD], k=draw.randint(1, 6))
    links = [(at, MOVED if word == THIRD and draw.random() < 0.3 else word) for at, word in enumerate(source)]
    for at in range(len(source) - 1):
        if links[at][0] == at and (source[at : at + 2] == [FIRST, SECOND] or links[at][1] == MOVED):
            links[at], links[at + 1] = links[at + 1], links[at]
    if draw.random() < 0.3:
        links.insert(draw.randrange(len(links)), (None, ARTICLE))
    masks = [sum(1 << place for place, (at, _) in enumerate(links) if at == word) for word in range(len(source))]
    if draw.random() < 0.2:
        masks[draw.randrange(len(masks))] = draw.randrange(1 << len(links))
    return source, [word for _, word in links], masks


PAIRS = [random_pair(random.Random(seed)) for seed in range(900)]


def write_corpus(folder, pairs, origins):
    sources, targets, masks = zip(*pairs, strict=True)
    for name, side in (("source", sources), ("target", targets)):
        np.concatenate(side).astype(np.uint32).tofile(folder / name)
        np.cumsum([len(words) for words in side], dtype=np.int64).tofile(folder / f"{name}_ends")
    for name in ("links", "known_links"):
        np.concatenate(masks).astype(np.uint64).tofile(folder / name)
    np.array(origins, np.int16).tofile(folder / "origins")
    (folder / "weights.json").write_text(json.dumps([1.0, 0.5]))
    CHINESE.write(folder / "chinese.txt")
    ENGLISH.write(folder / "english.txt")
    return Corpus(folder, folder)


def blocks_slowly(masks):
    """The English range of each Chinese span whose links no other word's fall among."""
    links = [(at, place) for at, mask in enumerate(masks) for place in range(64) if mask >> place & 1]
    blocks = {}
    for start, end in itertools.combinations(range(len(masks) + 1), 2):
        own = [place for at, place in links if start <= at < end]
        if own and all(start <= at < end for at, place in links if min(own) <= place <= max(own)):
            blocks[start, end] = min(own), max(own) + 1
    return blocks


def phrase_pairs_slowly(source, target, masks):
    for (start, end), (first, last) in blocks_slowly(masks).items():
        if masks[start] and masks[end - 1] and end - start <= 5:
            yield start, end, tuple(source[start:end]), tuple(target[first:last])
            if first and not any(mask >> first - 1 & 1 for mask in masks):
                yield start, end, tuple(source[start:end]), tuple(target[first - 1 : last])


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labtg")
    encoded, parser = (Stage(tmp_path_factory.mktemp(name), name) for name in ("encoded", "parser"))
    write_corpus(encoded.folder, PAIRS, [0] * len(PAIRS))
    CHINESE.write(parser.folder / "words.txt")
    export_parser(parser.folder / "parser.onnx", random_parser_weights(np.random.default_rng(1)))
    workshop = Workshop(folder / "work")
    base = Base(**dict.fromkeys(Base.__annotations__, encoded))
    parts = {"parser": parser} | train_mebtg(workshop, base) | train_labtg(workshop, base, parser)
    parts |= train_inversion_model(workshop, base, parser)
    sides = {(x, y) for pair in PAIRS for _, _, x, y in phrase_pairs_slowly(*pair) if len(x) <= 3}
    sides |= {((GAP, THIRD, GAP), gaps) for gaps in ((GAP, SECOND_GAP), (SECOND_GAP, GAP))}
    grammar(folder / "grammar", [(*rule, 0.0) for rule in sorted(sides)])
    assemble(folder / "pack", {name: part.folder for name, part in parts.items()} | {"grammar": folder / "grammar"})
    return Pack(folder / "pack")


def forest_of(pack, words):
    sentence = Sentence(tuple(Token(word, at, at + 1) for at, word in enumerate(words)))
    return Forest(pack.grammar, sentence, RuleSet(merge_span=15, limit=1000), spell=None)


def annotate(pack, source):
    return Annotated.of(
        [pack.load(Parser, "parser").parse([CHINESE.words[word] for word in source])], np.array([source])
    )


def annotation(annotated, start, end):
    """With the head's place for its word."""
    return readable(range(-start, end), annotated.spans(0, [start], [end]), np.array([start]), Scheme.BOUNDARIES)[0]


def test_the_sample_takes_the_heaviest_corpora_and_no_dictionary(tmp_path):
    corpus = write_corpus(tmp_path, PAIRS[:90], [1, DICTIONARY, 0] * 30)
    assert sorted(np.concatenate([*sample_pairs(corpus, 30)])) == list(range(2, 90, 3))
    assert len(np.concatenate([*sample_pairs(corpus, 1000)])) == 60


def test_blocks_and_one_reordering_for_each_place_where_blocks_meet(tmp_path):
    corpus = write_corpus(tmp_path, PAIRS, [0] * len(PAIRS))
    for batch in sample_pairs(corpus, len(PAIRS)):
        blocks = Blocks(corpus, batch)
        junctions, inverted = blocks.reorderings(1, np.random.default_rng(0))
        candidates, truly_inverted = blocks.candidates(6, 1, np.random.default_rng(0))
        for row, pair in enumerate(batch):
            expected = blocks_slowly(PAIRS[pair][2])
            assert expected == {
                span: (blocks.english_starts[row][span], blocks.english_ends[row][span])
                for span in map(tuple, np.argwhere(blocks.consistent[row]))
            }
            possible = {
                (start, middle, end, expected[middle, end] < expected[start, middle])
                for start, middle, end in itertools.combinations(range(7), 3)
                if {(start, middle), (middle, end), (start, end)} <= expected.keys()
            }
            drawn = np.array([*junctions[1:], inverted]).T[junctions.sentence == row].tolist()
            assert set(map(tuple, drawn)) <= possible
            assert sorted(each[1] for each in drawn) == sorted({each[1] for each in possible})
            tried = np.array([*candidates[1:], truly_inverted]).T[candidates.sentence == row].tolist()
            all_cuts = itertools.combinations(range(len(PAIRS[pair][0]) + 1), 3)
            assert tried == [[*cuts, (*cuts, True) in possible] for cuts in all_cuts]


def test_annotated_rules_are_relative_counts_and_back_off_to_the_plain_rule(pack):
    counts = Counter()
    for pair in PAIRS:
        annotated = annotate(pack, pair[0])
        for start, end, x, y in phrase_pairs_slowly(*pair):
            a = annotation(annotated, start, end)
            counts.update([("xay", x, a, y), ("xa", x, a), ("xy", x, y), ("x", x), ("y", y)])
    scorer, seen = AnnotatedRules(pack), Counter()
    for words in ("丙", "甲乙", "丙甲乙", "乙丙丙甲"):
        forest = forest_of(pack, words)
        annotated = annotate(pack, forest.symbols)
        for (start, end), rule, values in zip(
            forest.edge_spans.tolist(), forest.edge_rules, scorer.score_edges(forest), strict=True
        ):
            x, y, a = tuple(forest.symbols[start:end]), tuple(forest.target(rule)), annotation(annotated, start, end)
            count, expected = counts["xay", x, a, y], [0, 0, 0]
            if count > 1:
                forward = count / counts["xa", x, a] / (counts["xy", x, y] / counts["x", x])
                backward = count / counts["y", y] / (counts["xy", x, y] / counts["y", y])
                expected = [math.log10(forward), math.log10(backward), 1]
            seen[count > 1] += 1
            assert values == pytest.approx(expected, abs=STEP / 1.99)
    assert min(seen[True], seen[False]) > 20


def test_boundary_words_of_both_languages_tell_the_order(pack):
    def logit(words, english):
        forest = forest_of(pack, words)
        edges, table = BoundaryOrder(pack).merge_logits(forest)
        left, right = ENGLISH.encode(english)
        return edges[forest.edge_kinds == Kind.INVERTED].item() + table[left, :2].sum() + table[right, 2:].sum()

    assert logit("甲乙", "ab") > 0 > logit("乙甲", "ba")
    assert logit("丙甲", "fa") > 0 > logit("丙甲", "ca")


def test_every_merge_and_two_gap_rule_gets_its_own_orders_probability(pack):
    forest, model = forest_of(pack, "甲乙丙甲乙"), pack.load(Maxent, "annotated_order")
    annotated, values = annotate(pack, forest.symbols), AnnotatedOrder(pack).score_edges(forest)
    expected = np.zeros_like(values)
    for edge, (left, right) in enumerate(forest.edge_tails):
        if right >= 0 and forest.edge_kinds[edge] != Kind.GLUE:
            junction = Junctions(*np.array([[0, forest.node_spans[left, 0], *forest.node_spans[right]]]).T)
            odds = math.exp(model.logits(annotated_atoms(annotated, junction, Scheme.BOUNDARIES))[0])
            swapped = forest.target(forest.edge_rules[edge])[0] == SECOND_GAP
            expected[edge, int(forest.edge_kinds[edge] == Kind.RULE)] = math.log((odds if swapped else 1) / (1 + odds))
    assert expected.any(axis=0).all()
    np.testing.assert_allclose(values, expected, atol=1e-5)
    inverted = {tuple(span): value for span, value in zip(forest.edge_spans, values[:, 0], strict=True) if value}
    assert inverted[3, 5] > math.log(0.5) > inverted[1, 3]


def test_the_inversion_model_knows_how_far_a_word_moves(pack):
    forest = forest_of(pack, "甲乙乙")
    values = Inversions(pack).score_edges(forest)
    inverted = forest.edge_kinds == Kind.INVERTED
    best = np.flatnonzero(inverted)[values[inverted, 0].argmax()]
    assert forest.node_spans[forest.edge_tails[best]].tolist() == [[0, 1], [1, 2]]
    assert not values[~inverted].any()


def test_a_sentence_of_one_word_has_nothing_to_order(pack):
    forest = forest_of(pack, "甲")
    assert not AnnotatedOrder(pack).score_edges(forest).any()
    assert not Inversions(pack).score_edges(forest).any()
    assert not BoundaryOrder(pack).merge_logits(forest)[0].any()


def test_a_batch_is_parsed_as_its_sentences_are_alone(pack):
    parser = pack.load(Parser, "parser")
    sentences = [[CHINESE.words[word] for word in source] for source, _, _ in PAIRS[:60]]
    assert parser.parse_all(sentences) == [parser.parse(words) for words in sentences]

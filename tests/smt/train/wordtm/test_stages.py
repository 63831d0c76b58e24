"""All of WordTM's stages on a toy corpus, in which 的 swaps its two sides and 他 is "he" or "him" by its place."""

import itertools
import json
from array import array
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from kouyi.paths import SHIPPED_PACK
from smt.syntax.parser import PART as PARSER
from smt.topology.choice import ChoiceModel
from smt.topology.model import TopologyModel
from smt.topology.vectors import WordVectors
from smt.train.base_stages import Base
from smt.train.encoded import Corpus, encode_corpus
from smt.train.extract import extract_rules
from smt.train.lexicon import count_links
from smt.train.recipe import Source
from smt.train.rule_scores import score_rules
from smt.train.wordtm.fit import held_out_scores
from smt.train.wordtm.forcing import ForcedTrees, without_own_counts
from smt.train.wordtm.stages import find_trees, train_wordtm
from smt.train.workshop import Stage, Workshop

PEOPLE = {"他": "he", "老师": "teachers", "医生": "doctors", "学生": "students", "朋友": "friends", "司机": "drivers"}
VERBS = {"买": "buy", "看": "see", "要": "want", "找": "seek", "卖": "sell", "用": "use"}
THINGS = {"书": "books", "车": "cars", "茶": "tea", "票": "tickets", "包": "bags", "画": "paintings"}
ALONE = (["猫", "吃", "小", "鱼"], ["cats", "eat", "small", "fish"], [0, 1, 2, 3])


def toy_pairs():
    """Chinese, English, and the English word that each Chinese word is linked to."""
    for person, verb, owner, thing in itertools.product(PEOPLE, VERBS, PEOPLE, THINGS):
        english = [PEOPLE[person], VERBS[verb], THINGS[thing], "of", "him" if owner == "他" else PEOPLE[owner]]
        yield [person, verb, owner, "的", thing], english, [0, 1, 4, 3, 2]
    yield ALONE


def train(folder, pairs):
    def prepare(folder):
        lines = (json.dumps([0, chinese, english, []]) for chinese, english, _ in pairs)
        (folder / "pairs.jsonl").write_text("\n".join(lines))

    def align(folder):
        (folder / "links").write_bytes(array("Q", [1 << at for _, _, links in pairs for at in links]))

    workshop = Workshop(folder)
    stage, parser = workshop.stage, Stage(SHIPPED_PACK / PARSER, "shipped")
    prepared, alignment = stage("prepare", prepare), stage("align", align)
    encoded = stage("encode", encode_corpus, prepared, [Source(Path(__file__))])
    rules = stage("extract", extract_rules, encoded, alignment, 100_000)
    lexicon = stage("lexicon", count_links, encoded, alignment)
    grammar = stage("grammar", score_rules, encoded, rules, lexicon)
    base = Base(prepared, prepared, encoded, alignment, lexicon, {"grammar": grammar})
    parts = train_wordtm(workshop, base, parser)
    forced, labels = find_trees(workshop, base, parser)
    return {
        name: each.folder for name, each in (parts | {"encoded": encoded, "forced": forced, "labels": labels}).items()
    }


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return train(tmp_path_factory.mktemp("work"), list(toy_pairs()))


def test_every_pair_is_reached_but_the_one_whose_rules_are_all_its_own(folders):
    trees, last = ForcedTrees.read(folders["forced"]), len(Corpus(folders["encoded"])) - 1
    assert set(trees.tried) - set(trees.pairs) == {last}
    assert trees.counts.max() == 7
    assert trees.spans(np.arange(len(trees.pairs)), 0, 5)[:, 0, 5].all()


def test_leaving_a_pair_out_costs_a_rare_rule_most():
    sightings = np.array([1, 1, 2, 128])
    scores = {"sightings": np.log10(sightings), "seen_once": sightings == 1, "dictionary": np.array([0, 1, 0, 0])}
    own, from_dictionary, rare, common = without_own_counts(defaultdict(float, scores))
    assert own == -np.inf < rare < common < from_dictionary


def test_words_seen_twice_or_less_share_a_vector_and_like_words_lie_close(folders):
    ids, vectors = Corpus(folders["encoded"]).chinese.encode, WordVectors.read(folders["wordtm"])
    cat, fish, unknown, buy, sell, tea = vectors.of(ids(["猫", "鱼", "龘", "买", "卖", "茶"]))
    assert cat.tolist() == fish.tolist() == unknown.tolist()
    assert buy @ sell > buy @ tea + 0.5


def test_the_network_beats_both_branching_trees_on_held_out_pairs(folders):
    scores = held_out_scores(folders["wordtm"], folders["encoded"], folders["forced"], folders["labels"])
    assert scores["model F1"] > max(scores["left-branching F1"], scores["right-branching F1"])


def test_the_english_side_learns_a_words_translation_from_its_place(folders):
    corpus = Corpus(folders["encoded"])
    chinese, english = corpus.chinese.encode(["他", "买", "他", "的", "书"]), corpus.english.encode(["he", "him"])
    distances = TopologyModel(folders["wordtm"]).best_trees(np.array([chinese])).distances()[0]
    scores = ChoiceModel(folders["word_choice"]).scores(np.array(chinese), distances, np.array(english))
    assert scores[[0, 2]].argmax(axis=1).tolist() == [0, 1]


def test_a_corpus_with_no_pair_to_learn_from_still_gives_working_models(tmp_path):
    folders = train(tmp_path, [(["你好"], ["hello"], [0])])
    model = TopologyModel(folders["wordtm"])
    distances = model.best_trees(np.array([[0, 1, 2]])).distances()[0]
    assert not ChoiceModel(folders["word_choice"]).scores(np.arange(3), distances, np.arange(2)).any()

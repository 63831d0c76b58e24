"""Rule extraction in the kernel, against the definition tried on every span."""

import itertools
from random import Random

import numpy as np
import pytest

from smt.pack.vocabulary import FIRST_WORD, GAP, UNKNOWN
from smt.search import _kernel
from smt.train.align import symmetrise

MAX_SPAN = 7


def by_definition(source, target, links):
    def spans(words):
        return [range(*ends) for ends in itertools.combinations(range(len(words) + 1), 2)]

    linked_source, linked_target = ({link[side] for link in links} for side in (0, 1))
    phrases = [
        (chinese, english)
        for chinese, english in itertools.product(spans(source), spans(target))
        if len(chinese) <= MAX_SPAN
        and {chinese[0], chinese[-1]} <= linked_source
        and {english[0], english[-1]} <= linked_target
        and all((at in chinese) == (english_at in english) for at, english_at in links)
    ]

    def side(words, span, gaps, symbols):
        starts = {gap[0]: symbol for gap, symbol in zip(gaps, symbols, strict=False)}
        return tuple(starts.get(at, words[at]) for at in span if at in starts or not any(at in gap for gap in gaps))

    rules = set()
    for chinese, english in phrases:
        inner = [phrase for phrase in phrases if set(phrase[0]) < set(chinese)]
        pairs = [pair for pair in itertools.permutations(inner, 2) if pair[0][0].stop < pair[1][0].start]
        wider = [range(english.start - 1, english.stop)] * (
            english.start > 0 and english.start - 1 not in linked_target
        )
        for gaps, span in itertools.product([(), *zip(inner), *pairs], [english, *wider]):
            left = side(source, chinese, [gap[0] for gap in gaps], [GAP, GAP])
            right = side(target, span, [gap[1] for gap in gaps], [GAP, GAP + 1])
            has_link = any(at in linked_source for at in set(chinese).difference(*(gap[0] for gap in gaps)))
            if has_link and len(left) <= 5 and len(right) <= 10 and UNKNOWN not in left + right:
                rules.add((left, right))
    return rules


def extract(source, target, links):
    masks = np.array([sum(1 << e for c, e in links if c == at) for at in range(len(source))], np.uint64)
    sides = [np.array(words, np.uint32) for words in (source, target)]
    pairs = _kernel.AlignedPairs(*sides, masks, *(np.array([0, len(words)]) for words in sides))
    hashes = pairs.hash_rules(MAX_SPAN)
    collector = _kernel.RuleCollector(hashes["source"] ^ hashes["target"])
    collector.add(pairs, MAX_SPAN)
    return [[tuple(row[: len(np.trim_zeros(row, "b"))].tolist()) for row in part] for part in collector.rules()]


@pytest.mark.parametrize("seed", range(60))
def test_each_rule_of_the_definition_is_extracted_once(seed):
    random = Random(seed)
    words = [UNKNOWN, *list(range(FIRST_WORD, FIRST_WORD + 5)) * 4]
    source, target = (random.choices(words, k=random.randint(3, 10)) for _ in range(2))
    links = {
        (at, min(len(target) - 1, max(0, at * len(target) // len(source) + random.choice([-2, -1, 0, 0, 0, 1]))))
        for at in random.choices(range(len(source)), k=len(source) + 2)
    }
    chinese, english, _ = extract(source, target, links)
    assert sorted(zip(chinese, english, strict=True)) == sorted(by_definition(source, target, links))


def test_a_rule_keeps_its_links():
    # 中国 的 经济 -> economy of China
    rules = {
        (c, e): links
        for c, e, links in zip(*extract([20, 21, 22], [32, 31, 30], {(0, 2), (1, 1), (2, 0)}), strict=True)
    }
    assert rules[(20, 21, 22), (32, 31, 30)] == (0b100, 0b010, 0b001)
    assert rules[(GAP, 21, GAP), (GAP + 1, 31, GAP)] == (0, 0b010)


def test_symmetrising_grows_from_agreed_links_and_then_adds_lone_ones():
    agreed = {(0, 0), (2, 2)}
    neighbour, lone, stray = (0, 1), (5, 5), (2, 7)
    assert symmetrise(agreed | {neighbour, stray}, agreed | {lone}) == agreed | {neighbour, lone}

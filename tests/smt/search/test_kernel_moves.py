import itertools

import pytest

from kouyi.paths import SHIPPED_PACK
from smt.pack.folder import Pack
from smt.pack.vocabulary import GAP, SECOND_GAP
from smt.search import _kernel
from smt.search.forest import Forest, RuleSet
from smt.text.prepare import Preparer


def move_slowly(forest, edge):
    start, end = forest.edge_spans[edge]
    gaps = [tuple(forest.node_spans[tail]) for tail in forest.edge_tails[edge] if tail >= 0]
    cuts = [cut for cut in range(start, end + 1) if not any(first < cut < last for first, last in gaps)]
    gap_symbols = [cuts.index(first) for first, _ in gaps]
    rule, places = forest.edge_rules[edge], {}
    for at in range(*forest.rule_first_word[rule : rule + 2]):
        word, links = forest.rule_words[at], forest.rule_links[at]
        symbols = [gap_symbols[word - GAP]] if word in (GAP, SECOND_GAP) else [s for s in range(5) if links >> s & 1]
        places = dict.fromkeys(symbols, at) | places
    found = []
    for a, b, c in itertools.combinations(range(len(cuts)), 3):
        left, right = ([places[s] for s in run if s in places] for run in (range(a, b), range(b, c)))
        if left and right and min(left) > max(right) and any(a <= gap < c for gap in gap_symbols):
            found.append((c - a, b, (cuts[a], cuts[b], cuts[c])))
    return max(found, key=lambda each: each[:2])[2] if found else None


@pytest.mark.parametrize("text", ["我昨天在北京买的书很有意思。", "你想什么时候跟他一起去？", "好"])
def test_each_edges_widest_inversion_is_found(text):
    pack = Pack(SHIPPED_PACK)
    preparer = pack.load(Preparer, "text")
    forest = Forest(pack.grammar, preparer.sentences(text)[0], RuleSet(merge_span=6, limit=5), preparer.spell)
    moves = _kernel.find_moves(forest.kernel)
    expected = {edge: move for edge in range(len(forest.edge_rules)) if (move := move_slowly(forest, edge))}
    assert dict(zip(moves.edges.tolist(), map(tuple, moves.cuts.tolist()), strict=True)) == expected

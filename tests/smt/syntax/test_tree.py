import pytest

from smt.syntax.labels import LABELS
from smt.syntax.tree import Tree
from tests.smt.syntax.generated import random_trees


@pytest.mark.parametrize(
    ("words", "tags", "heads", "expected"),
    [
        ("好", "VA", [-1], "(VP 好)"),
        (
            "我 也 在 北京 学 中文 。",
            "PN AD P NR VV NN PU",
            [4, 4, 3, 4, -1, 4, 4],
            "(IP (IP (NP 我) (VP (ADVP 也) (PP (P 在) (NP 北京)) (VV 学) (NP 中文))) (PU 。))",
        ),
        (
            "他 昨天 买 的 书",
            "PN NT VV DEC NN",
            [2, 2, 4, 2, -1],
            "(NP (CP (IP (NP 他) (VP (NP 昨天) (VV 买))) (DEC 的)) (NN 书))",
        ),
        (
            "在 桌子 上 的 书",
            "P NN LC DEG NN",
            [1, 4, 1, 1, -1],
            "(NP (DNP (PP (P 在) (LCP (NP 桌子) (LC 上))) (DEG 的)) (NN 书))",
        ),
        ("你 去 吗", "PN VV SP", [1, -1, 1], "(CP (IP (NP 你) (VP 去)) (SP 吗))"),
    ],
)
def test_projects_phrases_from_heads(words, tags, heads, expected):
    assert str(Tree(words.split(), tags.split(), heads)) == expected


def test_a_function_word_heads_its_phrase():
    tree = Tree(["在", "北京", "住"], ["P", "NR", "VV"], [1, 2, -1])
    assert {phrase.label: tree.words[phrase.head] for phrase in tree.phrases if phrase.children} == {
        "VP": "住",
        "PP": "在",
    }


@pytest.mark.parametrize("length", [1, 2, 5, 12, 64])
def test_any_parse_gives_nested_phrases_with_distinct_spans(length):
    for tree in random_trees(length):
        assert (tree.phrases[0].start, tree.phrases[0].end) == (0, length)
        assert len(tree.labels) == len(tree.phrases)
        for phrase in tree.phrases:
            covered = [word for child in phrase.children for word in range(child.start, child.end)] or [phrase.head]
            assert covered == list(range(phrase.start, phrase.end))
            assert phrase.head in covered
            assert phrase.label in LABELS

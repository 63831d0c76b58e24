import numpy as np
import pytest

from smt.result import Annotation
from smt.syntax.annotation import Annotated, Scheme, readable
from smt.syntax.tree import Tree
from tests.smt.syntax.generated import random_trees

STUDY = Tree(["也", "在", "北京", "学", "中文"], ["AD", "P", "NR", "VV", "NN"], [3, 2, 3, -1, 3])


def annotate(trees, sentence, spans, scheme):
    starts, ends = np.array(spans).T
    annotated = Annotated.of(trees, np.zeros((len(trees), len(trees[0].words))))
    return readable(trees[sentence].words, annotated.spans(sentence, starts, ends), starts, scheme)


def annotate_slowly(tree, start, end, scheme):
    def size(node):
        return node.end - node.start

    cover, *above = sorted((node for node in tree.phrases if node.start <= start and end <= node.end), key=size)
    head = min(max(cover.head, start), end - 1)
    whole = size(cover) == end - start
    outer = above[0] if whole and above and scheme is Scheme.EVERYWHERE else cover
    before = [node for node in tree.phrases if outer.start <= node.start and node.end <= start]
    after = [node for node in tree.phrases if end <= node.start and node.end <= outer.end]
    if scheme is Scheme.NEIGHBOURS:
        sides = [node for node in before if node.end == start], [node for node in after if node.start == end]
    else:
        sides = (
            [node for node in before if node.start == outer.start],
            [node for node in after if node.end == outer.end],
        )
    left, right = (max(nodes, key=size).label if nodes else "NULL" for nodes in sides)
    label = cover.label if scheme is Scheme.COVER or not any(sides) else f"{left}-{cover.label}-{right}"
    return Annotation(label, tree.words[head], tree.tags[head])


@pytest.mark.parametrize(
    ("span", "scheme", "expected"),
    [
        ((3, 5), Scheme.BOUNDARIES, Annotation("ADVP-VP-NULL", "学", "VV")),
        ((3, 5), Scheme.NEIGHBOURS, Annotation("PP-VP-NULL", "学", "VV")),
        ((3, 5), Scheme.COVER, Annotation("VP", "学", "VV")),
        ((0, 2), Scheme.BOUNDARIES, Annotation("NULL-VP-NP", "在", "P")),
        ((1, 3), Scheme.BOUNDARIES, Annotation("PP", "在", "P")),
        ((1, 3), Scheme.EVERYWHERE, Annotation("ADVP-PP-NP", "在", "P")),
    ],
)
def test_worked_examples(span, scheme, expected):
    assert annotate([STUDY], 0, [span], scheme) == [expected]


@pytest.mark.parametrize("scheme", [Scheme.COVER, Scheme.NEIGHBOURS, Scheme.BOUNDARIES, Scheme.EVERYWHERE])
@pytest.mark.parametrize("length", [1, 2, 6, 11])
def test_every_span_agrees_with_the_definition(length, scheme):
    trees = random_trees(length, 8)
    spans = [(start, end) for end in range(length + 1) for start in range(end)]
    for at, tree in enumerate(trees):
        assert annotate(trees, at, spans, scheme) == [annotate_slowly(tree, *span, scheme) for span in spans]


def test_without_null_labels_are_equal_where_their_other_parts_are():
    trees = random_trees(8, 60)
    starts, ends = np.triu_indices(9, 1)
    annotated, pairs = Annotated.of(trees, np.zeros((60, 8))), set()
    for at, tree in enumerate(trees):
        spans = annotated.spans(at, starts, ends)
        full = readable(tree.words, spans, starts, Scheme.BOUNDARIES)
        names = [each.label.replace("NULL", "").strip("-") for each in full]
        pairs |= set(zip(names, spans.labels(Scheme.NO_NULL).tolist(), strict=True))
    assert len(pairs) == len({name for name, _ in pairs}) == len({number for _, number in pairs})

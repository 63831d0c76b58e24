"""Gives every span a label, a head word and a head tag, whether it is a constituent or not (Xiong et al. 2008)."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.result import Annotation
from smt.syntax.labels import LABEL_IDS, LABELS, TAG_IDS, TAGS
from smt.syntax.tree import Tree


class Scheme(StrEnum):
    """What stands beside the covering node's label C in the label of a span that is not a constituent."""

    COVER = "C"  # nothing
    NEIGHBOURS = "N-C-N"
    BOUNDARIES = "B-C-B"
    EVERYWHERE = "B-C-B everywhere"  # constituents have boundary nodes too, under their parent
    NO_NULL = "B-C-B without NULL"  # a missing node leaves no mark, so NP-VP-NULL and NULL-NP-VP are one label


class Spans(NamedTuple):
    """What the tree says of some spans. Labels and tags are ids, and 0 is NULL."""

    cover: NDArray  # the label of the smallest node that covers the span
    whole: NDArray  # the span is that node
    head: NDArray  # counted from the span's start
    tag: NDArray  # the head's
    left_boundary: NDArray
    right_boundary: NDArray
    left_neighbour: NDArray
    right_neighbour: NDArray

    def labels(self, scheme: Scheme) -> NDArray[np.int64]:
        """L-C-R as a number of three digits in base len(LABELS)."""
        left, cover, right = self.left_boundary, self.cover.astype(np.int64), self.right_boundary
        if scheme is Scheme.NEIGHBOURS:
            left, right = self.left_neighbour, self.right_neighbour
        if scheme is not Scheme.EVERYWHERE:
            shown = (self.whole == 0) & (scheme is not Scheme.COVER)
            left, right = left * shown, right * shown
        labels: NDArray[np.int64] = (left * np.int64(len(LABELS)) + cover) * len(LABELS) + right
        return np.where(right, labels, labels // len(LABELS)) if scheme is Scheme.NO_NULL else labels


class Annotated(NamedTuple):
    """Parsed sentences of one length, a row to each."""

    words: NDArray  # their ids in the grammar
    tags: NDArray  # with one more, for the places before and after the sentence
    asks: NDArray
    fields: NDArray  # those of `Spans`, by sentence, start and end

    @classmethod
    def of(cls, trees: Sequence[Tree], words: NDArray) -> "Annotated":
        tags = np.array([[*(TAG_IDS[tag] for tag in tree.tags), len(TAGS)] for tree in trees], np.int8)
        return cls(words, tags, np.array(["?" in tree.words[-2:] for tree in trees]), _describe_spans(trees, tags))

    def spans(self, sentence: NDArray | int, start: NDArray, end: NDArray) -> Spans:
        return Spans(*self.fields[:, sentence, start, end])


def _describe_spans(trees: Sequence[Tree], tags: NDArray) -> NDArray[np.int8]:
    """A tree's nodes are numbered parents first, so of nested nodes the highest has the least number."""
    size, none = len(trees[0].words) + 1, sum(len(tree.phrases) for tree in trees)
    rows = [(at, *node[1:4], LABEL_IDS[node.label]) for at, tree in enumerate(trees) for node in tree.phrases]
    owners, starts, ends, heads, labels = np.array([*rows, (0, 0, 0, 0, 0)]).T
    nodes = np.full((len(trees), size, size), none)
    nodes[owners[:-1], starts[:-1], ends[:-1]] = np.arange(none)
    tree, start, end = np.arange(len(trees))[:, None, None], np.arange(size)[:, None], np.arange(size)

    whole = nodes != none
    covers = np.maximum.accumulate(np.maximum.accumulate(nodes * whole, 1)[..., ::-1], 2)[..., ::-1]
    # A constituent's context lies under its parent: the lowest node that covers one more word on either side.
    parents = np.zeros_like(covers)
    parents[:, 1:] = covers[:, :-1]
    parents[..., :-1] = np.maximum(parents[..., :-1], covers[..., 1:])
    above = np.where(whole & (end - start < size - 1), parents, covers)
    first, last = starts[above], ends[above]
    highest_from = np.minimum.accumulate(nodes, 2)  # of those that start here and end by there
    highest_to = np.minimum.accumulate(nodes[:, ::-1], 1)[:, ::-1]  # of those that end there and start from here
    head = np.minimum(np.maximum(heads[covers], start), end - 1)
    fields = Spans(
        cover=labels[covers],
        whole=whole,
        head=head - start,
        tag=tags[tree, head],
        left_boundary=labels[highest_from[tree, first, start]],
        right_boundary=labels[highest_to[tree, end, last]],
        left_neighbour=labels[highest_to[tree, first, start]],
        right_neighbour=labels[highest_from[tree, end, last]],
    )
    return np.array(fields, np.int8)


def readable(words: Sequence[str], spans: Spans, starts: NDArray, scheme: Scheme) -> list[Annotation]:
    columns = spans.labels(scheme).tolist(), (starts + spans.head).tolist(), spans.tag.tolist()
    return [Annotation(_label_name(label), words[head], TAGS[tag]) for label, head, tag in zip(*columns, strict=True)]


def _label_name(label: int) -> str:
    rest, right = divmod(label, len(LABELS))
    left, cover = divmod(rest, len(LABELS))
    return f"{LABELS[left]}-{LABELS[cover]}-{LABELS[right]}" if left or right else LABELS[cover]

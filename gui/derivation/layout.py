"""Where the words and branches of a tree are drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations
from typing import TypeVar

from smt.result import Node, WordTree

Tree = TypeVar("Tree", Node, WordTree)
Range = tuple[int, int]
WORD_GAP = 8.0


@dataclass(frozen=True)
class Cell:
    left: float
    right: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


@dataclass(frozen=True)
class Fork:
    """A node, `level` steps away from the words. It stays within its own words' room, so no two can overlap."""

    node: Node | WordTree
    x: float
    level: int
    room: Cell
    feet: tuple[tuple[float, int], ...]  # the (x, level) of its children, and of its own words at level 0


def reorders(node: Node, links: Sequence[tuple[int, int]]) -> bool:
    """Whether links cross here, and not only further down: a rule may move its own words as well as its parts."""
    inside = [link for link in links if node.words[0] <= link[0] < node.words[1]]
    child_of = {word: number for number, child in enumerate(node.children) for word in range(*child.words)}
    return node.order == "inverted" or any(
        (first not in child_of or child_of[first] != child_of.get(second))
        and first < second
        and first_english > second_english
        and (first, second_english) not in inside  # words that are translated together have no order
        for (first, first_english), (second, second_english) in combinations(sorted(inside), 2)
    )


def place_words(widths: Sequence[float], total: float = 0) -> list[Cell]:
    """Lays words in a row, spread a little towards the width `total` and centred on it."""
    spare = max(0.0, total - sum(widths) - WORD_GAP * (len(widths) - 1))
    spread = min(spare / max(1, len(widths) - 1), 4 * WORD_GAP)
    start = (spare - spread * (len(widths) - 1)) / 2
    lefts = accumulate((width + WORD_GAP + spread for width in widths), initial=start)
    return [Cell(left, left + width) for left, width in zip(lefts, widths, strict=False)]


def place_tree(root: Tree, cells: Sequence[Cell], covers: Callable[[Tree], Range]) -> list[Fork]:
    """The forks above a row of words, children first. A node that covers none of the words has no fork."""
    forks: list[Fork] = []

    def place(node: Tree) -> Fork | None:
        first, last = covers(node)
        if first >= last:
            return None
        own_words: set[int] = set(range(first, last))
        feet: list[tuple[float, int]] = []
        for child in node.children:
            if fork := place(child):
                own_words -= set(range(*covers(child)))
                feet.append((fork.x, fork.level))
        feet = sorted([*feet, *((cells[word].middle, 0) for word in own_words)])
        room = Cell(cells[first].left, cells[last - 1].right)
        forks.append(Fork(node, (feet[0][0] + feet[-1][0]) / 2, 1 + max(level for _, level in feet), room, tuple(feet)))
        return forks[-1]

    place(root)
    return forks

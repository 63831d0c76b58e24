"""The two drawings of a derivation: its pair of rule trees, and WordTM's word tree."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QGraphicsScene

from gui.derivation.layout import WORD_GAP, Cell, Fork, Range, place_tree, place_words, reorders
from gui.derivation.shapes import Box, Stroke, bracket, curve, text_width
from gui.look.theme import colours, font
from smt.result import Derivation, Node, WordTree

CHINESE, ENGLISH = -1, 1  # the way in which each language's tree grows from the middle
WordId = tuple[int, int]  # (language, index)
WORD_HEIGHT, NODE_HEIGHT, LINK_HEIGHT, MARGIN = 34, 18, 72, 20
TREE_HEIGHT, SHORTEST_STEP, LONGEST_STEP = 170, 22, 38


class TreeScene(QGraphicsScene):
    """Both rows of words with their links. Subclasses put trees on them."""

    picked = Signal(object)  # a node, or None for the whole sentence

    def __init__(self, derivation: Derivation, parent: QObject) -> None:
        super().__init__(parent)
        self.derivation = derivation
        self.selected: Node | WordTree | None = None
        self.words: dict[WordId, Box] = {}
        self.forks: list[tuple[Fork, Box, Stroke]] = []
        self._pointed: WordId | None = None
        self._reordering = {id(node) for node in derivation.walk() if reorders(node, derivation.links)}
        self._node_font = font(11, QFont.Weight.DemiBold)
        self._cells = self._add_words()
        self._links = {link: self._add_link(*link) for link in derivation.links}
        self.nodes = self._add_trees()
        self.setSceneRect(self.itemsBoundingRect().adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN))
        self._tint()

    def select(self, node: Node | WordTree | None) -> None:
        self.selected = node
        self._tint()
        self.picked.emit(node)

    def _add_trees(self) -> Sequence[Node | WordTree]:
        """Draws the trees, and returns their nodes, parents first."""
        raise NotImplementedError

    def _add_words(self) -> dict[int, list[Cell]]:
        rows = {
            CHINESE: ([word.text for word in self.derivation.chinese_words], font(18)),
            ENGLISH: (list(self.derivation.english_words), font(16)),
        }
        widths = {
            side: [max(28, text_width(text, face) + 16) for text in texts] for side, (texts, face) in rows.items()
        }
        total = max(sum(row) + WORD_GAP * (len(row) - 1) for row in widths.values())
        cells = {side: place_words(row, total) for side, row in widths.items()}
        for side, (texts, face) in rows.items():
            top = side * (LINK_HEIGHT + WORD_HEIGHT) / 2 - WORD_HEIGHT / 2
            for index, (text, cell) in enumerate(zip(texts, cells[side], strict=True)):
                rect = QRectF(cell.left, top, cell.right - cell.left, WORD_HEIGHT)
                word = (side, index)
                self.words[word] = Box(text, face, rect, partial(self._point, word), partial(self._pick_word, word))
                self.addItem(self.words[word])
        return cells

    def _add_link(self, chinese: int, english: int) -> Stroke:
        top, bottom = self._cells[CHINESE][chinese].middle, self._cells[ENGLISH][english].middle
        link = curve(QPointF(top, -LINK_HEIGHT / 2), QPointF(bottom, LINK_HEIGHT / 2))
        self.addItem(link)
        return link

    def _add_forks(self, forks: list[Fork], side: int, captions: Callable[[Fork], Sequence[str]]) -> None:
        """Of a fork's captions, the first that fits its room is used, or else the last."""
        step = max(SHORTEST_STEP, min(LONGEST_STEP, TREE_HEIGHT / max((fork.level for fork in forks), default=1)))

        def at(x: float, level: int) -> QPointF:
            return QPointF(x, side * (LINK_HEIGHT / 2 + WORD_HEIGHT + level * step))

        for fork in forks:
            room = 2 * min(fork.x - fork.room.left, fork.room.right - fork.x)
            for caption in captions(fork):
                if (width := max(22, text_width(caption, self._node_font) + 12)) <= room:
                    break
            middle = at(fork.x, fork.level)
            rect = QRectF(middle.x() - width / 2, middle.y() - NODE_HEIGHT / 2, width, NODE_HEIGHT)
            box = Box(caption, self._node_font, rect, lambda _: None, partial(self.select, fork.node))
            branches = bracket(middle, [at(*foot) for foot in fork.feet])
            self.addItem(box)
            self.addItem(branches)
            self.forks.append((fork, box, branches))

    def _point(self, word: WordId, inside: bool) -> None:
        self._pointed = word if inside else None
        self._tint()

    def _pick_word(self, word: WordId) -> None:
        self.select(next((node for node in reversed(self.nodes) if word in self._words_of(node)), None))

    def _words_of(self, node: Node | WordTree | None) -> set[WordId]:
        if node is None:
            return set()
        chinese = range(*node.words)
        if isinstance(node, Node):
            english = list(range(*node.english_range))
        else:
            english = [target for source, target in self._links if source in chinese]
        return {(CHINESE, index) for index in chinese} | {(ENGLISH, index) for index in english}

    def _tint(self) -> None:
        c = colours()
        covered = self._words_of(self.selected)
        lit = {self._pointed}
        for (chinese, english), link in self._links.items():
            ends = {(CHINESE, chinese), (ENGLISH, english)}
            if self._pointed in ends:
                lit |= ends
            link.tint(c.accent if self._pointed in ends or ends <= covered else c.outline, lit=self._pointed in ends)
        for word, box in self.words.items():
            if word in lit:
                box.tint(c.on_accent, c.accent, c.accent)
            else:
                box.tint(c.text, *((c.accent_soft, c.accent) if word in covered else (c.page, c.border)))
        for fork, box, branches in self.forks:
            chosen = fork.node is self.selected
            swaps = id(fork.node) in self._reordering
            branches.tint(c.accent if chosen else c.caution if swaps else c.outline, lit=chosen)
            if chosen:
                box.tint(c.on_accent, c.accent, c.accent)
            else:
                box.tint(*((c.caution, c.caution_soft, c.caution) if swaps else (c.muted, c.surface, c.outline)))


class RuleScene(TreeScene):
    """The Chinese tree above and the English below. A step has the same number in both."""

    def _add_trees(self) -> Sequence[Node]:
        nodes = list(self.derivation.walk())
        numbers = {id(node): str(number) for number, node in enumerate(nodes, 1)}

        def captions(fork: Fork) -> list[str]:
            number = numbers[id(fork.node)]
            annotation = fork.node.annotation if isinstance(fork.node, Node) else None
            return [f"{number}  {annotation.label}", number] if annotation else [number]

        root: Node = self.derivation
        self._add_forks(place_tree(root, self._cells[CHINESE], lambda node: node.words), CHINESE, captions)
        english = place_tree(root, self._cells[ENGLISH], lambda node: node.english_range)
        self._add_forks(english, ENGLISH, lambda fork: [numbers[id(fork.node)]])
        return nodes


class WordScene(TreeScene):
    """WordTM's binary tree over the Chinese words."""

    def _add_trees(self) -> Sequence[WordTree]:
        def covers(tree: WordTree) -> Range:
            return tree.words if tree.children else (0, 0)  # a leaf is drawn as its word

        def captions(fork: Fork) -> list[str]:
            assert isinstance(fork.node, WordTree)
            score = "" if fork.node.score is None else f"{fork.node.score:.2f}"
            return [f"{fork.node.label or ''}  {score}".strip(), fork.node.label or score]

        assert self.derivation.word_tree
        self._add_forks(place_tree(self.derivation.word_tree, self._cells[CHINESE], covers), CHINESE, captions)
        return merges(self.derivation.word_tree)


def merges(tree: WordTree | None) -> list[WordTree]:
    """A word tree's inner nodes, parents first."""
    return [tree, *(merge for child in tree.children for merge in merges(child))] if tree and tree.children else []

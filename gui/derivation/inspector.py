"""The panel that explains the selected step."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.derivation.others import OtherTranslations
from gui.derivation.plain import phrase_name
from gui.derivation.scenes import merges
from gui.derivation.shares import ShareChart, shares
from gui.language import tr
from gui.widgets.basic import STRETCH, Choice, column, empty, label, row, scrolling, selectable
from kouyi.rephrasing import Rephrasing
from smt.result import Derivation, Node, WordTree

WIDTH = 364
Selection = Node | WordTree | None


def chinese_under(derivation: Derivation, node: Node | WordTree) -> str:
    return "".join(word.text for word in derivation.chinese_words[slice(*node.words)])


class Inspector(QWidget):
    def __init__(self, select: Callable[[Selection], object], use: Callable[[Rephrasing], object]) -> None:
        super().__init__()
        self.steps = Choice(tr("Step"), select)
        self._facts, self.others, self._score = column(gap=6), OtherTranslations(use), ShareChart()
        self._score.hide()
        sections = column(self._facts, self.others, self._score, STRETCH, gap=18)
        self.setLayout(column(self.steps, scrolling(sections, tr("About this step")), gap=14))
        self.setFixedWidth(WIDTH)

    def describe(self, derivation: Derivation, selected: Selection, weights: Mapping[str, float]) -> None:
        empty(self._facts)
        if not derivation.totals:
            self._score.hide()
            hint = tr("This English is your own correction. You can undo it under Glossary.")
            self._facts.addWidget(label(hint, "muted", wrap=True))
        elif selected is None:
            hint = tr("Point at a word to see its counterpart. Select a step of the tree to learn more about it.")
            self._facts.addWidget(label(hint, "muted", wrap=True))
            self._score.present(tr("Score of the sentence"), shares(derivation.totals, weights))
        elif isinstance(selected, Node):
            self._show_rule(selected)
            trees = merges(derivation.word_tree)
            self._show_word_tree(next((tree for tree in trees if tree.words == selected.words), None))
            self._score.present(tr("This step’s share of the score"), shares(selected.features, weights))
        else:
            self._score.hide()
            self._facts.addWidget(selectable(chinese_under(derivation, selected), "quote"))
            self._show_word_tree(selected)
            hint = tr("WordTM joins neighbouring words two at a time, and scores how well each pair belongs together.")
            self._facts.addWidget(label(hint, "small", wrap=True))

    def _show_rule(self, node: Node) -> None:
        self._facts.addWidget(label(tr("Rule"), "section"))
        self._facts.addWidget(selectable(node.rule, "quote"))
        self._fact(tr("Gives"), node.english or tr("No English words"))
        if node.touched_up:
            hint = tr("Kouyi then changed a small word or an ending here, to suit the whole sentence.")
            self._facts.addWidget(label(hint, "small", wrap=True))
        if node.order:
            self._fact(tr("Its two parts"), tr("Change places") if node.order == "inverted" else tr("Stay in order"))
        if node.order_probability is not None:
            self._fact(tr("Likelihood of that order"), f"{node.order_probability:.0%}")
        if node.annotation:
            self._fact(tr("Kind of phrase (LABTG)"), phrase_name(node.annotation.label))
            self._fact(tr("Main word"), f"{node.annotation.head} ({node.annotation.tag})")

    def _show_word_tree(self, tree: WordTree | None) -> None:
        if tree and tree.score is not None:
            self._fact(tr("Words’ fit (WordTM)"), f"{tree.score:.2f}")
        if tree and tree.label:
            self._fact(tr("Kind of phrase (WordTM)"), phrase_name(tree.label))

    def _fact(self, name: str, value: str) -> None:
        heading, text = label(name, "muted"), selectable(value)
        heading.setAlignment(Qt.AlignmentFlag.AlignTop)
        text.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self._facts.addLayout(row(heading, text, grow=text))

"""The window that shows how one line was translated."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QWidget

from gui.adapters.background import breather
from gui.adapters.services import Services
from gui.conversation.wording import remembered
from gui.derivation.canvas import ZOOM_STEP, Canvas, Snapshot
from gui.derivation.inspector import Inspector, Selection, chinese_under
from gui.derivation.plain import as_written
from gui.derivation.scenes import RuleScene, TreeScene, WordScene, merges
from gui.language import tr
from gui.widgets.banner import Banner, announce
from gui.widgets.basic import STRETCH, Choice, button, column, label, row, selectable, tabs
from gui.widgets.dialogs import Dialog, choose_target
from kouyi.live.events import Final
from kouyi.rephrasing import Rephrasing, rephrase_part, rephrase_text
from smt.result import Translation, WordTree

OFFERED = 4


class DerivationViewer(Dialog):
    def __init__(self, parent: QWidget, services: Services, line: Final) -> None:
        super().__init__(parent, tr("How it was translated"))
        assert line.utterance.translation
        self._services, self._line = services, line
        self._translation: Translation = line.utterance.translation
        self._weights = services.library.translator.weights  # loaded by now: it made this line
        self._sentence, self._derivation = 0, self._translation.derivations[0]
        self.scene: TreeScene | None = None
        self._explaining, self._searching = breather(self, self._explain), breather(self, self._find_others)
        self.banner, self.canvas = Banner(), Canvas()
        self.inspector = Inspector(lambda node: self.scene.select(node) if self.scene else None, self._use)
        self._chinese, self._english = selectable(kind="muted"), selectable(kind="heading")
        self._rules, self._words = tabs(self, (tr("Rule trees"), tr("Word tree")), lambda _: self._draw())
        sentences, count = Choice(tr("Sentence"), self._turn_to), len(self._translation.derivations)
        sentences.offer(((tr("Part {part} of {parts}", part=n + 1, parts=count), n) for n in range(count)), 0)
        self._legend = label(kind="small")
        tools = row(self._rules, self._words, 8, sentences, STRETCH, self._picture_tools(), gap=4)
        drawing = column(tools, self.canvas, self._legend, gap=10)
        body = row(drawing, self.inspector, gap=20, grow=drawing)
        heading = column(self._chinese, self._english, gap=2)
        self.setLayout(column(heading, self.banner, body, gap=14, margin=(24, 18), grow=body))
        sentences.setVisible(count > 1)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.resize(parent.window().size() * 0.96)
        self.canvas.setFocus()
        services.conversation.line_changed.connect(self._close_if_stale)
        services.notices.problem.connect(self.banner.problem)  # the page's own banner is behind this window
        breather(self, lambda: self._turn_to(0)).start()

    def export(self, path: Path) -> None:
        snapshot = Snapshot(self.canvas.scene())
        saved = tr("Saved as {path}", path=path)
        self._services.worker.run(lambda: snapshot.save(path), lambda _: self.banner.news(saved), view=self)

    def _close_if_stale(self, line_id: int) -> None:
        if line_id == self._line.id:
            self.close()

    def _picture_tools(self) -> QLayout:
        tools = row(gap=2)
        for name, symbol, key, action in (
            (tr("Zoom out"), "zoom-out", "Ctrl+-", lambda: self.canvas.zoom_by(1 / ZOOM_STEP)),
            (tr("Zoom in"), "zoom-in", "Ctrl+=", lambda: self.canvas.zoom_by(ZOOM_STEP)),
            (tr("Fit the window"), "fit", "Ctrl+0", self.canvas.fit),
        ):
            tools.addWidget(button(name, action, "icon", symbol))
            QShortcut(QKeySequence(key), self, action)
        export = button(
            tr("Export"), lambda: choose_target(self, "derivation", [".png", ".svg"], self.export), "quiet", "download"
        )
        return row(tools, export)

    def _turn_to(self, sentence: int) -> None:
        self._sentence = sentence
        self._derivation = as_written(self._translation.derivations[sentence], self._translation.chinese)
        self._chinese.setText(self._translation.chinese[slice(*self._derivation.span)])
        self._english.setText(self._derivation.english)
        has_word_tree = bool(merges(self._derivation.word_tree))
        self._words.setEnabled(has_word_tree)
        self._words.setToolTip("" if has_word_tree else tr("This translation has no word tree."))
        if not has_word_tree:
            self._rules.setChecked(True)
        self._draw()

    def _draw(self) -> None:
        if self.scene:
            self.scene.deleteLater()
        self.scene = (WordScene if self._words.isChecked() else RuleScene)(self._derivation, self)
        self._legend.setText(
            tr("How WordTM groups the Chinese words. A higher score means a better fit.")
            if self._words.isChecked()
            else tr("Chinese above, English below. Amber steps change the word order.")
        )
        self.scene.picked.connect(self._show_selection)
        self.canvas.present(self.scene)
        steps = [(f"{n}. {chinese_under(self._derivation, node)}", node) for n, node in enumerate(self.scene.nodes, 1)]
        self.inspector.steps.offer([(tr("The whole sentence"), None), *steps], None)
        self._show_selection(None)

    def _show_selection(self, selected: Selection) -> None:
        """The drawing, the explanation and the decoder each get a turn of their own."""
        self.inspector.steps.select(selected)
        self.inspector.others.withdraw()
        self.canvas.reveal_selection()
        announce(self, self.inspector.steps.currentText())
        self._searching.stop()
        self._explaining.start()

    def _explain(self) -> None:
        assert self.scene
        self.inspector.describe(self._derivation, self.scene.selected, self._weights)
        self._searching.start()

    def _find_others(self) -> None:
        assert self.scene
        scene, sentence, node = self.scene, self._sentence, self.scene.selected
        if isinstance(node, WordTree):
            return
        part = node or scene.derivation

        def wanted() -> bool:
            return scene is self.scene and scene.selected is node

        def find() -> list[Rephrasing]:
            translator = self._services.library.translator
            if not wanted():  # the arrow keys outrun the decoder
                return []
            if part is scene.derivation and len(self._translation.derivations) == 1:
                return rephrase_text(translator, self._translation, OFFERED)
            return rephrase_part(translator, self._translation, sentence, part, OFFERED)

        def offer(others: list[Rephrasing]) -> None:
            if wanted():
                self.inspector.others.offer(others, part.english, capital=node is None and part.english[:1].isupper())

        self._services.worker.run(find, offer, view=self)

    def _use(self, other: Rephrasing) -> None:
        news = self._services.notices.news
        self._services.conversation.correct(self._line, other.english, lambda made: news.emit(remembered(made)), None)
        self.accept()

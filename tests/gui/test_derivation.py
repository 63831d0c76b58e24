from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QPushButton

from benchmarks.window_driving import LONG
from gui.derivation.layout import reorders
from gui.derivation.others import with_changes_marked
from gui.derivation.scenes import CHINESE, ENGLISH
from gui.derivation.shares import shares
from gui.derivation.viewer import DerivationViewer
from gui.look.theme import colours
from kouyi import Translator
from kouyi.stores.glossary import Glossary
from smt.features.names import describe
from smt.result import Annotation, Node, WordTree

SENTENCE = "我想和我的朋友在北京学中文。"


def open_viewer(app, text=SENTENCE):
    app.press("How it was translated", app.translate(text))
    viewer = app.dialog(DerivationViewer)
    app.activate(viewer)
    app.wait(lambda: viewer.scene)
    return viewer


def place_of(viewer, box):
    viewer.canvas.ensureVisible(box)
    return viewer.canvas.mapFromScene(box.boundingRect().center())


def choices(app, viewer):
    app.wait_for_text("Other translations", viewer)
    return [each for each in viewer.findChildren(QPushButton) if each.property("kind") == "choice" and each.isVisible()]


def test_pointing_at_a_word_lights_its_counterparts_and_no_others(app):
    viewer = open_viewer(app)
    links = viewer.scene.derivation.links
    chinese = links[-1][0]
    place = place_of(viewer, viewer.scene.words[CHINESE, chinese])
    for step in (QPoint(2, 0), QPoint()):
        app.qtbot.mouseMove(viewer.canvas.viewport(), place + step)
    expected = {(CHINESE, chinese)} | {(ENGLISH, target) for source, target in links if source == chinese}
    app.wait(lambda: {word for word, box in viewer.scene.words.items() if box.fill == colours().accent} == expected)


def test_a_step_is_selected_by_mouse_or_keyboard_and_shows_its_rule(app):
    viewer = open_viewer(app)
    fork, box, _ = viewer.scene.forks[0]
    app.qtbot.mouseClick(viewer.canvas.viewport(), Qt.MouseButton.LeftButton, pos=place_of(viewer, box))
    app.wait_for_text(fork.node.rule, viewer)
    viewer.scene.select(None)
    for node in viewer.scene.nodes:
        app.qtbot.keyClick(viewer.canvas, Qt.Key.Key_Right)
        app.wait_for_text(node.rule, viewer)


def test_the_shares_of_the_steps_add_up_to_the_score(qapp):
    translator = Translator()
    (tree,) = translator.translate(SENTENCE).derivations
    of_steps = sum(sum(shares(node.features, translator.weights).values()) for node in tree.walk())
    assert of_steps == pytest.approx(tree.score, abs=0.01)


def test_every_share_has_a_plain_name():
    assert [name for name in Translator().weights if describe(name).english == name] == []


def test_the_users_own_words_are_shown_in_place_of_the_decoders(app):
    Glossary().add("布洛芬", "ibuprofen")
    viewer = open_viewer(app, "我買了48片布洛芬和36瓶水")
    drawn = "".join(box.text for (side, _), box in viewer.scene.words.items() if side == CHINESE)
    assert drawn.startswith("我買了48片布洛芬和36瓶水")
    assert all(node.annotation.head in drawn for node in viewer.scene.nodes if node.annotation)


def test_a_corrected_line_says_that_it_is_one(app):
    Translator().correct(SENTENCE, "My friend and I long for Peking.")
    app.wait_for_text("your own correction", open_viewer(app))


def test_a_step_is_marked_as_reordering_only_where_its_own_links_cross():
    def node(words, *children):
        return Node(span=words, rule="", english="", features={}, children=children, words=words, english_range=words)

    swapped, together = [(0, 0), (1, 2), (2, 1)], [(0, 0), (1, 1), (1, 2), (2, 1), (2, 2)]
    assert reorders(node((0, 3), node((2, 3))), swapped)
    assert not reorders(node((0, 3), node((1, 3))), swapped)
    assert not reorders(node((0, 3)), together)


def test_annotations_and_the_word_tree_are_shown(app):
    app.translate("我喝水。")
    (line,) = app.finals()
    (tree,) = line.utterance.translation.derivations
    word_tree = WordTree((0, 1))
    for last in range(2, len(tree.chinese_words) + 1):
        word_tree = WordTree((0, last), 0.25, "IP", (word_tree, WordTree((last - 1, last))))
    tree = replace(tree, annotation=Annotation("NULL-VP-NULL", "喝", "VV"), order_probability=0.87, word_tree=word_tree)
    said = replace(line.utterance, translation=replace(line.utterance.translation, derivations=(tree,)))
    viewer = DerivationViewer(app.window, app.services, replace(line, utterance=said))
    viewer.show()
    app.wait(lambda: viewer.scene)
    viewer.scene.select(viewer.scene.derivation)
    for fact in ("Verb phrase, in part\n(NULL-VP-NULL)", "喝 (VV)", "87%", "0.25", "Clause (IP)"):
        app.wait_for_text(fact, viewer)
    app.press("Word tree", viewer)
    assert len(viewer.scene.forks) == len(tree.chinese_words) - 1


@pytest.mark.parametrize("of_a_phrase", [False, True])
def test_one_click_uses_and_remembers_another_translation(app, of_a_phrase):
    viewer = open_viewer(app)
    before = app.finals()[0].utterance.english
    if of_a_phrase:
        viewer.scene.select(next(node for node in reversed(viewer.scene.nodes) if "朋友" in node.rule))
    choice = choices(app, viewer)[0]
    wording = choice.accessibleName()
    app.qtbot.mouseClick(choice, Qt.MouseButton.LeftButton)
    app.wait_for_text("Remembered")
    after = app.finals()[0].utterance.english
    assert after != before and wording.lower() in after.lower()
    assert Translator().translate(SENTENCE).english == after


def test_other_translations_are_those_of_the_part_on_show(app):
    viewer = open_viewer(app, "我想喝水。他明天去北京。")
    first = viewer.scene.derivation.english
    app.choose("Sentence", "Part 2 of 2")
    choice = choices(app, viewer)[0]
    wording = choice.accessibleName()
    app.qtbot.mouseClick(choice, Qt.MouseButton.LeftButton)
    app.wait_for_text("Remembered")
    assert app.finals()[0].utterance.english == f"{first} {wording}"


def test_only_the_changed_words_of_another_translation_are_marked(qapp):
    wording = "He will <i>learn</i> R&D here."
    document = QTextDocument()
    document.setHtml(with_changes_marked(wording, "he will study R&D here."))
    assert document.toPlainText() == wording
    runs = document.firstBlock().textFormats()
    assert [wording[run.start :][: run.length] for run in runs if run.format.font().bold()] == ["<i>learn</i> "]


def test_forty_words_open_at_a_readable_size_and_nothing_overlaps(app):
    viewer = open_viewer(app, LONG)
    assert sum(len(tree.chinese_words) for tree in app.finals()[0].utterance.translation.derivations) >= 40
    assert viewer.canvas.zoom >= 0.79
    boxes = [*viewer.scene.words.values(), *(box for _, box, _ in viewer.scene.forks)]
    for one, other in combinations(boxes, 2):
        assert not one.boundingRect().intersects(other.boundingRect()), (one.text, other.text)
    app.press("Fit the window", viewer)
    app.wait(lambda: viewer.canvas.horizontalScrollBar().maximum() == 0)
    fitted = viewer.canvas.zoom
    app.press("Zoom in", viewer)
    assert viewer.canvas.zoom > fitted


def test_the_drawing_is_exported_as_svg_and_png(app, tmp_path):
    viewer = open_viewer(app)
    for name in ("tree.svg", "tree.png"):
        app.press("Export", viewer)
        app.pick_path(tmp_path / name)
        app.wait_for_text(name, viewer)
    assert QSvgRenderer(str(tmp_path / "tree.svg")).isValid()
    assert "北京" in (tmp_path / "tree.svg").read_text(encoding="utf-8")
    image, scene = QImage(tmp_path / "tree.png"), viewer.scene
    for word in scene.words.values():
        inside = (word.boundingRect().topLeft() - scene.sceneRect().topLeft()).toPoint() + QPoint(4, 18)
        assert image.pixelColor(inside * 2).name() == word.fill


def test_a_failed_export_is_reported_in_the_viewer(app, tmp_path):
    viewer = open_viewer(app)
    viewer.export(tmp_path / "gone" / "tree.png")
    app.wait_for_text("tree.png", viewer)
    assert "Saved" not in viewer.banner.text

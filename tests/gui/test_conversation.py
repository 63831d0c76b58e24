import subprocess
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QPlainTextEdit

from asr.recogniser import UNCLEAR
from gui.conversation.page import EXAMPLES
from gui.conversation.transcript import PAGE_OF_LINES
from kouyi import Translator
from kouyi.live.events import Final, Partial, Problem, Trouble, Utterance, Withdrawn
from kouyi.stores.history import History

MARKUP = '<b>bold</b> &amp; <img src="missing.png">'


def said(number, chinese="你好", english="Hello.", doubts=()):
    return Final(number, Utterance(0, 1, chinese, english, doubts))


def edit(app, text, verb):
    dialog = app.dialog()
    dialog.findChild(QPlainTextEdit).setPlainText(text)
    app.press(verb, dialog)
    return dialog


def test_a_typed_line_is_translated_saved_and_can_be_copied(app):
    card = app.translate("我想喝水。")
    assert "water" in app.texts(card)
    app.press("Copy the English", card)
    assert [(entry.chinese, entry.english) for entry in History().entries()] == [("我想喝水。", app.clipboard())]


def test_an_example_gives_a_first_translation(app):
    app.press(EXAMPLES[0])
    app.wait_for_text(Translator().translate(EXAMPLES[0]).english)


def test_an_overlong_paste_is_refused_and_kept(app):
    app.enter("Chinese to translate", "好" * 1001)
    app.wait_for_text("Translate it as a file")
    assert len(app.open("conversation").box.text()) == 1001


def test_a_correction_changes_the_line_the_history_and_later_translations(app):
    card = app.translate("我明天要去看老舅")
    app.press("Correct the English", card)
    edit(app, "I'm going to see Uncle Bo tomorrow.", "Remember")
    app.wait_for_text("Remembered")
    assert "Uncle Bo" in app.texts(card)
    assert History().entries()[0].english == "I'm going to see Uncle Bo tomorrow."
    assert "Uncle Bo" in app.texts(app.translate("我明天要去看老舅。"))


def test_a_refused_correction_stays_open_with_its_text(app):
    app.press("Correct the English", app.translate("你好"))
    dialog = edit(app, "word " * 2000, "Remember")
    app.wait_for_text("limit", dialog)
    assert dialog.findChild(QPlainTextEdit).toPlainText() == "word " * 2000


def test_fixed_chinese_is_translated_anew(app):
    card = app.translate("我想喝水。")
    app.press("Fix the Chinese", card)
    edit(app, "我想喝咖啡。", "Translate again")
    app.wait_for_text("coffee", card)
    app.settle()
    assert [entry.chinese for entry in History().entries()] == ["我想喝咖啡。"]


def test_a_doubt_of_the_recogniser_stands_until_the_chinese_is_fixed(app):
    card = app.translate("我在等布拉金斯卡娅。")
    (line,) = app.finals()
    app.conversation.receive(replace(line, utterance=replace(line.utterance, doubts=(UNCLEAR, *line.utterance.doubts))))
    app.press("Correct the English", card)
    edit(app, "I am waiting for Braginskaya.", "Remember")
    app.wait_for_text("Remembered")
    assert app.finals()[0].utterance.doubts == tuple(History().entries()[0].doubts) == (UNCLEAR,)
    app.press("Fix the Chinese", card)
    edit(app, "我在等朋友。", "Translate again")
    app.wait(lambda: UNCLEAR not in app.texts(card))


def test_tentative_words_look_different_and_settled_ones_do_not_move(app):
    cards = app.open("conversation").transcript.cards

    def settled_part(line):
        app.conversation.receive(line)
        app.settle()
        english = cards[1].english
        width = english.fontMetrics().horizontalAdvance("I am cold")
        return english.mapTo(app.window, QPoint()), english.grab().copy(0, 0, width, 24).toImage()

    settled = settled_part(Partial(1, "我很冷。", "请", "I am cold.", " Please"))
    assert settled_part(Partial(1, "我很冷。", "请关窗", "I am cold.", " Close the window")) == settled
    assert settled_part(Partial(1, "", "我很冷。", "", "I am cold.")) != settled
    assert settled_part(said(1, "我很冷。请关窗。", "I am cold. Close the window.")) == settled


def test_a_withdrawn_line_goes(app):
    app.conversation.receive(Partial(1, "", "嗯", "", "Um"))
    app.wait_for_text("Um")
    app.conversation.receive(Withdrawn(1))
    assert "Um" not in app.texts()


def test_a_reply_in_english_is_shown_as_heard_and_cannot_be_spoken(app):
    card = app.translate("Where does it hurt?")
    assert app.texts(card).splitlines() == ["In English, not translated", "Where does it hurt?"]
    assert [tool.accessibleName() for tool in card.findChildren(QAbstractButton)] == ["Copy the English"]


def test_every_view_shows_the_newest_line_as_text_with_its_doubts(app):
    app.press("Captions")
    app.press("Large type")
    app.conversation.receive(said(1, MARKUP, MARKUP, (MARKUP,)))
    displays = app.window.displays
    for view in (app.open("conversation").transcript.cards[1], displays.captions, displays.large_type):
        for label in (view.chinese, view.english):
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            label.setSelection(0, len(MARKUP))
            assert label.selectedText() == MARKUP
        assert (view.doubts.text(), view.doubts.textFormat()) == (MARKUP, Qt.TextFormat.PlainText)


def test_captions_stay_on_top_and_grow_to_hold_a_long_line(app):
    app.press("Captions")
    bar = app.window.displays.captions
    assert bar.windowFlags() & Qt.WindowType.WindowStaysOnTopHint
    app.conversation.receive(said(1, english="Take one tablet after breakfast. " * 7))
    app.wait(lambda: bar.english.height() >= bar.english.heightForWidth(bar.english.width()) > 60)
    assert bar.screen().geometry().contains(bar.geometry())
    app.press("Close", bar)
    assert not app.find(QAbstractButton, "Captions").isChecked()


def test_captions_tell_of_trouble_until_listening_is_tried_again(app):
    app.press("Captions")
    bar = app.window.displays.captions
    app.conversation.receive(Problem(Trouble.UNPLUGGED, ""))
    assert "unplugged" in app.texts(bar)
    app.press("Start listening", bar)
    assert "unplugged" not in app.texts(bar)
    app.wait_for_text("needs a speech model", bar)


def test_many_doubts_do_not_crowd_out_the_english(app):
    app.press("Captions")
    app.press("Large type")
    app.conversation.receive(said(1, doubts=tuple(f"Doubt {number}." for number in range(60))))
    app.settle()
    for view in (app.window.displays.captions, app.window.displays.large_type):
        assert view.doubts.text().endswith("More doubts: 57")
        assert view.english.visibleRegion().boundingRect() == view.english.rect()


def test_large_type_shrinks_until_the_line_fits(app):
    app.press("Large type")
    view = app.window.displays.large_type
    app.conversation.receive(said(1, english="Yes."))
    app.settle()
    largest = view.english.font().pixelSize()
    app.conversation.receive(said(2, english="Take one tablet after breakfast. " * 6))
    app.settle()
    assert 30 < view.english.font().pixelSize() < largest
    assert view.english.visibleRegion().boundingRect() == view.english.rect()


def test_a_long_conversation_keeps_a_bounded_number_of_lines_and_follows_the_newest(app, monkeypatch):
    kept = 2 * PAGE_OF_LINES
    monkeypatch.setattr("gui.adapters.conversation.KEPT_LINES", kept)
    transcript = app.open("conversation").transcript
    last = kept + 5
    for number in range(last + 1):
        app.conversation.receive(said(number))
    app.wait(lambda: transcript.cards[last].visibleRegion().boundingRect() == transcript.cards[last].rect())
    assert (len(app.conversation.lines), len(transcript.cards)) == (kept, PAGE_OF_LINES)
    app.press("Show earlier lines")
    app.wait(lambda: len(transcript.cards) == 2 * PAGE_OF_LINES)


@pytest.mark.parametrize("keep_history", [True, False])
def test_a_new_conversation_asks_first_only_if_lines_would_be_lost(launch, keep_history):
    app = launch(keep_history=keep_history)
    app.translate("你好")
    app.press("New conversation")
    if not keep_history:
        assert app.finals()
        app.press("Clear", app.dialog())
    assert not app.finals()
    app.translate("谢谢")
    assert len(History().sessions()) == (2 if keep_history else 0)


def test_listening_without_a_model_says_where_to_get_one(app):
    app.press("Start listening")
    app.wait_for_text("needs a speech model")
    app.press("Open Models")
    assert app.window.view.current == "models"


def test_the_space_bar_types_a_space_inside_a_sentence(app):
    box = app.open("conversation").box
    box.setFocus()
    subprocess.run(["xdotool", "key", "a", "space", "b"], check=True)
    app.wait(lambda: box.text() == "a b")
    assert "speech model" not in app.texts()

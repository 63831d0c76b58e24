"""The History and Glossary pages."""

from PySide6.QtCore import Qt

from kouyi import Translator
from kouyi.stores.glossary import Glossary, Term
from kouyi.stores.history import History, Session


def fill_history():
    for lines in ([("苹果", "An apple."), ("香蕉", "A banana.")], [("苹果汁", "Apple juice.")]):
        session = Session()
        for line in lines:
            History().add(session, *line)


def test_history_is_searched_and_what_is_found_is_exported(app, tmp_path):
    fill_history()
    table = app.open("history").table
    assert [entry.chinese for entry in table.rows] == ["苹果汁", "香蕉", "苹果"]
    app.enter("Search in Chinese or English", "apple")
    app.wait(lambda: len(table.rows) == 2)
    app.press("Export")
    app.pick_path(tmp_path / "visit")
    app.wait_for_text("Saved as")
    exported = (tmp_path / "visit.txt").read_text(encoding="utf-8")
    assert "Apple juice." in exported and "banana" not in exported


def test_one_conversation_is_deleted_after_asking(app):
    fill_history()
    table = app.open("history").table
    app.choose("Conversation", "2 lines")
    app.wait(lambda: len(table.rows) == 2)
    app.press("Delete")
    app.wait_for_text("Delete 2 lines?", app.dialog())
    assert len(History().entries()) == 3
    app.press("Delete", app.dialog())
    app.settle()
    assert [entry.chinese for entry in History().entries()] == ["苹果汁"]


def test_a_deleted_line_leaves_the_conversation_too(app):
    app.translate("你好")
    app.translate("谢谢")
    app.open("history").table.view.selectRow(0)
    app.press("Delete")
    app.press("Delete", app.dialog())
    app.settle()
    assert [line.utterance.chinese for line in app.finals()] == ["你好"]


def test_a_damaged_store_is_reported(app, kouyi_home):
    (kouyi_home / "history.sqlite").write_bytes(b"not a database" * 100)
    app.open("history")
    app.wait_for_text("was damaged")


def test_a_term_holds_at_once_until_it_is_removed(app):
    app.open("glossary")
    app.enter("Chinese term", "咖啡")
    app.enter("Its English", "Morning Fuel")
    app.settle()
    assert "Morning Fuel" in app.texts(app.translate("我想喝咖啡。"))
    app.open("glossary").terms.view.selectRow(0)
    app.press("Remove")
    app.press("Remove", app.dialog())
    app.settle()
    assert "coffee" in app.texts(app.translate("我想喝咖啡。"))


def test_a_term_is_changed_by_keyboard(app):
    Glossary().add("咖啡", "Morning Fuel")
    view = app.open("glossary").terms.view
    view.setFocus()
    view.selectRow(0)
    app.qtbot.keyClick(view, Qt.Key.Key_Return)
    app.enter("Its English", "Evening Fuel")
    app.settle()
    assert Glossary().terms() == [Term("咖啡", "Evening Fuel")]


def test_a_bad_term_is_explained_and_left_to_be_mended(app):
    page = app.open("glossary")
    app.enter("Chinese term", "coffee")
    app.enter("Its English", "咖啡")
    app.wait_for_text("has no Chinese in it")
    assert not page.terms.rows


def test_terms_are_imported_and_exported(app, tmp_path):
    (tmp_path / "in.csv").write_text("布洛芬,ibuprofen\n协和,\n", encoding="gb18030")
    app.open("glossary")
    app.press("Import")
    app.pick_path(tmp_path / "in.csv")
    app.wait_for_text("Terms imported: 1. Rows left out: 1.")
    assert Glossary().terms() == [Term("布洛芬", "ibuprofen")]
    app.press("Export")
    app.pick_path(tmp_path / "out.tsv")
    app.wait_for_text("Saved as")
    assert "布洛芬\tibuprofen" in (tmp_path / "out.tsv").read_text(encoding="utf-8-sig")


def test_what_was_learned_is_listed_and_undone(app):
    translator = Translator()
    translator.correct("我想喝水。", "Kindly fetch some water.")
    page = app.open("glossary")
    app.press("Learned from you")
    assert page.lessons.rows[0].english == "Kindly fetch some water."
    page.lessons.view.selectRow(0)
    app.press("Undo")
    app.press("Undo", app.dialog())
    app.wait(lambda: not page.lessons.rows)
    assert "Kindly" not in translator.translate("我想喝水。").english

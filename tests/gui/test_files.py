import numpy as np
import soundfile
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from gui.adapters.file_queue import Stage


def drop(app, *paths):
    page = app.open("files")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(50, 50), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
        QApplication.sendEvent(page, event)
    app.settle()
    return page


def finish(app):
    app.wait(lambda: app.services.files.jobs and not app.services.files.busy)
    return {job.source.name: job.stage for job in app.services.files.jobs}


def write(path, text="我想喝水。\n"):
    path.write_text(text, encoding="utf-8")
    return path


def test_a_dropped_folder_is_translated_and_a_bad_file_does_not_stop_the_rest(app, tmp_path):
    for name in ("a.docx", "照片.jpg", "病 历.txt"):
        write(tmp_path / name)
    drop(app, tmp_path)
    assert finish(app) == {"a.docx": Stage.FAILED, "照片.jpg": Stage.SKIPPED, "病 历.txt": Stage.DONE}
    assert "water" in (tmp_path / "病 历.en.txt").read_text(encoding="utf-8")


def test_an_empty_folder_is_not_passed_over_in_silence(app, tmp_path):
    drop(app, tmp_path)
    assert finish(app) == {tmp_path.name: Stage.SKIPPED}


def test_a_recording_without_a_model_points_to_the_models_page(app, tmp_path):
    soundfile.write(tmp_path / "talk.wav", np.zeros(16000), 16000)
    page = drop(app, tmp_path / "talk.wav")
    assert finish(app) == {"talk.wav": Stage.FAILED}
    assert "Download one under Models" in page.table.view.model().index(0, 2).data()


def test_an_existing_result_is_replaced_only_on_request(app, tmp_path):
    result = write(tmp_path / "note.en.txt", "mine")
    drop(app, write(tmp_path / "note.txt"))
    assert finish(app) == {"note.txt": Stage.EXISTS}
    assert result.read_text() == "mine"
    app.press("Replace all")
    assert finish(app) == {"note.txt": Stage.DONE}
    assert "water" in result.read_text()


def test_results_can_be_bilingual_and_go_to_another_folder(app, tmp_path):
    (tmp_path / "out").mkdir()
    app.open("files")
    app.press("Keep the Chinese too")
    app.choose("Save", "In another folder")
    app.pick_path(tmp_path / "out")
    app.press("Choose files")
    app.pick_path(write(tmp_path / "note.txt"))
    finish(app)
    result = (tmp_path / "out" / "note.txt").read_text(encoding="utf-8")
    assert "我想喝水" in result and "water" in result


def long_file(folder):
    return write(folder / "long.txt", "".join(f"我想在{n}号房间喝水。\n" for n in range(20_000)))


def test_cancelling_one_file_leaves_nothing_of_it_and_the_next_goes_on(app, tmp_path):
    page = drop(app, long_file(tmp_path), write(tmp_path / "short.txt"))
    page.table.view.selectRow(0)
    app.press("Cancel")
    assert finish(app) == {"long.txt": Stage.CANCELLED, "short.txt": Stage.DONE}
    assert {path.name for path in tmp_path.iterdir()} == {"long.txt", "short.txt", "short.en.txt"}


def test_quitting_during_a_file_asks_first(app, tmp_path):
    drop(app, long_file(tmp_path))
    app.window.close()
    assert app.window.isVisible()
    app.press("Quit", app.dialog())
    assert not app.window.isVisible()

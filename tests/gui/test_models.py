import hashlib
import http.server
import threading
import zipfile
from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtWidgets import QFrame, QPushButton

from kouyi.downloads.catalogue import CATALOGUE, File
from kouyi.downloads.store import ModelStore
from kouyi.settings import load_settings

NAME = "vosk-small-cn"


class Host(http.server.SimpleHTTPRequestHandler):
    def copyfile(self, source, target):
        target.write(source.read(200_000))
        self.server.gate.wait()
        super().copyfile(source, target)

    def log_message(self, *_):
        pass


@pytest.fixture
def host(tmp_path_factory, monkeypatch):
    """Serves an archive laid out as Vosk's, on loopback. It stops part-way until its gate is opened."""
    folder = tmp_path_factory.mktemp("host")
    archive = folder / "model.zip"
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("model/am/final.mdl", bytes(range(256)) * 20_000)
    file = File(archive.name, archive.stat().st_size, hashlib.sha256(archive.read_bytes()).hexdigest())
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder)) as server:
        server.gate, server.archive = threading.Event(), archive
        server.handle_error = lambda *_: None  # a paused download hangs up
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setitem(CATALOGUE, NAME, replace(CATALOGUE[NAME], address=address, files=(file,)))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()


def card_of(app, name=NAME):
    app.open("models")
    return app.find(QFrame, name)


def test_a_download_is_paused_resumed_used_and_removed(app, host, kouyi_home):
    card = card_of(app)
    app.press("Download", card)
    app.wait_for_text("of 5 MB", card)
    app.wait_for_text("Downloading a model")
    app.press("Pause", card)
    host.gate.set()
    app.press("Resume", card)
    app.wait_for_text("In use", card)
    assert load_settings().model == NAME
    app.press("Remove", card)
    app.press("Remove", app.dialog())
    app.wait_for_text("to download", card)
    assert not (kouyi_home / "models" / NAME).exists()


def test_a_spoilt_download_says_why(app, host):
    host.archive.write_bytes(host.archive.read_bytes()[::-1])
    host.gate.set()
    card = card_of(app)
    app.press("Download", card)
    app.wait_for_text("wrong checksum", card)


def test_a_model_is_added_from_a_folder_a_broken_one_is_reported_and_the_folder_is_changed(app, tmp_path):
    model = tmp_path / "mine"
    model.mkdir()
    (model / "final.mdl").write_bytes(b"not really a model")
    app.open("models")
    app.press("Add from a folder")
    app.pick_path(model)
    app.wait_for_text("In use", card_of(app, "mine"))
    app.wait_for_text("cannot be loaded")
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    app.press("Change folder")
    app.pick_path(elsewhere)
    app.wait_for_text(f"Models are kept in {elsewhere}")
    assert "In use" not in app.texts()


def test_a_model_that_came_with_the_app_cannot_be_removed(launch, tmp_path, monkeypatch):
    (tmp_path / NAME).mkdir()
    (tmp_path / NAME / "final.mdl").touch()
    monkeypatch.setattr(ModelStore, "chosen", lambda _: ModelStore(tmp_path / "own", bundled=tmp_path))
    app = launch()
    card = card_of(app)
    app.wait_for_text("Built in", card)
    assert not [each for each in card.findChildren(QPushButton) if each.isVisible()]

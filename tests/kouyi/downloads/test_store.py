import hashlib
import http.server
import io
import random
import shutil
import threading
import zipfile
from dataclasses import replace

import pytest

from asr.errors import ModelError
from kouyi import paths
from kouyi.downloads.catalogue import File, Kind, Model
from kouyi.downloads.store import ModelStore
from kouyi.errors import KouyiError
from kouyi.settings import Settings

WEIGHTS = random.Random(0).randbytes(2_000_000)


class Host(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.ranges.append(self.headers["Range"])
        start = int(self.headers["Range"][6:-1]) if self.headers["Range"] and server.resumes else 0
        self.send_response(server.status or (206 if start else 200))
        self.send_header("Content-Type", server.content_type)
        self.send_header("Content-Length", str(len(server.content) - start))
        self.end_headers()
        self.wfile.write(server.content[start : server.breaks_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("vosk-model-0.1/am/final.mdl", WEIGHTS)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Host) as server:
        server.content, server.content_type, server.status = archive.getvalue(), "application/zip", None
        server.ranges, server.resumes, server.breaks_at = [], True, None
        server.handle_error = lambda *_: None  # a cancelled download hangs up
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def model(host):
    file = File("model.zip", len(host.content), hashlib.sha256(host.content).hexdigest())
    return Model("vosk-small-cn", Kind.VOSK, "", "", f"http://127.0.0.1:{host.server_port}", (file,))


@pytest.fixture
def store(tmp_path):
    return ModelStore(tmp_path / "模型")


def assert_installed(store):
    assert (store.installed()["vosk-small-cn"].folder / "am" / "final.mdl").read_bytes() == WEIGHTS
    assert not list(store.folder.glob(".*.partial"))


def vosk_folder(path):
    path.mkdir(parents=True)
    (path / "final.mdl").write_bytes(b"weights")
    return path


def test_a_download_shows_progress_and_happens_once(store, model, host):
    steps = []
    assert store.get(model, steps.append)
    assert store.get(model)
    assert_installed(store)
    done = [step.done for step in steps]
    assert done == sorted(done)
    assert (done[0], done[-1], steps[-1].stage) == (0, model.download_size, "preparing")
    assert host.ranges == [None]


@pytest.mark.parametrize("resumes", [True, False])
def test_a_broken_download_carries_on(store, model, host, resumes):
    host.breaks_at, host.resumes = 500_000, resumes
    with pytest.raises(KouyiError, match="carry on from where it stopped"):
        store.get(model)
    assert not store.installed()
    host.breaks_at = None
    store.get(model)
    assert_installed(store)
    assert host.ranges == [None, "bytes=500000-"]


def test_a_cancelled_download_carries_on(store, model, host):
    cancel = threading.Event()
    assert not store.get(model, lambda step: step.done and cancel.set(), cancel)
    assert not store.installed()
    store.get(model)
    assert_installed(store)
    assert host.ranges[1]


@pytest.mark.parametrize("spoil", [lambda content: content[::-1], lambda content: content * 2])
def test_the_wrong_bytes_are_refused_and_not_kept(store, model, host, spoil):
    good, host.content = host.content, spoil(host.content)
    with pytest.raises(KouyiError, match="wrong checksum"):
        store.get(model)
    assert not store.installed()
    host.content = good
    store.get(model)
    assert_installed(store)


@pytest.mark.parametrize(
    ("fault", "value", "message"), [("status", 404, "404"), ("content_type", "text/html", "sign-in")]
)
def test_a_refusal_is_explained(store, model, host, fault, value, message):
    setattr(host, fault, value)
    with pytest.raises(KouyiError, match=message):
        store.get(model)


def test_a_full_disk_is_noticed_before_downloading(store, model, host):
    huge = replace(model, files=(File("model.zip", shutil.disk_usage(store.folder.parent).total, ""),))
    with pytest.raises(KouyiError, match="is free"):
        store.get(huge)
    assert not host.ranges


def test_two_downloads_of_one_model_do_not_mix(store, model):
    def again(step):
        with pytest.raises(KouyiError, match="already being downloaded"):
            ModelStore(store.folder).get(model)

    store.get(model, again)
    assert_installed(store)


def test_an_added_model_is_a_copy_and_removing_it_spares_the_original(store, tmp_path):
    original = vosk_folder(tmp_path / "my-vosk")
    assert store.add(original).kind is Kind.VOSK
    assert store.recogniser("whisper-small").name == "my-vosk"
    assert store.recogniser("whisper-small", Kind.WHISPER) is None
    with pytest.raises(KouyiError, match="already installed"):
        store.add(original)
    store.remove("my-vosk")
    assert not store.installed()
    assert (original / "final.mdl").exists()


def test_a_bundled_model_needs_no_download_and_stays(tmp_path, model, host):
    bundled = vosk_folder(tmp_path / "app" / model.name)
    store = ModelStore(tmp_path / "mine", bundled.parent)
    assert store.get(model)
    assert store.require_recogniser("whisper-small").folder == bundled
    with pytest.raises(KouyiError, match="part of Kouyi"):
        store.remove(model.name)
    assert not host.ranges
    assert not store.folder.exists()

    own = vosk_folder(store.folder / model.name)
    assert store.installed()[model.name].folder == own
    store.remove(model.name)
    assert store.installed()[model.name].folder == bundled


def test_only_models_can_be_added(store, tmp_path):
    with pytest.raises(KouyiError, match="holds no speech model"):
        store.add(tmp_path)
    (tmp_path / "broken").mkdir()
    for name in ("model.safetensors", "tokenizer.json"):
        (tmp_path / "broken" / name).write_text("?")
    with pytest.raises(ModelError, match="whole multilingual Whisper"):
        store.add(tmp_path / "broken")
    assert not store.installed()


@pytest.mark.parametrize("name", ["holiday photos", "..", "", "../outside", "whisper-base"])
def test_only_models_can_be_removed(store, tmp_path, name):
    (store.folder / "holiday photos").mkdir(parents=True)
    vosk_folder(tmp_path / "outside")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(KouyiError, match="No model named"):
        store.remove(name)
    assert sorted(tmp_path.rglob("*")) == before


def test_the_folder_is_the_environments_then_the_users_then_the_default(tmp_path, monkeypatch):
    chosen = Settings(models_folder=str(tmp_path / "chosen"))
    monkeypatch.delenv("KOUYI_MODELS", raising=False)
    assert ModelStore.chosen(Settings()).folder == paths.default_models_folder()
    assert ModelStore.chosen(chosen).folder == tmp_path / "chosen"
    monkeypatch.setenv("KOUYI_MODELS", str(tmp_path))
    assert ModelStore.chosen(chosen).folder == tmp_path

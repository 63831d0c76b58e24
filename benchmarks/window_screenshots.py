"""Takes screenshots of every page, in both languages and themes, at 1280x720.

    python -m benchmarks.window_screenshots FOLDER [--only en-light]

The sentences are model-written and their English is the shipped pack's. No microphone is used: the lines are typed,
and the unfinished one and the "Listening" state are handed to the window as events.
"""

import argparse
import os
import tempfile
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from benchmarks.window_driving import LONG, pause, press, wait_until
from gui.app import make_application
from gui.conversation.page import ConversationPage
from gui.derivation.layout import reorders
from gui.derivation.viewer import DerivationViewer
from gui.language import tr
from gui.shell import Shell
from gui.window import MainWindow
from kouyi.live.events import Final, Level, Partial, State, Status
from kouyi.settings import change_settings
from tests.support.sound import SoundServer

LOOKS = ("en-light", "en-dark", "zh-light", "zh-dark")
SAID = ("我头疼，还有点发烧。", "Are you allergic to any medicine?", "我对青霉素过敏。")
UNFINISHED = ("谢谢。", "这个药一天吃几次")
REORDERED = "我的朋友明年要在北京学中文。"
DOUBTFUL = "我在等布拉金斯卡娅。"
TERMS = (("布洛芬", "ibuprofen"), ("协和医院", "Union Hospital"), ("小雨", "Xiaoyu"))
CORRECTION = ("我明天要去看老舅", "I'm going to see Uncle Bo tomorrow.")
FILES = {"病历摘要.txt": "病人没有发烧。", "菜单.csv": "菜名,价格\n饺子,20", "合同.docx": "damaged", "照片.jpg": ""}


class Tour:
    def __init__(self, look: str, folder: Path, home: Path) -> None:
        self._look, self._folder, self._home = look, folder, home
        os.environ["KOUYI_HOME"] = str(home)
        language, theme = look.split("-")
        self.window = MainWindow(change_settings(language=language, theme=theme, speak=False))
        self.window.resize(1280, 720)
        self.window.show()
        self._services, self._conversation = self.window.services, self.window.services.conversation

    def take(self) -> None:
        for step, forward in enumerate((tr("Continue"), tr("Skip for now"), tr("Start")), 1):
            self._shoot(f"welcome-{step}")
            press(self.window, forward, tr("Continue"))
        wait_until(lambda: isinstance(self.window.view, Shell))
        assert isinstance(self.window.view, Shell)
        page = self.window.view.open("conversation")
        assert isinstance(page, ConversationPage)
        self._shoot("conversation-empty")
        self._converse()
        self._derivations(page)
        self._other_pages(self.window.view)
        self.window.close()
        self._services.close()

    def _converse(self) -> None:
        for text in SAID:
            self._type(text)
        english = (self._services.library.translator.translate(part).english for part in UNFINISHED)
        self._conversation.receive(Partial(max(self._conversation.lines) + 1, *UNFINISHED, *english))
        self._conversation.receive(Status(State.LISTENING, listening=True))
        self._conversation.receive(Level(0.65))
        self._shoot("conversation")
        displays = self.window.displays
        displays.show_captions(True)
        displays.show_large_type(True)
        assert displays.captions and displays.large_type
        displays.large_type.showNormal()
        displays.large_type.resize(1280, 720)
        self._shoot("captions", displays.captions)
        self._shoot("large-type", displays.large_type)
        displays.close()
        self._conversation.start_afresh()

    def _derivations(self, page: ConversationPage) -> None:
        for name, text in (("derivation", REORDERED), ("derivation-long", LONG)):
            viewer = DerivationViewer(page, self._services, self._type(text))
            viewer.resize(1280, 720)
            viewer.show()
            wait_until(viewer.canvas.scene)
            self._shoot(f"{name}-sentence", viewer)
            assert viewer.scene
            tree = viewer.scene.derivation
            viewer.scene.select([tree, *(node for node in tree.walk() if reorders(node, tree.links))][-1])
            self._shoot(name, viewer)
            if press(viewer, tr("Word tree")):
                self._shoot(f"{name}-words", viewer)
            viewer.close()
        line = self._type(DOUBTFUL)
        self._conversation.listen()  # with no model, so that a problem is shown
        self._shoot("conversation-doubt")
        press(page.transcript.cards[line.id], tr("Correct the English"))
        dialog = next(dialog for dialog in page.findChildren(QDialog) if dialog.isVisible())
        self._shoot("correction", dialog)
        dialog.close()

    def _other_pages(self, shell: Shell) -> None:
        documents = self._home / "Documents"
        documents.mkdir()
        for name, text in FILES.items():
            (documents / name).write_text(text, encoding="utf-8")
        self._services.files.add([documents])
        for term in TERMS:
            self._services.library.glossary.add(*term)
        self._services.library.translator.correct(*CORRECTION)
        wait_until(lambda: self._services.files.jobs and not self._services.files.busy)
        for name in ("files", "history", "models", "settings", "glossary"):
            shell.open(name)
            self._shoot(name)
        press(shell, tr("Learned from you"))
        self._shoot("learned")

    def _type(self, text: str) -> Final:
        before = self._conversation.latest
        self._conversation.type(text)
        wait_until(lambda: self._conversation.latest is not before and self._conversation.status.state == State.IDLE)
        assert isinstance(self._conversation.latest, Final)
        return self._conversation.latest

    def _shoot(self, name: str, view: QWidget | None = None) -> None:
        pause(0.2)  # a view is made in several turns
        for _ in range(2):
            done: list[None] = []
            self._services.worker.run(lambda: None, done.append)
            wait_until(done.__len__)
        (view or self.window).grab().save(str(self._folder / f"{name}.{self._look}.png"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", choices=LOOKS)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    make_application()
    with tempfile.TemporaryDirectory() as scratch, closing(SoundServer(scratch)) as server:
        os.environ.update(server.environment, KOUYI_MODELS=str(Path(scratch, "models")))
        for look in [args.only] if args.only else LOOKS:
            Tour(look, args.folder, Path(scratch, look)).take()


if __name__ == "__main__":
    main()

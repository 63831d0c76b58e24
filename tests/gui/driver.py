"""Works the real window as a user does: by the names that a screen reader would give."""

import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QFileDialog, QLabel, QLineEdit

from gui.app import make_window
from gui.shell import Shell
from kouyi.live.events import Final

PATIENCE = 90_000


class Driver:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = make_window()
        self.services = self.window.services
        self.conversation = self.services.conversation
        self.window.show()
        self.activate(self.window)

    def close(self):
        self.services.close()
        self.window.close()
        shiboken6.delete(self.window)

    def activate(self, view):
        self.wait(lambda: view.windowHandle().isExposed())
        view.activateWindow()
        self.wait(view.isActiveWindow)

    def wait(self, ready):
        self.qtbot.waitUntil(lambda: bool(ready()), timeout=PATIENCE)

    def settle(self):
        """Until the work already asked for has been done and shown."""
        done = []
        self.services.worker.run(lambda: None, done.append)
        self.wait(lambda: done)

    def open(self, name):
        self.wait(lambda: isinstance(self.window.view, Shell))
        page = self.window.view.open(name)
        self.settle()
        return page

    def find(self, kind, name, within=None):
        def matches():
            children = (within or self.window).findChildren(kind)
            return [
                each for each in children if each.accessibleName() == name and each.isVisible() and each.isEnabled()
            ]

        self.wait(matches)
        return matches()[0]

    def press(self, name, within=None):
        self.qtbot.mouseClick(self.find(QAbstractButton, name, within), Qt.MouseButton.LeftButton)

    def choose(self, name, option):
        choice = self.find(QComboBox, name)
        self.wait(lambda: choice.findText(option, Qt.MatchFlag.MatchContains) >= 0)
        choice.setCurrentIndex(choice.findText(option, Qt.MatchFlag.MatchContains))
        choice.activated.emit(choice.currentIndex())

    def enter(self, name, text):
        field = self.find(QLineEdit, name)
        field.setText(text)
        self.qtbot.keyClick(field, Qt.Key.Key_Return)

    def dialog(self, kind=QDialog):
        self.wait(lambda: any(each.isVisible() for each in self.window.findChildren(kind)))
        return [each for each in self.window.findChildren(kind) if each.isVisible()][-1]

    def pick_path(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def texts(self, within=None):
        labels = (within or self.window).findChildren(QLabel)
        return "\n".join(each.accessibleName() or each.text() for each in labels if each.isVisible())

    def wait_for_text(self, text, within=None):
        self.wait(lambda: text in self.texts(within))

    def finals(self):
        return [line for line in self.conversation.lines.values() if isinstance(line, Final)]

    def translate(self, chinese):
        """Types a line, and returns its card."""
        page, before = self.open("conversation"), len(self.finals())
        self.enter(page.box.accessibleName(), chinese)
        self.wait(lambda: len(self.finals()) > before)
        card = page.transcript.cards[self.finals()[-1].id]
        self.wait(card.isVisible)
        return card

    @staticmethod
    def clipboard():
        return QApplication.clipboard().text()

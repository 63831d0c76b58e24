"""Questions. None of them runs an event loop of its own: each calls back with its answer."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from gui.language import tr
from gui.widgets.basic import STRETCH, button, column, label, row


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)


def confirm(parent: QWidget, question: str, consequence: str, verb: str, confirmed: Callable[[], object]) -> None:
    dialog = Dialog(parent, "Kouyi")
    dialog.setAccessibleName(question)
    dialog.setAccessibleDescription(consequence)
    dialog.setMinimumWidth(420)
    answers = row(STRETCH, button(tr("Cancel"), dialog.reject), button(verb, dialog.accept, "primary"))
    texts = label(question, "heading", wrap=True), label(consequence, "muted", wrap=True)
    dialog.setLayout(column(*texts, 12, answers, margin=24))
    dialog.accepted.connect(confirmed)
    dialog.open()


def choose_files(parent: QWidget, title: str, suffixes: list[str], chosen: Callable[[list[Path]], object]) -> None:
    dialog = _file_dialog(parent, title, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    dialog.setNameFilters([f"{tr('Files that Kouyi reads')} ({patterns})", f"{tr('All files')} (*)"])
    dialog.open()


def choose_folder(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, lambda paths: chosen(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()


def choose_target(parent: QWidget, name: str, suffixes: list[str], chosen: Callable[[Path], object]) -> None:
    """Asks where to save. The dialog itself asks before it names a file that exists."""
    dialog = _file_dialog(parent, tr("Export"), lambda paths: chosen(paths[0]))
    filters = {f"{suffix[1:].upper()} (*{suffix})": suffix for suffix in suffixes}
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(suffixes[0])
    dialog.filterSelected.connect(lambda selected: dialog.setDefaultSuffix(filters[selected]))
    dialog.setDirectory(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    dialog.selectFile(name)
    dialog.open()


def _file_dialog(parent: QWidget, title: str, chosen: Callable[[list[Path]], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(lambda names: chosen([Path(name) for name in names]))
    return dialog

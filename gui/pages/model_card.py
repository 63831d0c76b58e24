"""One model, with whatever can be done with it now."""

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFrame

from gui.adapters.services import Services
from gui.language import tr, tr_message
from gui.widgets.basic import PROGRESS_STEPS, STRETCH, button, column, label, progress_bar, row
from gui.widgets.dialogs import confirm
from kouyi.downloads.catalogue import CATALOGUE, Kind


def size_text(size: int) -> str:
    return QLocale().formattedDataSize(size, 0 if size < 10**9 else 1, QLocale.DataSizeFormat.DataSizeSIFormat)


class ModelCard(QFrame):
    """For a model of the catalogue, or one that the user added from a folder."""

    def __init__(self, services: Services, name: str) -> None:
        super().__init__()
        self._name, self._models = name, services.models
        self._model = model = CATALOGUE.get(name)
        self.setProperty("kind", "card")
        self.setAccessibleName(name)
        self._in_use = label(tr("In use"), "badge")
        self._facts, self.failure = label(kind="small", wrap=True), label(kind="failure", wrap=True)
        self._bar = progress_bar(tr("Download of {name}", name=name))
        self._get = button(
            tr("Download"),
            lambda: self._models.download(CATALOGUE[name]),
            "plain" if name != services.preferences.now.model else "primary",
            "download",
        )
        self._pause = button(tr("Pause"), lambda: self._models.pause(name))
        self._use = button(tr("Use"), lambda: services.preferences.change(model=name))
        self._remove = button(tr("Remove"), self._confirm_removal, "icon", "trash")
        summary = label(tr_message(model.summary) if model else tr("Added from a folder"), "muted", wrap=True)
        title = row(label(name.replace("-", " ").capitalize() if model else name, "strong"), self._in_use, STRETCH)
        words = column(title, summary, self._bar, self._facts, self.failure, gap=4)
        self.setLayout(row(words, 16, self._get, self._pause, self._use, self._remove, margin=(18, 14), grow=words))
        self._models.changed.connect(self._refresh)
        self._models.progressed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        models, name = self._models, self._name
        installed, downloading = models.installed.get(name), name in models.downloads
        in_use = models.recogniser is not None and models.recogniser.name == name
        self._in_use.setVisible(in_use)
        self._bar.setVisible(downloading)
        self._pause.setVisible(downloading)
        self._get.setVisible(not installed and not downloading)
        self._get.setText(f" {tr('Resume') if name in models.interrupted else tr('Download')}")
        self._get.setAccessibleName(self._get.text().strip())
        self._use.setVisible(installed is not None and installed.kind != Kind.PIPER and not in_use)
        self._remove.setVisible(installed is not None and not installed.bundled)
        self.failure.setText(models.interrupted.get(name, ""))
        self.failure.setVisible(bool(self.failure.text()))
        if downloading:
            self._show_progress()
        else:
            size = tr("{size} to download", size=size_text(self._model.download_size)) if self._model else ""
            licence = [self._model.licence] if self._model else []
            state = size if not installed else tr("Built in") if installed.bundled else tr("Installed")
            self._facts.setText(" · ".join([state, *licence]))

    def _show_progress(self) -> None:
        progress = self._models.downloads[self._name]
        self._bar.setValue(PROGRESS_STEPS * progress.done // max(1, progress.total) if progress else 0)
        if progress is None:
            self._facts.setText(tr("Waiting"))
        elif progress.stage == "downloading":
            self._facts.setText(tr("{done} of {total}", done=size_text(progress.done), total=size_text(progress.total)))
        else:
            self._facts.setText(tr("Checking and preparing…"))

    def _confirm_removal(self) -> None:
        consequence = tr("Kouyi’s copy is deleted from this computer. You can get it again later.")
        question = tr("Remove {term}?", term=self._name)
        confirm(self.window(), question, consequence, tr("Remove"), lambda: self._models.remove(self._name))

"""Speech models and voices: getting, choosing and removing them."""

import sys
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout

from gui.adapters.services import Services
from gui.language import tr
from gui.pages.model_card import ModelCard
from gui.widgets.basic import STRETCH, button, column, empty, label, row, scrolling, selectable
from gui.widgets.dialogs import choose_folder
from gui.widgets.page import Page
from kouyi.downloads.catalogue import CATALOGUE, Kind


class ModelsPage(Page):
    def __init__(self, services: Services) -> None:
        super().__init__(tr("Models"))
        self._services, self._models = services, services.models
        self._recognisers, self._listed = column(gap=10), list[str]()
        voices = () if getattr(sys, "frozen", False) else (10, self._voices())  # an installer cannot hold Piper
        cards = scrolling(
            column(label(tr("Speech recognition"), "section"), self._recognisers, *voices, STRETCH, gap=10)
        )
        self._folder = selectable(kind="muted")
        move = button(tr("Change folder"), lambda: choose_folder(self, tr("Change folder"), self._use_folder))
        title = tr("Add from a folder")
        add = button(title, lambda: choose_folder(self, title, self._models.add), "quiet", "folder")
        self.arrange(cards, row(self._folder, move, grow=self._folder), tools=(add,), grow=cards)
        self._models.changed.connect(self._refresh)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._models.refresh()

    def _voices(self) -> QLayout:
        heading = label(tr("Natural voice"), "section")
        if not find_spec("piper"):
            extra = tr(
                "Piper’s voice is an optional extra, as its licence is GPL-3.0. "
                "Install Kouyi with “--extra piper” to offer it here."
            )
            return column(heading, label(extra, "muted", wrap=True), gap=10)
        cards = (ModelCard(self._services, name) for name, model in CATALOGUE.items() if model.kind == Kind.PIPER)
        return column(heading, *cards, label(tr("Once it is installed, choose it under Settings."), "small"), gap=10)

    def _refresh(self) -> None:
        self._folder.setText(tr("Models are kept in {folder}", folder=self._models.store.folder))
        names = [name for name, model in (CATALOGUE | self._models.installed).items() if model.kind != Kind.PIPER]
        if names != self._listed:
            self._listed = names
            empty(self._recognisers)
            for name in names:
                self._recognisers.addWidget(ModelCard(self._services, name))

    def _use_folder(self, folder: Path) -> None:
        self._services.preferences.change(models_folder=str(folder))
        if self._models.store.folder != folder:
            self.banner.problem(tr("KOUYI_MODELS is set on this computer, and decides the folder."))
        else:
            self.banner.news(tr("Kouyi now looks here. Models in the old folder were not moved."))

"""What `kouyi doctor` finds, for people who never open a terminal."""

import threading
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gui.adapters.services import Services
from gui.language import tr, tr_message
from gui.language.remedies import without_commands
from gui.look.icons import icon
from gui.look.theme import colours
from gui.widgets.basic import STRETCH, button, column, label, picture, row, scrolling, selectable
from gui.widgets.dialogs import Dialog

if TYPE_CHECKING:
    from kouyi.doctor import Finding


class Checkup(Dialog):
    def __init__(self, parent: QWidget, services: Services) -> None:
        super().__init__(parent, tr("Check this computer"))
        self._faults = 0
        self.verdict = label(tr("Checking…"), "heading")
        self._findings = column(gap=14)
        close = row(STRETCH, button(tr("Close"), self.accept))
        findings = scrolling(column(self._findings, STRETCH), self.windowTitle())
        self.setLayout(column(self.verdict, findings, close, gap=16, margin=24))
        self.resize(620, 560)
        worker, closed = services.sound.worker, threading.Event()
        self.finished.connect(lambda: closed.set())

        def examine() -> None:
            import kouyi.doctor

            for finding in kouyi.doctor.examine():
                if closed.is_set():
                    return
                worker.post(self._add, finding, view=self)

        worker.run(examine, self._conclude, view=self)

    def _add(self, finding: "Finding") -> None:
        self._faults += not finding.ok
        symbol = icon("check", colours().accent) if finding.ok else icon("caution", colours().caution)
        words = column(
            label(tr_message(finding.name), "strong"), selectable(without_commands(finding.detail), "muted"), gap=2
        )
        if finding.remedy:
            words.addWidget(selectable(without_commands(finding.remedy), "doubt"))
        self._findings.addLayout(row(column(picture(symbol), STRETCH), words, gap=12, grow=words))

    def _conclude(self, _: None) -> None:
        self.verdict.setText(
            tr("To put right: {count}", count=self._faults) if self._faults else tr("Everything works.")
        )

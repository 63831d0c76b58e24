"""What the window's benchmark and its screenshots both need."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QPushButton, QWidget

LONG = (  # model-written, and over 40 words
    "如果你明天下午有时间的话，我想请你和你的家人一起去我们公司附近新开的那家饭店吃饭，"
    "然后再去火车站接从上海来的朋友，因为他不知道怎么去酒店。"
)
PATIENCE_SECONDS = 180


def press(view: QWidget, *names: str) -> bool:
    buttons = (each for each in view.findChildren(QPushButton) if each.isVisible() and each.isEnabled())
    if found := next((each for each in buttons if each.accessibleName() in names), None):
        found.click()
    return found is not None


def pause(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def wait_until(ready: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    pause(0.05)
    while not ready():
        if time.monotonic() > deadline:
            raise TimeoutError("The window did not get there.")
        pause(0.02)

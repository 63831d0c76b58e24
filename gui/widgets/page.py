"""What every page has: a title with its tools, a banner, and a body."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from gui.look.icons import icon
from gui.look.theme import colours
from gui.widgets.banner import Banner
from gui.widgets.basic import STRETCH, Part, column, frame, label, picture, row

TITLE_HEIGHT = 36


class Page(QWidget):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.banner = Banner()
        self.setAccessibleName(title)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def arrange(self, *body: Part, tools: tuple[Part, ...] = (), grow: Part = None) -> None:
        """The banner goes under the title, unless the body has a place for it."""
        parts = body if self.banner in body else (self.banner, *body)
        title = label(self.accessibleName(), "title")
        title.setMinimumHeight(TITLE_HEIGHT)
        heading = row(title, STRETCH, *tools, gap=6)
        self.setLayout(column(heading, *parts, gap=14, margin=(28, 20), grow=grow))


def placeholder(symbol: str, heading: str, text: str, extra: QLayout | None = None) -> QWidget:
    """Stands where a list is still empty, and says how to fill it."""
    lines = [label(heading, "heading", wrap=True), label(text, "muted", wrap=True)]
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    image = row(STRETCH, picture(icon(symbol, colours().accent), 36), STRETCH)
    return frame(column(STRETCH, image, 4, *lines, *((10, extra) if extra else ()), STRETCH, margin=(60, 0)))

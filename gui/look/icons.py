"""Line icons on a 24-unit grid, drawn in the theme's colours at whatever resolution the screen has."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gui.look.theme import FOLDER, colours

_CIRCLE = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
_SPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4z"
_LENS = "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20"
_TRAY = "M4 15v4h16v-4"
PATHS = {
    "add": "M12 5v14M5 12h14",
    "book": "M12 6.5C10 5 7 4.5 4 5v13c3-.5 6 0 8 1.5c2-1.5 5-2 8-1.5V5c-3-.5-6 0-8 1.5v13",
    "captions": "M3.5 5.5h17v13h-17zM7 12h3M13 12h4M7 15h7M16.5 15h.5",
    "caution": "M12 4L21 19.5H3zM12 10v4.5M12 17v.1",
    "check": "M5 12.5l4.5 4.5L19 7.5",
    "chinese": "M12 3.5V7M4.5 7.5h15M16 7.5C15 14 10.5 18 4.5 20M8 7.5C9 14 13.5 18 19.5 20",
    "clock": f"{_CIRCLE}M12 7v5l3.5 2",
    "close": "M6 6l12 12M18 6L6 18",
    "conversation": "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12h5",
    "copy": "M9 9h11v11H9zM15 6V4H4v11h2",
    "download": f"M12 4v11M7.5 10.5L12 15l4.5-4.5{_TRAY}",
    "edit": "M4 20l1-4.5L16 4.5L19.5 8l-11 11zM13.5 7l3.5 3.5",
    "file": "M6 3.5h8l4.5 4.5v12.5H6zM13.5 3.5v5h5M9 13h6M9 16.5h4",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "folder": "M3.5 5.5h6l2 2.5h9v11h-17z",
    "info": f"{_CIRCLE}M12 11v5.5M12 7.7v.1",
    "large": "M3 19L9 5l6 14M5.2 14h7.6M15.5 19l3-7.5l3 7.5M16.5 17h4",
    "lock": "M5.5 10.5h13V20h-13zM8.5 10.5V7.5a3.5 3.5 0 0 1 7 0v3",
    "microphone": "M9 6a3 3 0 0 1 6 0v5.5a3 3 0 0 1-6 0zM5.5 11.5a6.5 6.5 0 0 0 13 0M12 18v3",
    "model": "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5l8-4.5M12 12v9",
    "mute": f"{_SPEAKER}M16 9.5l5 5M21 9.5l-5 5",
    "search": _LENS,
    "settings": "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
    "speaker": f"{_SPEAKER}M15.5 9a4.2 4.2 0 0 1 0 6M18 6.5a7.8 7.8 0 0 1 0 11",
    "trash": "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 13h9l1-13M10.5 11v5.5M13.5 11v5.5",
    "tree": "M9.5 3.5h5v5h-5zM3.5 15.5h5v5h-5zM15.5 15.5h5v5h-5zM12 8.5V12M6 15.5V12h12v3.5",
    "upload": f"M12 15V4M7.5 8.5L12 4l4.5 4.5{_TRAY}",
    "zoom-in": f"{_LENS}M8 10.5h5M10.5 8v5",
    "zoom-out": f"{_LENS}M8 10.5h5",
}
_SIZES = (36, 108)


def icon(name: str, colour: str = "") -> QIcon:
    return _drawn(name, colour or colours().muted)


def logo() -> QIcon:
    return QIcon(str(FOLDER / "logo.svg"))


@cache
def _drawn(name: str, colour: str) -> QIcon:
    renderer = QSvgRenderer(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{PATHS[name]}" fill="none" '
        f'stroke="{colour}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
    )
    drawn = QIcon()
    for size in _SIZES:
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        drawn.addPixmap(pixmap)
    return drawn

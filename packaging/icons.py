"""Draws the logo as the icon files of Windows and macOS: icons.py LOGO.svg FOLDER"""

import sys
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer


def draw(logo: Path, target: Path, size: int, margin: int) -> None:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(logo)).render(painter, QRectF(margin, margin, size - 2 * margin, size - 2 * margin))
    if not image.save(str(target)):
        sys.exit(f"Qt could not write {target}.")


if __name__ == "__main__":
    logo, folder = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    draw(logo, folder / "kouyi.ico", 256, margin=0)
    draw(logo, folder / "kouyi.icns", 1024, margin=100)  # as every icon in the Dock has

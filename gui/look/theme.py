"""The light and dark themes."""

from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

FOLDER = Path(__file__).parent
# Named, because a system that is not set to Chinese may otherwise pick a font with Japanese character forms.
CHINESE_FONTS = ("PingFang SC", "Microsoft YaHei UI", "Noto Sans CJK SC", "WenQuanYi Micro Hei")
BODY_PIXELS = 14


@dataclass(frozen=True)
class Colours:
    page: str
    sidebar: str
    surface: str
    hover: str
    border: str
    outline: str
    text: str
    muted: str
    accent: str
    accent_hover: str
    accent_soft: str
    on_accent: str
    caution: str
    caution_soft: str
    danger: str
    danger_soft: str


LIGHT = Colours(
    page="#f8f7f4",
    sidebar="#efede8",
    surface="#ffffff",
    hover="#e7e5df",
    border="#e0ded7",
    outline="#8b928f",
    text="#1b2220",
    muted="#59635f",
    accent="#0a7360",
    accent_hover="#085e4e",
    accent_soft="#dff0ea",
    on_accent="#ffffff",
    caution="#8a4f00",
    caution_soft="#fdf1da",
    danger="#b9302a",
    danger_soft="#fbe7e4",
)
DARK = Colours(
    page="#161a19",
    sidebar="#101312",
    surface="#202524",
    hover="#2b3230",
    border="#313837",
    outline="#6f7a77",
    text="#ecf0ee",
    muted="#a0aba7",
    accent="#53c9ac",
    accent_hover="#74d8bf",
    accent_soft="#193831",
    on_accent="#06211a",
    caution="#f3bd68",
    caution_soft="#382c17",
    danger="#ff8f85",
    danger_soft="#40211f",
)


def colours() -> Colours:
    """The colours in force, for whatever paints itself."""
    return DARK if QApplication.palette().window().color().name() == DARK.page else LIGHT


def font(pixels: int = BODY_PIXELS, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).family()
    installed = [family for family in ("Inter", *CHINESE_FONTS) if QFontDatabase.hasFamily(family)]
    chosen = QFont(sorted([*installed, system], key=lambda family: family in CHINESE_FONTS))
    chosen.setPixelSize(pixels)
    chosen.setWeight(weight)
    return chosen


def apply_theme(name: str, text_scale: float) -> None:
    """`name` is "light", "dark", or empty to follow the system. `text_scale` sizes the conversation."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    dark = name == "dark" if name else app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if dark else LIGHT
    app.setPalette(_palette(chosen))
    app.setFont(font())
    app.setStyleSheet(
        Template((FOLDER / "style.qss").read_text(encoding="utf-8")).substitute(
            asdict(chosen),
            folder=FOLDER.as_posix(),
            chinese_size=f"{round(16 * text_scale)}px",
            english_size=f"{round(21 * text_scale)}px",
        )
    )


def _palette(chosen: Colours) -> QPalette:
    palette = QPalette(QColor(chosen.surface), QColor(chosen.page))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), chosen.text),
        ((role.Base, role.ToolTipBase), chosen.surface),
        ((role.PlaceholderText,), chosen.muted),
        ((role.Highlight, role.Accent, role.Link), chosen.accent),
        ((role.HighlightedText,), chosen.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette

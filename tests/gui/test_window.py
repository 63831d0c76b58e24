import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QScrollArea,
)

from gui.look.theme import DARK, LIGHT, colours
from kouyi.live.events import Level, Problem, State, Status, Trouble
from kouyi.settings import load_settings

PAGES = ("conversation", "files", "history", "glossary", "models", "settings")


def controls(view):
    kinds = (QAbstractButton, QComboBox, QLineEdit, QAbstractItemView)
    found = (control for kind in kinds for control in view.findChildren(kind))
    return {each for each in found if each.isVisible() and each.isEnabled() and not isinstance(each, QHeaderView)}


def test_every_control_has_a_name_and_is_reached_by_tab(app):
    app.translate("你好")
    for number, page in enumerate(PAGES, 1):
        app.qtbot.keyClick(app.window, str(number), Qt.KeyboardModifier.ControlModifier)
        app.settle()
        assert app.window.view.current == page
        expected, reached = controls(app.window), set()
        for _ in range(2 * len(expected)):
            app.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
            reached.add(QApplication.focusWidget())
        tabs_not_chosen = {each for each in expected if each.property("kind") == "tab" and not each.isChecked()}
        assert expected - reached <= tabs_not_chosen, page  # those take the arrow keys
        for control in expected:
            assert QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name), (page, control)
            assert control.accessibleName(), (page, control)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_page_fits_a_small_laptop(launch, language):
    app = launch(language=language)
    for page in PAGES:
        app.open(page)
    app.open("conversation")
    for state in State:
        app.conversation.receive(Status(state, listening=True))
        app.settle()
        needed = app.window.minimumSizeHint()
        assert needed.width() <= 1024 and needed.height() <= 600, state


def test_language_and_theme_change_at_once_lose_nothing_and_persist(app):
    app.translate("我想喝水。")
    app.open("conversation").box.setText("还没写完")
    app.open("settings")
    app.choose("Theme", "Dark")
    app.wait(lambda: colours() == DARK)
    app.choose("Language · 语言", "中文")
    app.wait_for_text("设置")
    assert app.open("conversation").box.text() == "还没写完"
    app.wait_for_text("water")
    assert (load_settings().language, load_settings().theme) == ("zh", "dark")


def test_voice_speed_and_speaker_are_chosen(app, sound_server):
    app.open("settings")
    app.choose("Voice", "America")
    app.choose("Speed", "125%")
    app.choose("Speak through", "spk")
    with sound_server.recording() as speaker:
        app.press("Hear it")
        app.wait(lambda: speaker.seconds_of_sound() > 0.3)
    app.settle()
    saved = load_settings()
    assert saved.voice and (saved.speed, saved.output) == (1.25, "spk")


def test_a_speaker_that_has_gone_is_not_shown_as_the_default(launch):
    app = launch(output="headphones")
    app.open("settings")
    assert app.find(QComboBox, "Speak through").currentText() == "Not connected"


def test_the_warning_of_a_silent_microphone_goes_when_sound_comes(app):
    for event in (Problem(Trouble.SILENT, ""), Level(0)):
        app.conversation.receive(event)
    app.wait_for_text("No sound is coming in")
    app.conversation.receive(Level(0.4))
    assert "No sound is coming in" not in app.texts()


def test_the_checkup_names_what_is_missing_and_scrolls_by_keyboard(app):
    app.open("settings")
    app.press("Check this computer")
    app.wait_for_text("To put right", app.dialog())
    assert "No speech model is installed" in app.texts(app.dialog())
    assert "under Models" in app.texts(app.dialog())
    app.dialog().resize(620, 300)
    app.activate(app.dialog())
    scroll = app.dialog().findChild(QScrollArea).verticalScrollBar()
    app.wait(scroll.maximum)
    for key in (Qt.Key.Key_PageDown, Qt.Key.Key_Tab, Qt.Key.Key_PageDown):
        app.qtbot.keyClick(QApplication.focusWidget(), key)
    assert scroll.value() > 0


def test_settings_from_a_newer_kouyi_are_reported_and_left_alone(launch, kouyi_home, monkeypatch):
    monkeypatch.setenv("KOUYI_MODELS", str(kouyi_home / "models"))
    newer = json.dumps({"version": 99})
    (kouyi_home / "settings.json").write_text(newer)
    app = launch()
    app.wait_for_text("newer Kouyi")
    app.services.preferences.change(theme="dark")
    app.settle()
    assert (kouyi_home / "settings.json").read_text() == newer


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks_for(theme):
    grounds = (theme.page, theme.sidebar, theme.surface, theme.accent_soft, theme.caution_soft, theme.danger_soft)
    inks = (theme.text, theme.muted, theme.accent, theme.caution, theme.danger)
    for pair in [(theme.on_accent, theme.accent), *((ink, ground) for ink in inks for ground in grounds)]:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def start_kouyi(environment):
    main = Path(__file__).parents[2] / "main.py"
    return subprocess.Popen([sys.executable, main], env=environment, stderr=subprocess.PIPE, text=True)


def test_the_command_opens_the_window_and_quits_cleanly(launch):
    with start_kouyi(os.environ) as kouyi:
        try:
            search = [
                "xdotool",
                "search",
                "--sync",
                "--all",
                "--onlyvisible",
                "--pid",
                str(kouyi.pid),
                "--name",
                "Kouyi",
            ]
            subprocess.run([*search, "windowfocus", "--sync"], check=True, timeout=90)
            subprocess.run(["xdotool", "key", "ctrl+q"], check=True)
            assert kouyi.wait(90) == 0
        finally:
            kouyi.kill()
        assert "Traceback" not in kouyi.stderr.read()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
def test_without_a_screen_the_command_says_so():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    with start_kouyi({name: value for name, value in os.environ.items() if name not in hidden}) as kouyi:
        assert "no screen" in kouyi.stderr.read()
        assert kouyi.wait() == 1

"""The interface in English or Chinese. Source code holds the English, and zh.toml the Chinese for each text."""

import re
import tomllib
from functools import cache
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

CATALOGUE = Path(__file__).with_name("zh.toml")
_ANYTHING = "(.+?)"


def set_language(code: str) -> None:
    """`code` is "en", "zh", or empty to follow the system. Only views made afterwards are in the new language."""
    system = QLocale.system()
    wanted = (
        QLocale.Language.Chinese if (code or system.uiLanguages()[0]).startswith("zh") else QLocale.Language.English
    )
    QLocale.setDefault(system if system.language() == wanted else QLocale(wanted))
    app = QCoreApplication.instance()
    assert app
    own_texts = app.findChild(QTranslator) or QTranslator(app)  # Qt's menus and file dialogs
    app.removeTranslator(own_texts)
    if in_chinese() and own_texts.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        app.installTranslator(own_texts)


def in_chinese() -> bool:
    return QLocale().language() == QLocale.Language.Chinese


def tr(english: str, /, **values: object) -> str:
    """One of the window's own texts, with its {fields} filled in."""
    return (_catalogue()["window"].get(english, english) if in_chinese() else english).format(**values)


def tr_message(message: str) -> str:
    """A doubt or an error that arrives already worded in English. One that is not in the catalogue stays so."""
    if in_chinese():
        for pattern, chinese in _message_patterns():
            if match := pattern.fullmatch(message):
                *values, last = match.groups() or [""]
                ends_in_others = pattern.pattern.endswith(f" {_ANYTHING}")
                return chinese.format(*values, _tr_sentences(last) if ends_in_others else last)
    return message


def _tr_sentences(messages: str) -> str:
    """Whole messages joined by spaces, as in a file's note of its doubts."""
    matches = ((pattern.match(messages), chinese) for pattern, chinese in _message_patterns())
    starts = [(match, chinese) for match, chinese in matches if match and match[0].endswith(".")]
    if not starts:
        return messages
    first, chinese = min(starts, key=lambda start: start[0].end())
    return chinese.format(*first.groups()) + _tr_sentences(messages[first.end() :].lstrip())


@cache
def _catalogue() -> dict[str, dict[str, str]]:
    return tomllib.loads(CATALOGUE.read_text(encoding="utf-8"))


@cache
def _message_patterns() -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile(_ANYTHING.join(map(re.escape, english.split("{}"))), re.DOTALL), chinese)
        for english, chinese in _catalogue()["messages"].items()
    ]

import ast
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from gui.language import CATALOGUE, set_language, tr_message

ROOT = Path(__file__).parents[2]
CHINESE = tomllib.loads(CATALOGUE.read_text(encoding="utf-8"))


def syntax_of(*packages):
    for package in packages:
        for path in (ROOT / package).rglob("*.py"):
            yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


def test_every_text_of_the_window_has_its_chinese_and_none_is_left_over():
    calls = (node for node in syntax_of("gui") if isinstance(node, ast.Call) and ast.unparse(node.func) == "tr")
    assert {call.args[0].value for call in calls} == set(CHINESE["window"])
    for english, chinese in CHINESE["window"].items():
        assert fields(english) == fields(chinese)


def test_every_catalogued_message_is_still_worded_so_in_the_source():
    wordings = set()
    for node in syntax_of("asr", "kouyi", "smt"):
        if isinstance(node, ast.JoinedStr):
            wordings.add("".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values))
        elif isinstance(node, ast.Constant):
            wordings.add(str(node.value).replace("%s", "{}"))
    causes = {wording.rpartition(". ")[0] + "." for wording in wordings}
    assert set(CHINESE["messages"]) - wordings - causes == set()


@pytest.mark.parametrize("english", CHINESE["messages"])
def test_a_message_keeps_its_values_in_chinese(qapp, english):
    set_language("zh")
    values = [f"<{number}>" for number in range(english.count("{}"))]
    assert tr_message(english.format(*values)) == CHINESE["messages"][english].format(*values)


def test_a_files_note_has_each_of_its_doubts_in_chinese(qapp):
    set_language("zh")
    doubts = (
        "The English has lost “3.5”.",
        "魑 is not in the dictionary. It is written by its sound, as “Chi”.",
        "魅 is not in the dictionary. It is written by its sound, as “Mei”.",
    )
    note = f"Check “Chi Mei.”: {' '.join(doubts)}"
    assert tr_message(note) == f"请核对“Chi Mei.”：{''.join(map(tr_message, doubts))}"

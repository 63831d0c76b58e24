"""`translate`, `glossary`, `correct` and `history`."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from kouyi import cli
from kouyi.settings import load_settings
from kouyi.stores.history import History, Session

KOUYI = [sys.executable, Path(__file__).resolve().parents[3] / "main.py"]


@pytest.fixture
def kouyi(capsys, tmp_path, monkeypatch):
    """Runs a command in this process and a scratch folder, checks its status, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        try:
            actual = cli.run(arguments)
        except SystemExit as usage:
            actual = usage.code
        printed = capsys.readouterr()
        assert actual == status, printed.err
        return printed

    return run


def walk(node):
    return [node, *(below for child in node["children"] for below in walk(child))]


def test_standard_input_gives_a_line_for_each_line_under_any_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([*KOUYI, "glossary", "add", "老舅", "Oncle Bébé"], env=environment, check=True)
    text = "谢谢你的帮助。\r\n\r\nNo Chinese\r\n老舅".encode("gb18030")
    result = subprocess.run([*KOUYI, "translate"], input=text, env=environment, capture_output=True, check=True)
    thanks, *rest = result.stdout.decode().split("\n")
    assert "thank" in thanks.lower() and rest == ["", "No Chinese", "Oncle Bébé", ""]


def test_a_pipe_is_answered_line_by_line():
    with subprocess.Popen([*KOUYI, "translate"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for chinese, word in (("谢谢", b"thank"), ("咖啡", b"coffee")):
            process.stdin.write(f"{chinese}\n".encode())
            process.stdin.flush()
            assert word in process.stdout.readline().lower()
    assert process.returncode == 0


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_an_ended_job_leaves_no_output_and_no_worker(tmp_path, ending):
    (tmp_path / "in.txt").write_text("我想要一杯咖啡。\n" * 50_000, "utf-8")
    command = [*KOUYI, "translate", "in.txt", "-o", "out.txt", "--threads", "2"]
    with psutil.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, process_group=0) as process:
        while process.poll() is None and len(process.children()) < 2:  # a worker, and Python's resource tracker
            time.sleep(0.05)
        (os.killpg if ending == "SIGINT" else os.kill)(process.pid, getattr(signal, ending))
        errors = process.stderr.read()  # which ends only when the workers have
    assert not (tmp_path / "out.txt").exists()
    if ending == "SIGINT":
        assert (process.returncode, errors, list(tmp_path.iterdir())) == (130, b"", [tmp_path / "in.txt"])


def test_text_needs_no_document_or_audio_library():
    script = "import sys, kouyi.cli; kouyi.cli.run(['translate', '-t', '你好']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.decode().split()
    assert "smt.engine" in loaded
    assert {"chardet", "lxml", "openpyxl", "pypdf", "pysubs2", "markdown_it", "tqdm", "asr"}.isdisjoint(loaded)


def test_json_has_the_promised_fields(kouyi):
    line, blank = map(json.loads, kouyi("translate", "--json", "-t", "你好。我想喝咖啡。\n\n").out.splitlines())
    assert (line["chinese"], len(line["derivations"])) == ("你好。我想喝咖啡。", 2)
    assert all({"span", "rule", "english", "features", "children"} <= set(n) for n in walk(line["derivations"][1]))
    assert blank == {"chinese": "", "english": "", "doubts": [], "derivations": []}


def test_nbest_begins_with_the_best(kouyi):
    best = kouyi("translate", "-t", "我想喝咖啡。").out
    listed = kouyi("translate", "--nbest", "3", "-t", "我想喝咖啡。").out.splitlines()
    assert len(set(listed)) == len(listed) == 3 and listed[0] == best.strip()
    record = json.loads(kouyi("translate", "--json", "--nbest", "3", "-t", "我想喝咖啡。").out)
    assert [translation["english"] for translation in record["nbest"]] == listed


def test_files_go_to_standard_output_a_file_or_a_folder(kouyi):
    kouyi("glossary", "add", "老舅", "Uncle Bo")
    Path("a.txt").write_text("老舅\n", "utf-8")
    assert kouyi("translate", "a.txt").out == "Uncle Bo\n"
    assert json.loads(kouyi("translate", "a.txt", "--json").out)["english"] == "Uncle Bo"
    assert kouyi("translate", "a.txt", "-o", "b.txt").out == ""
    assert "--force" in kouyi("translate", "a.txt", "-o", "b.txt", status=1).err
    kouyi("translate", "a.txt", "-o", "b.txt", "--force", "--bilingual")
    assert Path("b.txt").read_text("utf-8") == "老舅\nUncle Bo\n"
    assert "gone.txt: There is no such file" in kouyi("translate", "gone.txt", "a.txt", "-o", "out", status=1).err
    assert Path("out/a.txt").read_text() == "Uncle Bo\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["translate", "a.txt", "-t", "好"], 2, "not both"),
        (["translate", "--threads", "0"], 2, "whole number"),
        (["translate", "-t", "好", "--system", "best"], 2, "hiero"),
        (["translate", "-t", "好", "--pack", "nowhere"], 1, "nowhere"),
        (["glossary", "add", "Uncle", "老舅"], 1, "Chinese first"),
        (["glossary", "remove", "老舅"], 1, "not in the glossary"),
        (["glossary", "import", "gone.csv"], 1, "gone.csv"),
        (["correct", "你好"], 2, "give the English"),
        (["correct", "--undo"], 1, "no correction"),
        (["history", "delete", "7"], 1, "no such line"),
    ],
)
def test_mistakes_are_explained(kouyi, arguments, status, message):
    assert message in kouyi(*arguments, status=status).err


def test_glossary_commands(kouyi):
    kouyi("glossary", "add", "老舅", "Uncle Bo")
    kouyi("glossary", "export", "terms.xlsx")
    kouyi("glossary", "remove", "老舅")
    assert kouyi("glossary", "list").out == ""
    kouyi("glossary", "import", "terms.xlsx")
    assert kouyi("glossary", "list").out == "老舅\tUncle Bo\n"


def test_what_was_learned_is_listed_and_undone(kouyi):
    assert "老舅 -> Uncle Bo" in kouyi("correct", "我明天要去看老舅", "I'm going to see Uncle Bo tomorrow").out
    assert "  老舅\tUncle Bo\n" in kouyi("correct", "--list").out
    kouyi("correct", "--undo")
    assert kouyi("correct", "--list").out == ""


def test_history_commands(kouyi):
    numbers = [History().add(Session(), *line) for line in (("你好", "Hello."), ("再见", "Bye."), ("好", "Good."))]
    assert kouyi("history", "list", "--search", "bye").out.endswith("\t再见\tBye.\n")
    kouyi("history", "delete", str(numbers[0]))
    kouyi("history", "export", "said.txt")
    assert [word in Path("said.txt").read_text("utf-8") for word in ("Hello", "Bye")] == [False, True]
    kouyi("history", "clear")
    assert kouyi("history", "list").out == ""
    kouyi("history", "off")
    assert not load_settings().keep_history


def test_doubts_name_their_line(kouyi):
    printed = kouyi("translate", "-t", "你好\n我要\U0003fffd")
    assert len(printed.out.splitlines()) == 2
    assert printed.err.startswith("Check line 2: ")


@pytest.mark.skipif(sys.platform != "win32", reason="other systems' shells expand wildcards")
def test_wildcards_are_expanded_on_windows(kouyi):
    for name in ("[1]a.txt", "[1]b.txt", "1c.txt"):
        Path(name).write_text("你好", encoding="utf-8")
    kouyi("translate", "[1]*.txt", "-o", "out")
    assert sorted(path.name for path in Path("out").iterdir()) == ["[1]a.txt", "[1]b.txt"]
    assert "no such file" in kouyi("translate", "*.md", status=1).err


@pytest.mark.skipif(sys.platform != "win32", reason="other systems replace a file that is open")
def test_an_output_that_another_program_holds_is_named_and_kept(kouyi):
    Path("out.txt").write_text("earlier")
    with Path("out.txt").open():
        assert "out.txt is open in another" in kouyi("translate", "-t", "你好", "-fo", "out.txt", status=1).err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"out.txt": "earlier"}

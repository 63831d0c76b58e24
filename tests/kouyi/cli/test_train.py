"""Training as a user would, on a small made-up corpus whose grammar is known."""

import itertools
import subprocess
import sys
from random import Random

import pytest

from kouyi import Translator
from kouyi.cli import run

PEOPLE = {"我": "I", "你": "you", "她": "she"}
VERBS = {"买": "bought", "卖": "sold", "洗": "washed", "找": "found"}
THINGS = {"书": "book", "车": "car", "碗": "bowl", "鞋": "shoe", "伞": "umbrella"}
PLACES = {"家": "at home", "店": "in town"}
UNSEEN = ("她在店洗伞。", "She washed the umbrella in town.")


def sentence_pairs():
    for person, verb, thing in itertools.product(PEOPLE, VERBS, THINGS):
        subject = f"{PEOPLE[person].capitalize()} {VERBS[verb]}"
        yield f"{person}{verb}{thing}。", f"{subject} the {THINGS[thing]}."
        for place in PLACES:
            yield f"{person}在{place}{verb}{thing}。", f"{subject} the {THINGS[thing]} {PLACES[place]}."


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A spreadsheet's csv with a title and heading, as the only corpus."""
    folder = tmp_path_factory.mktemp("训练 é")
    pairs = [pair for pair in sentence_pairs() if pair != UNSEEN]
    Random(0).shuffle(pairs)
    rows = ["My sentences;", "中文;English", *(";".join(pair) for pair in pairs[20:])]
    (folder / "Pairs.CSV").write_bytes("\r\n".join(rows).encode("gb18030"))
    (folder / "tune.tsv").write_text("".join(f"{chinese}\t{english}\n" for chinese, english in pairs[:20]), "utf-8")
    (folder / "cedict.u8").write_text("# comment\n熊貓 熊猫 [xiong2 mao1] /panda/CL:隻|只[zhi1]/\n", "utf-8")
    recipe = 'parallel = ["Pairs.CSV"]\ndictionary = ["cedict.u8"]\ntune = ["tune.tsv"]\n[limits]\ntuning_rounds = 2\n'
    (folder / "recipe.toml").write_text(recipe, "utf-8")
    return folder


def arguments(project, output="pack"):
    return ["train", str(project / "recipe.toml"), "-o", str(project / output), "--work", str(project / "work")]


@pytest.fixture(scope="module")
def resumed_log(project):
    """Kills a first run as it starts to align, and then runs again."""
    command = [sys.executable, "-m", "main", *arguments(project)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as first:
        assert any(line.startswith("align ...") for line in first.stderr)
        first.kill()
    assert not (project / "pack").exists()
    return subprocess.run(command, stderr=subprocess.PIPE, encoding="utf-8", check=True).stderr


def test_a_killed_run_resumes_at_the_stage_it_was_in(resumed_log):
    assert "encode: already done" in resumed_log
    assert "tune_hiero: done in" in resumed_log


def test_the_pack_reorders_a_new_sentence_and_knows_the_dictionary(project, resumed_log):
    translator = Translator(project / "pack")
    assert translator.translate(UNSEEN[0]).english == UNSEEN[1]
    assert "panda" in translator.translate("我买熊猫。").english


def test_a_changed_input_runs_only_the_stages_after_it(project, resumed_log, capsys):
    with (project / "tune.tsv").open("a", encoding="utf-8") as tune:
        tune.write("我买书。\tI bought the book.\n")
    assert run(arguments(project)) == 0
    assert [line for line in capsys.readouterr().err.splitlines() if line.endswith("...")] == ["tune_hiero ..."]


def test_evaluate_scores_a_pack_with_its_signature(project, resumed_log, capsys):
    assert (
        run(["evaluate", str(project / "tune.tsv"), "--pack", str(project / "pack"), "--system", "hiero", "hiero"]) == 0
    )
    _, first, second, _, signature, *_ = capsys.readouterr().out.splitlines()
    assert float(first.split()[1]) > 80
    assert second.split()[-1] == "1.000"
    assert signature.startswith("BLEU: nrefs:1|case:lc|")


def test_a_folder_of_the_users_own_files_is_never_replaced(project, capsys):
    (project / "photos").mkdir()
    (project / "photos" / "cat.jpg").touch()
    assert run(arguments(project, "photos")) == 1
    assert "cat.jpg" in capsys.readouterr().err
    assert run([*arguments(project)[:-1], str(project / "photos")]) == 1
    assert [path.name for path in (project / "photos").iterdir()] == ["cat.jpg"]


@pytest.mark.parametrize(
    ("recipe", "complaint"),
    [
        ("", "names no training pairs"),
        ("parallel = [", "cannot be used"),
        ('parallel = "a.tsv"', "must be a list"),
        ('parallel = ["missing.tsv"]', "no file"),
        ('paralel = ["a.tsv"]', "'paralel' is not one of"),
        ('parallel = [{path = "a.tsv", weight = 0}]', "weight must be a number above 0"),
        ('parallel = ["a.tsv"]\nsystems = ["moses"]', "systems must name"),
        ('parallel = ["a.tsv"]', "no row with Chinese"),
    ],
)
def test_a_mistake_in_a_recipe_is_named(tmp_path, capsys, recipe, complaint):
    (tmp_path / "a.tsv").write_text("only\tEnglish\n")
    (tmp_path / "recipe.toml").write_text(recipe)
    assert run(arguments(tmp_path)) == 1
    assert complaint in capsys.readouterr().err

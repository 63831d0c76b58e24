import multiprocessing
import os

import pytest

from kouyi.documents import workers
from kouyi.documents.batch import Batch
from kouyi.documents.passages import Passage
from kouyi.documents.planning import Task, plan, single_task
from kouyi.errors import KouyiError
from smt.engine import MAX_CHARACTERS


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_text("utf-8") for p in folder.rglob("*") if p.is_file()}


def test_a_folder_keeps_its_subfolders_and_one_bad_file_stops_nothing(translator, tmp_path):
    files = {
        "a.docx": "broken",
        "b.TXT": "老舅",
        "子 目录/c.md": "# 老舅",
        "d.jpg": "",
        "~$e.docx": "",
        "out/old.txt": "旧",
    }
    folder = write(tmp_path, files)
    work = plan([folder], folder / "out")
    assert {skipped.path.name for skipped in work.skipped} == {"d.jpg", "~$e.docx", "out"}
    outcomes = list(Batch(translator).run(work.tasks))
    assert [outcome.task.source.name for outcome in outcomes if outcome.error] == ["a.docx"]
    assert contents(folder / "out") == {"b.TXT": "Uncle Bo\n", "子 目录/c.md": "# Uncle Bo\n", "old.txt": "旧"}


def test_results_never_share_a_name(tmp_path):
    write(tmp_path, dict.fromkeys(["one/a.pdf", "one/a.txt", "one/a.mp3", "two/a.txt"], ""))
    inputs = [*sorted(tmp_path.glob("*/*")), tmp_path / "two/a.txt"]
    names = [task.target.name for task in plan(inputs, tmp_path / "out").tasks]
    assert names == ["a.mp3.txt", "a.pdf.txt", "a.txt", "a (2).txt"]


def test_without_a_folder_results_go_beside_their_files(tmp_path):
    write(tmp_path, dict.fromkeys(["a.txt", "a.en.txt", "b.mp4"], ""))
    assert [task.target.name for task in plan([tmp_path], None, subtitles=True).tasks] == ["a.en.txt", "b.en.srt"]


def test_a_name_may_not_promise_another_format(tmp_path):
    with pytest.raises(KouyiError, match=r"End the name in \.txt"):
        single_task(tmp_path / "a.pdf", tmp_path / "b.pdf")


def test_an_input_is_never_overwritten_and_an_output_only_on_request(translator, tmp_path):
    a, b, c = (write(tmp_path, {name: "老舅"}) / name for name in ("a.txt", "b.txt", "c.txt"))
    os.link(a, link := tmp_path / "link.txt")
    outcomes = Batch(translator, overwrite=True).run([Task(a, a), Task(a, link), Task(a, b), Task(b, a)])
    assert all("would replace the input" in outcome.error for outcome in outcomes)
    assert next(Batch(translator).run([Task(a, c)])).exists
    assert set(contents(tmp_path).values()) == {"老舅"}
    assert next(Batch(translator, overwrite=True).run([Task(a, c)])).error is None
    assert c.read_text() == "Uncle Bo\n"


def test_progress_rises_and_cancelling_leaves_whole_files_only(translator, tmp_path):
    folder = write(tmp_path / "in", {"a.txt": "老舅\n" * 4, "b.txt": "老舅\n" * 99, "c.txt": "老舅"})
    batch, fractions = Batch(translator, threads=1), []

    def progress(task, fraction):
        fractions.append(fraction)
        if task.source.name == "b.txt" and fraction > 0:
            batch.cancel()

    assert len(list(batch.run(plan([folder], tmp_path / "out").tasks, progress))) == 1
    assert fractions[:5] == [0, 0.25, 0.5, 0.75, 1]
    assert list(contents(tmp_path / "out")) == ["a.txt"]


def test_a_line_that_is_too_long_is_refused_before_any_work(run_file, tmp_path):
    outcome = run_file(write(tmp_path, {"a.txt": "你好\n" + "好" * (MAX_CHARACTERS + 1)}) / "a.txt")
    assert "the limit is" in outcome.error and not outcome.task.target.parent.exists()


def process_and_english(translator, passage):
    return os.getpid(), translator.translate(passage.text).english


def test_worker_processes_give_the_same_lines_in_the_same_order(translator, english, capfd):
    lines = [f"老舅有{number}个苹果。" for number in range(40)]
    with workers.Workers(translator, 2) as pool:
        processes, results = zip(*pool.map(process_and_english, map(Passage, lines), characters=10**6), strict=True)
    assert list(results) == [english(line) for line in lines]
    assert len(set(processes)) == 2
    assert capfd.readouterr().err == ""
    assert not set(processes) & {child.pid for child in multiprocessing.active_children()}

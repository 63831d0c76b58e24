import pytest

from smt.train.workshop import Workshop


def count_to(folder, last, stop_at=None):
    """Leaves a file for each number, going on from those that are there."""
    for number in range(len(list(folder.iterdir())), last):
        if number == stop_at:
            raise KeyboardInterrupt
        (folder / f"{number}-{'second' if stop_at is None else 'first'}").touch()


@pytest.mark.parametrize(
    ("resumes", "last", "redo", "kept"),
    [(True, 4, [], 2), (False, 4, [], 0), (True, 5, [], 0), (True, 4, ["count"], 0)],
)
def test_a_stopped_stage_keeps_its_work_only_if_it_resumes_on_the_same_inputs(tmp_path, resumes, last, redo, kept):
    with pytest.raises(KeyboardInterrupt):
        Workshop(tmp_path).stage("count", lambda folder, last: count_to(folder, last, 2), 4, resumes=resumes)
    folder = Workshop(tmp_path, redo).stage("count", count_to, last, resumes=resumes).folder
    assert (len(list(folder.glob("*-first"))), len(list(folder.iterdir()))) == (kept, last)

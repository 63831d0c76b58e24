import csv
from itertools import pairwise

import pysubs2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kouyi.documents.cues import cues
from kouyi.documents.history_export import save_history
from kouyi.documents.output import OutputExists
from kouyi.documents.transcripts import save_transcript
from kouyi.errors import KouyiError
from kouyi.live.events import Utterance
from kouyi.stores.history import History, Session


@given(
    words=st.lists(st.text("ab-", min_size=1, max_size=42), max_size=40),
    chinese=st.text("甲乙", max_size=120),
    seconds=st.floats(0.2, 40),
    bilingual=st.booleans(),
)
def test_cues_are_short_and_lose_no_word(words, chinese, seconds, bilingual):
    made = list(cues(Utterance(5, 5 + seconds, chinese, " ".join(words)), bilingual=bilingual))
    lines = [line for cue in made for line in cue.lines]
    assert " ".join(line for line in lines if line.isascii()).split() == words
    assert "".join(line for line in lines if not line.isascii()) == (chinese if bilingual else "")
    assert all(len(line) <= 42 for line in lines)
    assert all(len(cue.lines) <= 2 and 0 < cue.end - cue.start <= 7 + 1e-9 for cue in made)
    assert all(a.end <= b.start for a, b in pairwise(made))
    assert all(cue.start >= 5 and cue.end <= 5 + seconds + 1e-9 for cue in made)


@pytest.mark.parametrize("suffix", [".srt", ".vtt", ".ass"])
def test_subtitles_can_be_read_back(tmp_path, suffix):
    text = "We will meet at the north gate of the park tomorrow morning, and then walk to the museum {together}."
    save_transcript([Utterance(1, 17, "明天见", text)], path := tmp_path / f"a{suffix}", bilingual=False)
    read = pysubs2.load(path)
    assert " ".join(cue.plaintext for cue in read).split() == text.replace("{", "(").replace("}", ")").split()
    assert (read[0].start, max(cue.duration for cue in read) <= 7000) == (1000, True)


@pytest.fixture
def entries():
    history = History()
    history.add(Session(), "你好", "Hello.", start=1, end=2, doubts=["Unsure."])
    history.add(Session(), "", "=1+1", start=0, end=1)
    history.add(Session(), "再见", "Goodbye.")
    return history.entries()


def test_history_exports(entries, tmp_path):
    for suffix in ("txt", "csv", "srt"):
        save_history(entries, tmp_path / f"a.{suffix}")
    assert "你好\nHello.\nCheck: Unsure.\n" in (tmp_path / "a.txt").read_text("utf-8")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [row["English"] for row in rows] == ["Hello.", "'=1+1", "Goodbye."]
    read = pysubs2.load(tmp_path / "a.srt")
    assert [cue.plaintext for cue in read] == ["你好\nHello.", "=1+1", "再见\nGoodbye."]
    assert all(a.start < a.end <= b.start < b.end for a, b in pairwise(read))


def test_an_export_replaces_nothing_and_guesses_no_format(entries, tmp_path):
    (tmp_path / "a.txt").write_text("mine")
    with pytest.raises(OutputExists):
        save_history(entries, tmp_path / "a.txt")
    with pytest.raises(KouyiError, match="must end in"):
        save_history(entries, tmp_path / "a.pdf")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]

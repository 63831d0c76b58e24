import pytest

from kouyi.stores.history import History, Session


@pytest.fixture
def history():
    return History()


def test_sessions_hold_their_utterances_in_order(history):
    morning, evening = Session("microphone", started=1), Session(started=2)
    history.add(morning, "早上好", "Good morning.", start=0.5, end=2, doubts=["Unsure."])
    history.add(evening, "", "Good evening.")
    history.add(morning, "再见", "Goodbye.")
    assert history.sessions() == [(evening, 1), (morning, 2)]
    first, second = history.entries(session=morning.id)
    assert (first.start, first.end, first.doubts, second.english) == (0.5, 2, ("Unsure.",), "Goodbye.")
    assert [entry.chinese for entry in history.entries(limit=2)] == ["", "再见"]


@pytest.mark.parametrize(("search", "found"), [("医院", 1), ("醫院", 1), ("HOSPITAL", 1), ("%", 1), ("_", 0), ("'", 0)])
def test_search_ignores_script_and_case_and_takes_marks_literally(history, search, found):
    history.add(Session(), "醫院在哪裡", "Where is the hospital?")
    history.add(Session(), "百分之五", "5%")
    assert len(history.entries(search=search)) == found


def test_deleted_and_replaced_text_is_gone_from_the_disk(history, kouyi_home):
    def on_disk(text):
        return any(text.encode() in path.read_bytes() for path in kouyi_home.iterdir())

    kept, dropped = Session(), Session("secret microphone")
    ids = [history.add(dropped if n % 2 else kept, f"秘密{n}号", f"secret-{n}-" * 30) for n in range(40)]
    assert on_disk("秘密2号")
    history.delete(ids[2])
    history.update(ids[4], "公开", "Public")
    history.delete_session(dropped.id)
    assert not any(map(on_disk, ["秘密2号", "secret-2-", "secret-4-", "secret-7-", "secret microphone"]))
    assert history.sessions() == [(kept, 19)]
    assert history.clear() == 19
    assert not any(map(on_disk, ["秘密", "secret", "Public"]))


def test_a_session_goes_on_after_the_history_is_cleared(history):
    session = Session()
    old = history.add(session, "一", "One")
    history.clear()
    history.add(session, "二", "Two")
    history.update(old, "三", "Three")
    assert [entry.english for entry in history.entries()] == ["Two"]

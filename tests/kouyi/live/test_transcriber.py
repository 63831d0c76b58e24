"""The order of work, with a recogniser that answers only when the test lets it."""

import queue

import numpy as np
import pytest

from asr.errors import Interrupted
from asr.recogniser import Heard
from asr.segmenter import Speech, Stage
from kouyi.child import ChildError
from kouyi.live.interpret import agreed_clauses
from kouyi.live.transcriber import Transcriber
from tests.support.sound import wait_until

GOING, PAUSED, ENDED = Stage


class Scripted:
    streams = False

    def __init__(self):
        self.calls, self._answers = queue.SimpleQueue(), queue.SimpleQueue()

    def hear(self, samples, settled="", hints=(), draft=False, unwanted=None):
        self.unwanted = unwanted
        self.calls.put((len(samples), settled, draft))
        if isinstance(answer := self._answers.get(), Exception):
            raise answer
        return Heard(answer)

    def close(self):
        pass

    def expect(self, length, settled="", draft=False):
        assert self.calls.get(timeout=60) == (length, settled, draft)

    def answer(self, answer):
        self._answers.put(answer)

    def recognise(self, length, answer, **call):
        self.expect(length, **call)
        self.answer(answer)


class Rig:
    def __init__(self):
        self.recogniser, self.results = Scripted(), []
        self.transcriber = Transcriber(self.recogniser, self, drafts=True)

    def offer(self, stage, length, number=0):
        self.transcriber.offer(Speech(number, stage, 0, 1, np.zeros(length)))

    def expect(self, *results):
        wait_until(lambda: len(self.results) >= len(results))
        assert tuple(self.results) == results
        self.results.clear()

    def hints(self):
        return []

    def draft(self, speech, heard, settled):
        self.results.append((settled, heard.text))

    def final(self, speech, heard):
        self.results.append(heard.text)

    def failed(self, speech, error):
        self.results.append(type(error))

    def changed(self):
        pass


@pytest.fixture
def rig():
    rig = Rig()
    yield rig
    rig.transcriber.close()


def test_work_begun_at_the_pause_is_the_final(rig):
    rig.offer(PAUSED, 5)
    rig.recogniser.recognise(5, "你好")
    rig.expect(("", "你好"))
    rig.offer(ENDED, 5)
    rig.expect("你好")
    assert rig.recogniser.calls.empty()


def test_work_begun_at_a_hesitation_serves_as_a_draft(rig):
    rig.offer(PAUSED, 5)
    rig.recogniser.expect(5)
    rig.offer(GOING, 7)
    assert not rig.recogniser.unwanted()
    rig.recogniser.answer("你好")
    rig.recogniser.recognise(7, "你好吗", draft=True)
    rig.expect(("", "你好"), ("", "你好吗"))


@pytest.mark.parametrize("late_answer", [Interrupted(), "你"])
@pytest.mark.parametrize("begun", [GOING, PAUSED])
def test_a_later_pause_interrupts_the_work_and_nothing_of_it_is_shown(rig, begun, late_answer):
    rig.offer(begun, 3)
    rig.recogniser.expect(3, draft=begun is GOING)
    rig.offer(PAUSED, 5)
    assert rig.recogniser.unwanted()
    rig.recogniser.answer(late_answer)
    rig.recogniser.expect(5)
    rig.offer(ENDED, 5)
    assert not rig.recogniser.unwanted()
    rig.recogniser.answer("你好")
    rig.expect("你好")
    assert rig.recogniser.calls.empty()


def test_drafts_are_skipped_while_finals_wait(rig):
    for number in range(3):
        rig.offer(ENDED, number + 1, number)
    rig.offer(GOING, 7, number=3)
    rig.offer(GOING, 8, number=3)
    for number in range(3):
        rig.recogniser.recognise(number + 1, str(number))
    rig.recogniser.recognise(8, "三", draft=True)
    rig.expect("0", "1", "2", ("", "三"))


def test_a_clause_that_two_drafts_agree_on_is_settled_and_binds_the_final(rig):
    for length, text, settled in [(1, "他病了，要", ""), (2, "他病了，要去", "他病了，")]:
        rig.offer(GOING, length)
        rig.recogniser.recognise(length, text, draft=True)
        rig.expect((settled, text))
    rig.offer(ENDED, 3)
    rig.recogniser.recognise(3, "他病了，要去医院。", settled="他病了，")
    rig.expect("他病了，要去医院。")


def test_a_crash_is_tried_again_and_a_second_is_reported(rig):
    for number in range(3):
        rig.offer(ENDED, number + 1, number)
    for length in (1, 1, 2):
        rig.recogniser.recognise(length, ChildError())
    rig.recogniser.recognise(2, "二")
    rig.recogniser.recognise(3, "三")
    rig.expect(ChildError, "二", "三")


@pytest.mark.parametrize(
    ("earlier", "later", "agreed"),
    [
        ("你好。", "你好。", ""),
        ("他来，我走", "她来，我走", ""),
        ("一，二。三四", "一，二。三五", "一，二。"),
        ("OK，好", "OK，好", ""),
    ],
)
def test_only_whole_chinese_clauses_with_more_after_them_settle(earlier, later, agreed):
    assert agreed_clauses(Heard(earlier), Heard(later)) == agreed

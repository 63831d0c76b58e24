"""The order of work, with recognisers that answer only when the test lets them."""

import queue

import numpy as np
import pytest

from asr.recogniser import Heard
from asr.segmenter import Speech, Stage
from kouyi.child import ChildError
from kouyi.live.interpret import agreed_clauses
from kouyi.live.transcriber import Transcriber
from tests.support.sound import wait_until

GOING, PAUSED, ENDED = Stage


class Scripted:
    def __init__(self):
        self.calls, self._answers = queue.SimpleQueue(), queue.SimpleQueue()

    def listen(self, samples, draft=False):
        self._call("listen", len(samples))

    def read(self, settled="", hints=()):
        return Heard(self._call("read", settled))

    def expect(self, *call):
        assert self.calls.get(timeout=60) == call

    def answer(self, answer=None):
        self._answers.put(answer)

    def recognise(self, length, text, settled=""):
        self.expect("listen", length)
        self.answer()
        self.expect("read", settled)
        self.answer(text)

    def _call(self, *call):
        self.calls.put(call)
        if isinstance(answer := self._answers.get(), Exception):
            raise answer
        return answer


class Rig:
    def __init__(self):
        self.main, self.drafter, self.results = Scripted(), Scripted(), []
        self.transcriber = Transcriber(self.main, self.drafter, self)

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
    rig.main.recognise(5, "你好")
    rig.expect(("", "你好"))
    rig.offer(ENDED, 5)
    rig.expect("你好")
    assert rig.main.calls.empty()


def test_work_begun_at_a_hesitation_is_abandoned(rig):
    rig.offer(PAUSED, 5)
    rig.main.expect("listen", 5)
    rig.offer(ENDED, 9)
    rig.main.answer()
    rig.main.recognise(9, "你好吗")
    rig.expect("你好吗")


def test_a_final_does_not_wait_for_a_draft_nor_is_followed_by_one(rig):
    rig.offer(GOING, 3)
    rig.drafter.expect("listen", 3)
    rig.drafter.answer()
    rig.drafter.expect("read", "")
    rig.offer(ENDED, 5)
    rig.main.recognise(5, "你好")
    rig.expect("你好")
    rig.drafter.answer("你")
    rig.offer(GOING, 2, number=1)
    rig.drafter.recognise(2, "再")
    rig.expect(("", "再"))


def test_drafts_are_skipped_while_finals_wait(rig):
    for number in range(3):
        rig.offer(ENDED, number + 1, number)
    rig.offer(GOING, 7, number=3)
    rig.offer(GOING, 8, number=3)
    for number in range(3):
        assert rig.drafter.calls.empty()
        rig.main.recognise(number + 1, str(number))
    rig.drafter.recognise(8, "三")
    rig.expect("0", "1", "2", ("", "三"))


def test_a_clause_that_two_drafts_agree_on_is_settled_and_binds_the_final(rig):
    for length, text, settled in [(1, "他病了，要", ""), (2, "他病了，要去", "他病了，")]:
        rig.offer(GOING, length)
        rig.drafter.recognise(length, text)
        rig.expect((settled, text))
    rig.offer(ENDED, 3)
    rig.main.recognise(3, "他病了，要去医院。", settled="他病了，")
    rig.expect("他病了，要去医院。")


def test_a_crash_is_tried_again_and_a_second_is_reported(rig):
    for number in range(3):
        rig.offer(ENDED, number + 1, number)
    for length in (1, 1, 2):
        rig.main.expect("listen", length)
        rig.main.answer(ChildError())
    rig.main.recognise(2, "二")
    rig.main.recognise(3, "三")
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

from types import SimpleNamespace

import pytest

from smt.personal.habits import Habits
from smt.result import Translation


def translation(english, score, doubts=()):
    return Translation("", english, doubts, (SimpleNamespace(score=score, totals={"words": 1}),))


def preferred(best, rival, behind=0.1, doubts=()):
    """What comes first for a user who has written `rival` before."""
    return Habits([rival], 1.0).reorder([translation(best, 0), translation(rival, -behind, doubts)])[0].english


def test_familiar_wording_wins_only_a_close_and_doubtless_contest():
    best, rival = "I want a coffee.", "I'd like a coffee."
    assert preferred(best, rival) == rival
    assert preferred(best, rival, behind=10) == preferred(best, rival, doubts=("Unsure.",)) == best


@pytest.mark.parametrize(
    "rival",
    [
        "We buy a book.",
        "I bought a book.",
        "I will buy a book.",
        "I don't buy a book.",
        "I buy books.",
        "I buy 2 book.",
    ],
)
def test_person_tense_negation_and_number_are_no_habit(rival):
    assert preferred("I buy a book.", rival) == "I buy a book."

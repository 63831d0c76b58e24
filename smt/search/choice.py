"""Chooses among a sentence's best derivations, by checking each against the Chinese."""

import bisect
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from smt.pack.vocabulary import Vocabulary
from smt.search.forest import Forest
from smt.search.hypothesis import Hypothesis
from smt.search.wording import Wording, word_out
from smt.text.checks import Checker
from smt.text.english import is_word
from smt.text.normalise import has_chinese

_DEPTH = 150  # derivations searched for one that passes


@dataclass(frozen=True)
class Checked:
    hypothesis: Hypothesis
    wording: Wording
    faults: list[str]
    cost: tuple[int, float]  # lower is better: the faults, then the score with its sign turned


def choose(forest: Forest, hypotheses: Iterator[Hypothesis], english: Vocabulary, count: int) -> list[Checked]:
    """The best that pass the checks; failing that, those that fail the fewest. The first does not vary with `count`."""
    checker = Checker(forest.sentence)
    has_words = any(map(has_chinese, forest.sentence.words))
    best: Checked | None = None
    ranked: list[Checked] = []
    for depth, hypothesis in enumerate(itertools.islice(hypotheses, _DEPTH + count), 1):
        wording = word_out(forest, hypothesis, english)
        faults = checker.doubts(wording.words, wording.links)
        if has_words and not any(map(is_word, wording.words)):
            faults.append("Nothing in this sentence could be translated.")
        cost = len(faults), checker.reservation(wording.words) - hypothesis.score
        bisect.insort(ranked, Checked(hypothesis, wording, faults, cost), key=lambda each: each.cost)
        to_come = (0, -hypothesis.score)  # the least that a later one should cost
        if not best and (ranked[0].cost <= to_come or depth == _DEPTH):
            best = ranked[0]
        if best and len(ranked) >= count and (count == 1 or ranked[count - 1].cost <= to_come):
            break
    best = best or ranked[0]
    return [best, *(each for each in ranked if each is not best)][:count]

"""Mends the chosen translation's grammar from the Transformer's draft, where no rule had the words for it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from smt.features.neural import Neural
from smt.search.choice import Checked
from smt.search.decoder import Decoder
from smt.search.forest import Forest
from smt.search.small_words import with_small_words
from smt.text.checks import Checker

# The log10 probability that a change must gain: less where the network is sure of its draft, more where it is not.
_LEAST_GAINS = 0.5, 1.0
_GAIN_FOR_A_WORD_LESS = 0.5  # a shorter sentence is likelier for that alone


class TouchUp:
    def __init__(self, decoder: Decoder, neural: Neural, weights: NDArray) -> None:
        self._neural, self._weights = neural, weights
        self._columns = [decoder.feature_names.index(name) for name in neural.names]

    def improve(self, forest: Forest, chosen: list[Checked]) -> list[Checked]:
        """As many as `chosen`, with a mended first one in front where there is one."""
        mended = self._mend(forest, chosen[0])
        if not mended:
            return chosen
        return [mended, *(each for each in chosen if each.wording.words != mended.wording.words)][: len(chosen)]

    def _mend(self, forest: Forest, best: Checked) -> Checked | None:
        sentence, before = forest.sentence, best.wording
        wording = with_small_words(before, self._neural.draft(forest), sentence.words)
        if best.faults or not wording or not _keeps_fillings(forest, before.words, wording.words):
            return None
        checker = Checker(sentence)
        if checker.doubts(wording.words, wording.links) or (
            checker.reservation(wording.words) > checker.reservation(before.words)
        ):
            return None
        old, new = self._neural.judge(forest, [before.words, wording.words])
        shortened = max(0, len(before.words) - len(wording.words))
        if new[0] - old[0] < np.clip(-new[0], *_LEAST_GAINS) + _GAIN_FOR_A_WORD_LESS * shortened:
            return None
        totals = best.hypothesis.totals.copy()
        totals[self._columns] += new - old
        hypothesis = replace(best.hypothesis, totals=totals, score=float(np.dot(totals, self._weights)))
        return replace(best, hypothesis=hypothesis, wording=wording)


def _keeps_fillings(forest: Forest, before: list[str], after: list[str]) -> bool:
    """A name or a user's term may not even change its ending."""
    fillings = [token.filling for token in forest.sentence.tokens] + [extra.filling for extra in forest.extras]
    return all(before.count(each.english) <= after.count(each.english) for each in fillings if each)

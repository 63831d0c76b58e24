"""Cuts Chinese into the likeliest words of a vocabulary (a unigram model, searched by Viterbi)."""

import math
from collections.abc import Mapping

MAX_WORD_LENGTH = 6


class Segmenter:
    def __init__(self, counts: Mapping[str, int]) -> None:
        """`counts` gives each known word's frequency in the corpus: 0 for one that only the dictionary has."""
        self.counts = counts
        self._log_total = math.log(sum(counts.values()) + len(counts) + 1)

    def cut(self, run: str) -> list[str]:
        """The words of a run of Chinese characters. A character that is in no known word stands alone."""
        costs = [0.0] * (len(run) + 1)
        lengths = [1] * len(run)
        for start in reversed(range(len(run))):
            best = math.inf
            for end in range(start + 1, min(start + MAX_WORD_LENGTH, len(run)) + 1):
                count = self.counts.get(run[start:end], 0 if end == start + 1 else None)
                if count is not None and (cost := costs[end] + self._log_total - math.log(count + 0.5)) < best:
                    best, lengths[start] = cost, end - start
            costs[start] = best
        words, start = [], 0
        while start < len(run):
            words.append(run[start : start + lengths[start]])
            start += lengths[start]
        return words

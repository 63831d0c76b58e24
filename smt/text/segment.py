"""Cuts Chinese into the likeliest words of a vocabulary (a unigram model, searched by Viterbi)."""

import math
from collections.abc import Collection
from functools import lru_cache
from typing import Protocol

MAX_WORD_LENGTH = 6
_SIGNIFICANT = 1.645  # a one-sided t-test at 95%
_LEARNED_COUNT = 20  # from here on, the grammar knows a word both as one and as its parts


class Counts(Protocol):
    def get(self, word: str, default: int, /) -> int: ...

    def values(self) -> Collection[int]: ...


class Segmenter:
    def __init__(self, counts: Counts) -> None:
        """`counts` gives each known word's frequency in the corpus: 0 for one that only the dictionary has."""
        self.counts = counts
        values = counts.values()
        self._total = sum(values) + len(values) + 1
        self._log_total = math.log(self._total)
        # Numbers, names and tokens each ask for the same runs in turn.
        self._cut = lru_cache(maxsize=32)(self._search)

    def cut(self, run: str) -> list[str]:
        """The words of a run of Chinese characters. A character that is in no known word stands alone."""
        return list(self._cut(run))

    def cost(self, word: str) -> float:
        """The word's negative log probability."""
        return self._log_total - math.log(self.counts.get(word, 0) + 0.5)

    def accidental_parts(self, word: str) -> tuple[str, str] | None:
        """The two common words that a rare one may be, as 要饭 ("to beg") may be 要 and 饭.

        None if the corpus has it more often than chance would give: the t-test for collocations (Church et al. 1991).
        """
        count_of = self.counts.get
        if len(word) < 2 or (count := count_of(word, _LEARNED_COUNT)) >= _LEARNED_COUNT:
            return None
        pairs, cut = max((count_of(word[:cut], 0) * count_of(word[cut:], 0), cut) for cut in range(1, len(word)))
        by_chance = pairs / self._total
        is_accident = by_chance >= 1 and count - by_chance < _SIGNIFICANT * math.sqrt(count)
        return (word[:cut], word[cut:]) if is_accident else None

    def _search(self, run: str) -> tuple[str, ...]:
        count_of, log, log_total, size = self.counts.get, math.log, self._log_total, len(run)
        costs = [0.0] * (size + 1)
        ends = [0] * size
        for start in reversed(range(size)):
            best, ends[start] = costs[start + 1] - log(count_of(run[start], 0) + 0.5), start + 1
            for end in range(start + 2, min(start + MAX_WORD_LENGTH, size) + 1):
                count = count_of(run[start:end], -1)
                if count >= 0 and (cost := costs[end] - log(count + 0.5)) < best:
                    best, ends[start] = cost, end
            costs[start] = best + log_total
        words, start = [], 0
        while start < size:
            words.append(run[start : ends[start]])
            start = ends[start]
        return tuple(words)

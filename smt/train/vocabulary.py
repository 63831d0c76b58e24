"""The segmenter's vocabulary: the dictionary's words, with their frequencies in the corpus.

A general-purpose segmenter's words (吃水果, 今天下午) are too coarse for a corpus of this size.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from smt.text.normalise import HAN_RUN, normalise
from smt.text.segment import MAX_WORD_LENGTH, Segmenter
from smt.text.word_counts import write_word_counts

# Numbers are read by rule, and would otherwise be cut at the ones that a dictionary happens to list.
_NUMERAL = re.compile("(?!万一$|千万$|万万$|一一$)[零〇一二两三四五六七八九十百千万亿]{2,}")
_WARM_UP_STRIDES = (12, 8)


def build_vocabulary(headwords: Iterable[str], sentences: Callable[[], Iterable[str]], folder: Path) -> None:
    """Estimates the counts by hard EM: segment, count, and segment again. The early rounds use a sample."""
    words = [word for word in headwords if len(word) <= MAX_WORD_LENGTH and not _NUMERAL.fullmatch(word)]
    counts = Counter(dict.fromkeys(words, 0))
    for stride in (*_WARM_UP_STRIDES, 1):
        segmenter, counts = Segmenter(counts), Counter(dict.fromkeys(words, 0))
        for number, sentence in enumerate(sentences()):
            if number % stride == 0:
                for run in HAN_RUN.findall(normalise(sentence).text):
                    counts.update(segmenter.cut(run))
    write_word_counts(folder, dict(counts.most_common()))

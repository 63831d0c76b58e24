"""Lower-cased BLEU and chrF, and the per-sentence counts that tuning and significance tests work on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics import BLEU, CHRF
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from smt.evaluate.references import ReferenceSet

ORDER = 4
# The columns of a row of counts: n-grams matched, n-grams written (so the length first), the reference's length.
MATCHED, WRITTEN, LENGTH, REFERENCE_LENGTH = slice(0, ORDER), slice(ORDER, 2 * ORDER), ORDER, 2 * ORDER
BOOTSTRAP_SAMPLES = 1_000
BOOTSTRAP_SEED = 12345


@dataclass(frozen=True)
class Scores:
    bleu: float
    chrf: float
    length_ratio: float
    bleu_signature: str
    chrf_signature: str


def score(output: Sequence[str], test: ReferenceSet) -> Scores:
    """By sacreBLEU itself."""
    scored = [test.as_scored(line) for line in output]
    streams: list = list(zip_longest(*test.references))
    bleu, chrf = BLEU(lowercase=True, force=True), CHRF(lowercase=True)
    result = bleu.corpus_score(scored, streams)
    characters = chrf.corpus_score(scored, streams).score
    return Scores(result.score, characters, result.ratio, str(bleu.get_signature()), str(chrf.get_signature()))


class BleuCounter:
    def __init__(self, test: ReferenceSet) -> None:
        self._test = test
        self._tokenise = Tokenizer13a()
        self._allowed: list[Counter[tuple[str, ...]]] = []
        self._lengths: list[list[int]] = []
        for references in test.references:
            tokenised = [self._words(reference) for reference in references]
            self._lengths.append(sorted({len(words) for words in tokenised}))
            self._allowed.append(Counter())
            for words in tokenised:
                self._allowed[-1] |= _ngrams(words)

    def counts(self, row: int, english: str) -> list[int]:
        words = self._words(self._test.as_scored(english))
        found, allowed = _ngrams(words), self._allowed[row]
        matched = [0] * ORDER
        for ngram in found.keys() & allowed.keys():
            matched[len(ngram) - 1] += min(found[ngram], allowed[ngram])
        closest = min(self._lengths[row], key=lambda length: abs(length - len(words)))
        return [*matched, *(max(len(words) - n, 0) for n in range(ORDER)), closest]

    def table(self, output: Sequence[str]) -> NDArray:
        return np.array([self.counts(row, english) for row, english in enumerate(output)])

    def _words(self, text: str) -> list[str]:
        words: list[str] = self._tokenise(text.lower().rstrip()).split()
        return words


def _ngrams(words: list[str]) -> Counter[tuple[str, ...]]:
    a, b, c, d = words, words[1:], words[2:], words[3:]
    return Counter([*zip(a), *zip(a, b, strict=False), *zip(a, b, c, strict=False), *zip(a, b, c, d, strict=False)])


def bleu_of(totals: NDArray) -> NDArray:
    """BLEU from summed counts, along the last axis."""
    totals = np.maximum(totals, 1e-9)
    brevity = np.minimum(0, 1 - totals[..., REFERENCE_LENGTH] / totals[..., LENGTH])
    return 100 * np.exp(np.log(totals[..., MATCHED] / np.maximum(totals[..., WRITTEN], 1)).mean(axis=-1) + brevity)


def paired_bootstrap(baseline: Sequence[NDArray], candidate: Sequence[NDArray]) -> float:
    """The share of resamples in which the candidate is no better (Koehn 2004).

    Each has a table of counts for each test set, and their mean BLEU is compared.
    """
    random = np.random.default_rng(BOOTSTRAP_SEED)
    gains = np.zeros(BOOTSTRAP_SAMPLES)
    for before, after in zip(baseline, candidate, strict=True):
        draws = random.multinomial(len(before), np.full(len(before), 1 / len(before)), BOOTSTRAP_SAMPLES)
        gains += bleu_of(draws @ after) - bleu_of(draws @ before)
    return float((np.count_nonzero(gains <= 0) + 1) / (BOOTSTRAP_SAMPLES + 1))

import math
from collections import Counter, defaultdict
from random import Random

import kenlm
import numpy as np
import pytest

from smt.pack.vocabulary import BEGIN, FIRST_WORD, Vocabulary
from tests.smt import generated

VOCABULARY = Vocabulary.of(f"w{number}" for number in range(60))
SENTENCES = generated.random_sentences(Random(0), 1500, VOCABULARY)
IDENTITY = np.arange(len(VOCABULARY))


def textbook(sentences, order):
    """Chen and Goodman's equations, as a function from an n-gram to its probability."""
    raw = Counter(
        ids[at : at + n]
        for ids in set(map(tuple, sentences))
        for n in range(1, order + 1)
        for at in range(len(ids) - n + 1)
    )
    before = Counter(ngram[1:] for ngram in raw if len(ngram) > 1)
    counts = {g: c if len(g) == order or g[0] == BEGIN else before[g] for g, c in raw.items() if g != (BEGIN,)}
    discounts, following = {}, defaultdict(list)
    for n in range(1, order + 1):
        seen = Counter(count for ngram, count in counts.items() if len(ngram) == n)
        discounts[n] = [0, 0.5, 1, 1.5]
        if all(seen[k] for k in range(1, 5)):
            y = seen[1] / (seen[1] + 2 * seen[2])
            estimated = [k - (k + 1) * y * seen[k + 1] / seen[k] for k in (1, 2, 3)]
            discounts[n][1:] = estimated if min(estimated) > 0 else discounts[n][1:]
    assert discounts[order] != [0, 0.5, 1, 1.5], "the text must be large enough to estimate discounts from"
    for ngram, count in counts.items():
        following[ngram[:-1]].append(count)

    def probability(ngram):
        if not ngram:
            return 1 / (len(VOCABULARY) - 1)
        discount, count, siblings = discounts[len(ngram)], counts.get(ngram, 0), following[ngram[:-1]]
        spare = sum(discount[min(sibling, 3)] for sibling in siblings)
        return (count - discount[min(count, 3)] + spare * probability(ngram[1:])) / sum(siblings)

    return counts, probability


def write_arpa(path, orders):
    lines = ["\\data\\", *(f"ngram {n}={len(ngrams.words)}" for n, ngrams in enumerate(orders, 1))]
    for n, ngrams in enumerate(orders, 1):
        lines += ["", f"\\{n}-grams:"]
        for ids, probability, backoff in zip(ngrams.words, ngrams.probabilities, ngrams.backoffs, strict=True):
            words = " ".join(VOCABULARY.words[word] for word in ids)
            lines.append(f"{probability}\t{words}" + ("" if math.isnan(backoff) else f"\t{backoff}"))
    path.write_text("\n".join([*lines, "", "\\end\\", ""]))
    return kenlm.Model(str(path))


def test_probabilities_are_the_textbooks(tmp_path):
    counts, probability = textbook(SENTENCES, 3)
    found = {
        tuple(ids.tolist()): value
        for ngrams in generated.estimate_from(tmp_path / "model", SENTENCES, IDENTITY, 3)
        for ids, value in zip(ngrams.words, ngrams.probabilities, strict=True)
    }
    assert {ngram for ngram in found if len(ngram) > 1} == {ngram for ngram in counts if len(ngram) > 1}
    del found[(BEGIN,)]
    assert found == pytest.approx({ngram: math.log10(probability(ngram)) for ngram in found}, abs=1e-5)


@pytest.mark.parametrize(("order", "limit"), [(2, 10**9), (4, 10**9), (4, 900), (5, 2000)])
def test_the_kernel_scores_as_kenlm_does(tmp_path, order, limit):
    orders, model = generated.language_model(tmp_path / "model", SENTENCES, IDENTITY, order, limit)
    oracle = write_arpa(tmp_path / "model.arpa", orders)
    errors = []
    for ids in SENTENCES[:200] + generated.random_sentences(Random(5), 400, VOCABULARY):
        expected = oracle.score(" ".join(VOCABULARY.words[word] for word in ids[1:-1]))
        errors.append(abs(model.trie.score(ids) - expected) / (len(ids) - 1))
    assert max(errors) < 0.02  # log10 for each word: what quantising costs
    assert np.mean(errors) < 0.004


def test_a_pruned_model_is_small_and_every_context_still_sums_to_one(tmp_path):
    orders = generated.estimate_from(tmp_path / "model", SENTENCES, IDENTITY, 4, limit=900)
    assert 800 < sum(len(ngrams.words) for ngrams in orders[1:]) < 1800
    oracle = write_arpa(tmp_path / "model.arpa", orders)
    words = [word for word in VOCABULARY.words if word != "<s>"]
    for ids in SENTENCES[:25]:
        context = " ".join(VOCABULARY.words[word] for word in ids[1:4] if word >= FIRST_WORD)
        total = sum(10 ** list(oracle.full_scores(f"{context} {word}", eos=False))[-1][0] for word in words)
        assert total == pytest.approx(1, abs=1e-3)

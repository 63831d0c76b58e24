"""Small random grammars and language models, written in the pack's own formats."""

import numpy as np

from smt.pack.grammar import MAX_SOURCE_SYMBOLS, MAX_TARGET_SYMBOLS, Grammar, Rules, write_grammar
from smt.pack.language_model import LanguageModel, write_language_model
from smt.pack.vocabulary import ASK, BEGIN, END, FIRST_WORD, GAP, SECOND_GAP, Vocabulary
from smt.train.kneser_ney import estimate

CHINESE = Vocabulary.of("甲乙丙")
ENGLISH = Vocabulary.of("abcdef")


def random_sentences(random, count, vocabulary=ENGLISH):
    """Word ids with a skewed distribution, so that some n-grams repeat and others are never seen."""
    words = range(FIRST_WORD, len(vocabulary))
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    return [
        [BEGIN, *[ASK] * (random.random() < 0.3), *random.choices(words, weights, k=random.randint(1, 8)), END]
        for _ in range(count)
    ]


def estimate_from(folder, sentences, word_map, order, limit=10**9):
    folder.mkdir()
    path = folder / "sentences.tsv"
    path.write_text("".join(f"1.0\t{' '.join(map(str, ids))}\n" for ids in sentences))
    return estimate(path, word_map, order, limit, folder)


def language_model(folder, sentences, word_map, order, limit=10**9):
    orders = estimate_from(folder, sentences, word_map, order, limit)
    write_language_model(folder, orders, word_map)
    return orders, LanguageModel(folder)


def random_rules(random, count):
    """(Chinese, English, score) with no two alike. Every word has a rule of its own, and some English is empty."""
    chinese, english = range(FIRST_WORD, len(CHINESE)), range(FIRST_WORD, len(ENGLISH))
    sides = {((word,), (random.choice(english),)) for word in chinese}
    while len(sides) < count:
        source = random.choices([*chinese, GAP, GAP], k=random.randint(1, 3))
        gaps = source.count(GAP)
        if gaps < len(source) and (gaps < 2 or source[1] != GAP):
            target = [GAP, SECOND_GAP][:gaps] + random.choices(english, k=random.randint(0, 3))
            random.shuffle(target)
            sides.add((tuple(source), tuple(target)))
    return [(source, target, -random.randrange(24) / 8) for source, target in sorted(sides)]


def grammar(folder, rules):
    def padded(side, width):
        return np.array([[*rule[side], *[0] * (width - len(rule[side]))] for rule in rules], np.uint32)

    folder.mkdir()
    target = padded(1, MAX_TARGET_SYMBOLS)
    scores = {"rule": np.array([rule[2] for rule in rules])}
    table = Rules(padded(0, MAX_SOURCE_SYMBOLS), target, np.zeros(target.shape, np.uint8), scores)
    write_grammar(folder, table, CHINESE, ENGLISH)
    return Grammar(folder)

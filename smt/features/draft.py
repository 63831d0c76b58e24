"""How well a rule's English agrees with the Transformer's own draft, which steers search towards its wording."""

import numpy as np
from numpy.typing import NDArray

from smt.arrays import distinct
from smt.features.scorer import RuleScorer
from smt.neural.model import NeuralModel
from smt.neural.symbols import PART
from smt.pack.folder import Pack
from smt.pack.vocabulary import FIRST_WORD
from smt.search.forest import Forest

LEAST_EXPECTATION = 0.002  # the network can be wrong, so it may not forbid a word


class DraftAgreement(RuleScorer):
    """Neither feature is ever above 0, so repeating the draft's words earns nothing. Gaps and slots do not count."""

    names = ("draft_words", "draft_pairs")

    def __init__(self, pack: Pack) -> None:
        self._model = pack.load(NeuralModel, PART)
        self._english = pack.grammar.english

    def score_rules(self, forest: Forest) -> NDArray:
        draft = forest.analysis(self._model.of_forest).draft
        ids, places = distinct(forest.rule_words, len(self._english))
        words = np.array(self._model.symbols.english.encode(map(self._english.word, ids.tolist())), np.int64)[places]
        is_word = forest.rule_words >= FIRST_WORD
        expectations = np.log10(draft.expected_counts[words].clip(LEAST_EXPECTATION, 1)) * is_word

        follows_word = np.append(is_word, False) & np.append(False, is_word)
        follows_word[forest.rule_first_word] = False
        size, drafted = len(draft.expected_counts), np.array(draft.words)
        in_draft = np.isin(np.roll(words, 1) * size + words, drafted[:-1] * size + drafted[1:], kind="sort")
        new_pairs = follows_word[:-1] & ~in_draft

        running = np.pad(np.cumsum([expectations, -1.0 * new_pairs], axis=1), [(0, 0), (1, 0)])
        return np.diff(running[:, forest.rule_first_word]).T.astype(np.float32)

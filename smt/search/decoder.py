"""The passes over one sentence: parse, score edges, search, rescore."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from smt.features.scorer import MERGE_ORDER, RuleScorer, Scorer
from smt.pack.folder import Pack
from smt.pack.language_model import LanguageModel
from smt.search import _kernel
from smt.search.edge_features import EdgeFeatures
from smt.search.forest import Forest, RuleSet
from smt.search.hypothesis import Hypothesis
from smt.text.prepare import Preparer
from smt.text.tokens import Sentence

LANGUAGE_MODELS = ("language_model", "class_model")
FINAL = "final."  # before a feature's name, among a system's weights


@dataclass(frozen=True)
class Effort:
    pop_limit: int = 60  # hypotheses tried for each span
    beam: float = 12.0  # how far below its span's best one may fall, in units of the language model's weight
    rescored: int = 20  # complete derivations compared by the scorers that need the whole of one
    focus: float = 0.0  # times that a span's pop limit is halved, for each unit by which using it looks worse
    final: bool = True  # whether the k-best is ordered again by the system's final weights
    touch_up: bool = False  # whether the neural scorer may then mend the small words of the best


@dataclass(frozen=True)
class System:
    """A set of rules and scorers. Its weights are tuned for it, and kept in the pack."""

    rules: RuleSet
    scorers: Sequence[Callable[[Pack], Scorer]]
    effort: Effort = Effort()


@dataclass(frozen=True)
class ScoredForest:
    forest: Forest
    edge_features: EdgeFeatures
    merge_logits: tuple[NDArray[np.float32], ...]


class Decoder:
    """Keeps nothing from one sentence to the next, so threads may share it."""

    def __init__(self, pack: Pack, system: System) -> None:
        self.system = system
        self.grammar = pack.grammar
        self.preparer = pack.load(Preparer, "text")
        self.scorers = sorted((make(pack) for make in system.scorers), key=lambda s: not isinstance(s, RuleScorer))
        self._models = [pack.load(LanguageModel, name) for name in LANGUAGE_MODELS]
        self._merge_model = next((scorer for scorer in self.scorers if scorer.orders_merges), None)
        ends = itertools.accumulate(len(scorer.names) for scorer in self.scorers)
        self._rescorers = [
            (scorer, slice(end - len(scorer.names), end))
            for scorer, end in zip(self.scorers, ends, strict=True)
            if scorer.rescores
        ]
        self._in_search = [*LANGUAGE_MODELS, MERGE_ORDER] if self._merge_model else [*LANGUAGE_MODELS]
        self.feature_names = [name for scorer in self.scorers for name in scorer.names] + self._in_search

    def weight_vector(self, weights: Mapping[str, float]) -> NDArray[np.float32]:
        """A feature that `weights` does not name counts for nothing."""
        return np.array([weights.get(name, 0.0) for name in self.feature_names], np.float32)

    def final_vector(self, weights: Mapping[str, float]) -> NDArray[np.float32] | None:
        """The weights that order the k-best, in a system with a scorer that search cannot see.

        Such a scorer takes over part of the others' work, so weights that suit it would mislead search.
        """
        if not any(scorer.final_only for scorer in self.scorers):
            return None
        return self.weight_vector(
            {name: weights.get(FINAL + name, weights.get(name, 0.0)) for name in self.feature_names}
        )

    def forest(self, sentence: Sentence) -> Forest:
        return Forest(self.grammar, sentence, self.system.rules, self.preparer.spell)

    def parse(self, sentence: Sentence) -> ScoredForest:
        forest = self.forest(sentence)
        features = EdgeFeatures(forest, self.scorers)
        return ScoredForest(forest, features, self._merge_model.merge_logits(forest) if self._merge_model else ())

    def search(
        self, scored: ScoredForest, weights: NDArray, effort: Effort, first: int = 1, final: NDArray | None = None
    ) -> Iterator[Hypothesis]:
        """Derivations with different English, lazily. Give as `first` the number that are sure to be wanted.

        They come best first, except that rescoring orders only those that are fetched together.
        """
        search_weights = weights[scored.edge_features.count :].tolist()
        unit = abs(search_weights[0]) or 1.0
        search = _kernel.Search(
            scored.forest.kernel,
            scored.edge_features.weighed(weights),
            [model.trie for model in self._models],
            [*search_weights, 0.0][: len(LANGUAGE_MODELS) + 1],
            effort.pop_limit,
            effort.beam * unit,
            *scored.merge_logits,
            focus=effort.focus / unit,
        )
        start, end = 0, max(first, effort.rescored if self._rescorers else 1)
        while hypotheses := self._read(search.take(start, end), scored):
            yield from self._rescore(hypotheses, scored.forest, weights, final)
            start, end = end, 3 * end + 4

    def _read(self, found: "_kernel.Derivations", scored: ScoredForest) -> list[Hypothesis]:
        scores, steps, offsets = found.scores.tolist(), found.first_step.tolist(), found.first_word.tolist()
        if not scores:
            return []
        edges, words, word_steps, word_links = found.step_edges, found.words, found.word_steps, found.word_links
        in_search = found.step_features[:, : len(self._in_search)]
        features = np.concatenate([scored.edge_features.of(edges), in_search], axis=1)
        totals = np.add.reduceat(features, steps[:-1], dtype=np.float64)
        return [
            Hypothesis(score, total, edges[a:b], features[a:b], words[c:d], word_steps[c:d], word_links[c:d])
            for score, total, (a, b), (c, d) in zip(
                scores, totals, itertools.pairwise(steps), itertools.pairwise(offsets), strict=True
            )
        ]

    def _rescore(
        self, hypotheses: list[Hypothesis], forest: Forest, weights: NDArray, final: NDArray | None
    ) -> list[Hypothesis]:
        rescorers = [each for each in self._rescorers if final is not None or not each[0].final_only]
        if not rescorers:
            return hypotheses
        totals = np.array([hypothesis.totals for hypothesis in hypotheses])
        for scorer, columns in rescorers:
            totals[:, columns] = scorer.rescore(forest, hypotheses)
        scores = np.einsum("hf,f->h", totals, weights if final is None else final).tolist()
        for hypothesis, score, total in zip(hypotheses, scores, totals, strict=True):
            hypothesis.score, hypothesis.totals = score, total
        return sorted(hypotheses, key=lambda hypothesis: -hypothesis.score)

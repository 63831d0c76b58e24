"""Turns a hypothesis into the tree that users and programs see."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from numpy.typing import NDArray

from smt.pack.vocabulary import GAP, RESERVED
from smt.result import Derivation, Node, Word
from smt.search.choice import Checked
from smt.search.decoder import Decoder
from smt.search.forest import Forest, Kind
from smt.search.hypothesis import Hypothesis
from smt.search.wording import Wording, word_out
from smt.text.english import join_words
from smt.text.tokens import Sentence


class SentenceTrees:
    """The trees of one sentence's chosen translations, built when one of them is first asked for.

    It parses the sentence again then, since the forests of a long text would not fit in memory.
    """

    def __init__(self, decoder: Decoder, sentence: Sentence, chosen: Sequence[Checked]) -> None:
        self._decoder, self._sentence = decoder, sentence
        self._chosen = [(each.hypothesis.copy(), each.wording) for each in chosen]
        self._trees: list[Derivation] = []

    def tree(self, rank: int) -> Derivation:
        if not self._trees:
            forest = self._decoder.forest(self._sentence)
            self._trees = [_TreeBuilder(self._decoder, forest, *each).build() for each in self._chosen]
        return self._trees[rank]


def corrected_derivation(sentence: Sentence, english: str) -> Derivation:
    """The tree of a sentence that the user has corrected: one rule, which nothing was weighed against."""
    tokens = sentence.tokens
    return Derivation(
        span=(tokens[0].start, tokens[-1].end),
        rule=f"{' '.join(sentence.words)} → {english}",
        english=english,
        features={},
        children=(),
        words=(0, len(tokens)),
        english_range=(0, 1),
        score=0.0,
        totals={},
        chinese_words=_chinese_words(sentence),
        english_words=(english,),
        links=tuple((token, 0) for token in range(len(tokens))),
    )


def _chinese_words(sentence: Sentence) -> tuple[Word, ...]:
    return tuple(Word(token.word, (token.start, token.end)) for token in sentence.tokens)


def _within(node: Node, start: int, end: int) -> Node:
    """A node with no English is placed before its parent's range is known, and may have to move into it."""
    first, last = node.english_range
    if start <= first and last <= end:
        return node
    place = min(max(first, start), end)
    return replace(node, english_range=(place, place), children=tuple(_within(c, place, place) for c in node.children))


def _written_by(wording: Wording, step: int) -> list[str]:
    return [word for word, writer in zip(wording.words, wording.steps, strict=True) if writer == step]


class _TreeBuilder:
    def __init__(self, decoder: Decoder, forest: Forest, hypothesis: Hypothesis, wording: Wording) -> None:
        self._decoder, self._forest, self._hypothesis, self._wording = decoder, forest, hypothesis, wording
        self._rules = forest.edge_rules.take(hypothesis.edges).tolist()
        self._kinds = forest.rule_kinds.take(self._rules).tolist()
        self._spans = forest.node_spans[forest.edge_heads.take(hypothesis.edges)].tolist()
        self._arities = (forest.edge_tails.take(hypothesis.edges, axis=0) >= 0).sum(axis=1).tolist()
        self._explained: dict[int, dict[str, Any]] = defaultdict(dict)
        for scorer in decoder.scorers:
            for step, fields in scorer.explain(forest, hypothesis).items():
                self._explained[step].update(fields)
        self._by_rules = word_out(forest, hypothesis, decoder.grammar.english)
        self._next_step = 0

    def build(self) -> Derivation:
        hypothesis, wording = self._hypothesis, self._wording
        fields, _ = self._fields(hypothesis.totals - hypothesis.step_features.sum(axis=0), 0)
        fields["english"] = join_words(wording.words, capital=not self._forest.sentence.continues)
        return Derivation(
            **fields | self._explained[0],
            score=hypothesis.score,
            totals=dict(zip(self._decoder.feature_names, hypothesis.totals.tolist(), strict=True)),
            chinese_words=_chinese_words(self._forest.sentence),
            english_words=tuple(map(str, wording.words)),
            links=tuple(wording.links),
        )

    def _fields(self, inherited: NDArray | float, place: int) -> tuple[dict[str, Any], list[int]]:
        """The next step's node and the positions of its English. A node with no English stands at `place`."""
        step = self._next_step
        self._next_step += 1
        features = self._hypothesis.step_features[step] + inherited
        if self._kinds[step] in (Kind.GOAL, Kind.START):  # these only mark the ends, so their child takes their share
            return self._fields(features, place)
        positions = [position for position, writer in enumerate(self._wording.steps) if writer == step]
        children: list[Node] = []
        for _ in range(self._arities[step]):
            fields, below = self._fields(0.0, max(positions, default=place - 1) + 1)
            children.append(Node(**fields))
            positions += below
        start, end = (min(positions), max(positions) + 1) if positions else (place, place)
        first, last = self._spans[step]
        tokens = self._forest.sentence.tokens
        values = zip(self._decoder.feature_names, features.tolist(), strict=True)
        fields = {
            "span": (tokens[first].start, tokens[last - 1].end),
            "rule": self._rule(step, children),
            "english": join_words(self._wording.words[start:end]),
            "features": {name: value for name, value in values if abs(value) > 1e-5},
            "children": tuple(_within(child, start, end) for child in children),
            "words": (first, last),
            "english_range": (start, end),
            "touched_up": _written_by(self._wording, step) != _written_by(self._by_rules, step),
        }
        if len(children) == 2:
            fields["order"] = "inverted" if self._forest.rule_swaps[self._rules[step]] else "straight"
        return fields | self._explained[step], positions

    def _rule(self, step: int, children: list[Node]) -> str:
        first, last = self._spans[step]
        chinese = [token.word for token in self._forest.sentence.tokens[first:last]]
        for number, child in reversed(list(enumerate(children))):
            chinese[child.words[0] - first : child.words[1] - first] = [RESERVED[GAP + number]]
        rule = self._rules[step]
        if self._kinds[step] == Kind.EXTRA:
            english = [self._forest.extras[self._forest.rule_ids[rule]].filling.english]
        else:
            english = [self._decoder.grammar.english.word(word) for word in self._forest.target(rule)]
        return f"{' '.join(chinese)} → {' '.join(english)}".rstrip()

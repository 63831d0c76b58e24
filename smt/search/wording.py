"""A hypothesis's English words, with the slots filled in."""

from dataclasses import dataclass

from smt.pack.vocabulary import FIRST_WORD, Vocabulary
from smt.search.forest import Forest, Kind
from smt.search.hypothesis import Hypothesis
from smt.text.english import Literal
from smt.text.tokens import Slot, Span


@dataclass(frozen=True, slots=True)
class Wording:
    words: list[str]  # a filling is one item, however many words it has
    steps: list[int]  # the step that wrote each
    masks: list[int]  # the tokens that each translates
    doubts: list[str]  # those that come with the fillings used

    @property
    def links(self) -> list[tuple[int, int]]:
        """(token, English word)"""
        return [
            (token, position)
            for position, mask in enumerate(self.masks)
            for token in range(mask.bit_length())
            if mask >> token & 1
        ]


def word_out(forest: Forest, hypothesis: Hypothesis, english: Vocabulary) -> Wording:
    extras = _extras_by_step(forest, hypothesis)
    wording = Wording([], [], [], [])
    columns = hypothesis.words.tolist(), hypothesis.word_steps.tolist(), hypothesis.word_links.tolist()
    for word, step, mask in zip(*columns, strict=True):
        filling = extras.get(step)
        if filling and wording.steps[-1:] == [step]:
            continue  # a further word of a filling that is already written
        if not filling and word < FIRST_WORD:
            filling = forest.sentence.tokens[mask.bit_length() - 1].filling
        if filling and filling.doubt:
            wording.doubts.append(filling.doubt)
        wording.words.append(_written(filling) if filling else english.word(word))
        wording.steps.append(step)
        wording.masks.append(mask)
    return wording


def _extras_by_step(forest: Forest, hypothesis: Hypothesis) -> dict[int, Span]:
    if not forest.extras:
        return {}
    rules = forest.edge_rules.take(hypothesis.edges)
    steps = (forest.rule_kinds.take(rules) == Kind.EXTRA).nonzero()[0]
    return {step: forest.extras[forest.rule_ids[rules[step]]].filling for step in steps.tolist()}


def _written(filling: Span) -> str:
    return Literal(filling.english) if filling.slot is Slot.VERBATIM else filling.english

"""Text in, text out: prepares each line, chooses a translation for each sentence, and joins them."""

import heapq
import itertools
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from smt.errors import InputError, PackError
from smt.features.neural import Neural
from smt.features.touch_up import TouchUp
from smt.pack.folder import Pack
from smt.result import Derivation, Translation
from smt.search.choice import choose
from smt.search.decoder import Decoder, Effort, System
from smt.search.derivation import SentenceTrees, corrected_derivation
from smt.systems import SYSTEMS
from smt.text.english import Literal, join_words
from smt.text.normalise import has_chinese
from smt.text.personal import Personal
from smt.text.splitting import MAX_WORDS
from smt.text.tokens import Sentence

MAX_CHARACTERS = 100_000
MAX_ALTERNATIVES = 1_000
_QUICK = Effort(pop_limit=20, beam=8.0, rescored=1, final=False)
_RECUT_MARGIN = 2.5  # two common words read more fluently than a rare one even where they are wrong
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|\Z)")


@dataclass(frozen=True)
class _Choice:
    words: list[str]
    doubts: list[str]
    derivation: Callable[[], Derivation]
    cost: tuple[int, float] = (0, 0.0)  # as in smt.search.choice


class Engine:
    """Safe to share between threads."""

    def __init__(self, pack: Pack, system: str | System | None = None, weights: Mapping[str, float] | None = None):
        """`system` is a name in the pack, or an experiment's own system together with its `weights`.

        With none, it is `full`; or, in a pack trained without that, the last that was tuned.
        """
        if system is None:
            system = "full" if "full" in pack.manifest.weights else next(reversed(pack.manifest.weights), "full")
        self.name = system if isinstance(system, str) else "experiment"
        if isinstance(system, str):
            if system not in SYSTEMS:
                raise InputError(f"There is no system named {system!r}. Choose from {', '.join(SYSTEMS)}.")
            if system not in pack.manifest.weights:
                raise PackError(f"The pack in {pack.folder} has no {system}, only {', '.join(pack.manifest.weights)}.")
            weights, system = pack.manifest.weights[system], SYSTEMS[system]
        self._decoder = Decoder(pack, system)
        self._weights = self._decoder.weight_vector(weights or {})
        self._final = self._decoder.final_vector(weights or {})
        deciding = self._weights if self._final is None else self._final
        self.weights = dict(zip(self._decoder.feature_names, deciding.tolist(), strict=True))
        neural = next((scorer for scorer in self._decoder.scorers if isinstance(scorer, Neural)), None)
        self._touch_up = neural and TouchUp(self._decoder, neural, deciding)

    def translate(self, text: str, personal: Personal | None = None, quick: bool = False) -> Translation:
        """Line breaks are kept, and a line without Chinese stays as it is."""
        return self._translations(text, 1, personal, _QUICK if quick else self._decoder.system.effort)[0]

    def alternatives(self, text: str, count: int, personal: Personal | None = None) -> list[Translation]:
        """Up to `count` different translations, of which the first is what `translate` gives."""
        if not 1 <= count <= MAX_ALTERNATIVES:
            raise InputError(f"The number of translations must be between 1 and {MAX_ALTERNATIVES:,}.")
        return self._translations(text, count, personal, self._decoder.system.effort)

    def _translations(self, text: str, count: int, personal: Personal | None, effort: Effort) -> list[Translation]:
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"The text has {len(text):,} characters; the most at one time is {MAX_CHARACTERS:,}.")
        lines = [(line, self._sentences(line, personal)) for line in _LINE.finditer(text)]
        choices = [self._choices(sentence, count, effort) for _, sentences in lines for sentence in sentences]
        translations: dict[str, Translation] = {}
        for chosen in _best_combinations(choices, count):
            remaining = iter(chosen)
            english = "".join(
                _join(itertools.islice(remaining, len(sentences))) + line[2] if sentences else line[0]
                for line, sentences in lines
            )
            doubts = tuple(dict.fromkeys(doubt for choice in chosen for doubt in choice.doubts))
            translations.setdefault(english, Translation(text, english, doubts, partial(_derivations, chosen)))
        return list(translations.values())

    def _sentences(self, line: re.Match[str], personal: Personal | None) -> list[Sentence]:
        sentences = self._decoder.preparer.sentences(line[1], personal) if has_chinese(line[1]) else []
        return [_shifted(sentence, line.start()) for sentence in sentences] if line.start() else sentences

    def _choices(self, sentence: Sentence, count: int, effort: Effort) -> list[_Choice]:
        if sentence.english is not None:
            own = _Choice([Literal(sentence.english)], [], partial(corrected_derivation, sentence, sentence.english))
            searchable = count > 1 and len(sentence.tokens) <= MAX_WORDS  # it has not been split into parts
            return [own, *self._decode(sentence, count, effort)] if searchable else [own]
        choices = self._decode(sentence, count, effort)
        if sentence.recut:
            finer = self._decode(sentence.recut, count, effort)
            faults, cost = finer[0].cost
            if (faults, cost + _RECUT_MARGIN) < choices[0].cost:
                return finer
        return choices

    def _decode(self, sentence: Sentence, count: int, effort: Effort) -> list[_Choice]:
        scored = self._decoder.parse(sentence)
        hypotheses = self._decoder.search(scored, self._weights, effort, final=self._final if effort.final else None)
        chosen = choose(scored.forest, hypotheses, self._decoder.grammar.english, count)
        if effort.touch_up and self._touch_up:
            chosen = self._touch_up.improve(scored.forest, chosen)
        trees = SentenceTrees(self._decoder, sentence, chosen)
        return [
            _Choice(each.wording.words, each.faults + each.wording.doubts, partial(trees.tree, rank), each.cost)
            for rank, each in enumerate(chosen)
        ]


def _shifted(sentence: Sentence, offset: int) -> Sentence:
    tokens = tuple(replace(token, start=token.start + offset, end=token.end + offset) for token in sentence.tokens)
    return replace(sentence, tokens=tokens, recut=sentence.recut and _shifted(sentence.recut, offset))


def _derivations(choices: list[_Choice]) -> tuple[Derivation, ...]:
    return tuple(choice.derivation() for choice in choices)


def _join(choices: Iterator[_Choice]) -> str:
    return join_words([word for choice in choices for word in choice.words], capital=True)


def _best_combinations(choices: list[list[_Choice]], count: int) -> list[list[_Choice]]:
    """The best choice for every sentence, then the cheapest ways of changing one sentence."""
    best = [options[0] for options in choices]
    changes = (
        ((option.cost[0] - options[0].cost[0], option.cost[1] - options[0].cost[1]), position, option)
        for position, options in enumerate(choices)
        for option in options[1:]
    )
    cheapest = heapq.nsmallest(count - 1, changes, key=lambda change: change[0])
    return [best] + [[*best[:position], option, *best[position + 1 :]] for _, position, option in cheapest]

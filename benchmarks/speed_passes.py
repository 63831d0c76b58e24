"""Where the processor's time goes in a translator that is already loaded."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

from kouyi.paths import SHIPPED_PACK
from smt import engine
from smt.engine import Engine
from smt.features.touch_up import TouchUp
from smt.pack.folder import Pack
from smt.search import _kernel
from smt.search.decoder import Decoder
from smt.search.edge_features import EdgeFeatures
from smt.syntax.parser import Parser
from smt.systems import BASE, SYSTEMS
from smt.text.prepare import Preparer
from smt.topology.model import TopologyModel

_WARM_UP = "王先生不想花三十五块钱买这本书"
_LENGTHS = (range(1, 6), range(6, 11), range(11, 16), range(16, 26), range(26, 41), range(41, 65))
_OF_EACH_LENGTH = 20


class _Stopwatch:
    """Charges each moment to the innermost of the timed functions."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._running, self._since = "", 0.0

    def timed(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def run(*arguments: Any, **options: Any) -> Any:
            outer = self._switch(name)
            result = function(*arguments, **options)
            self._switch(outer)
            return result

        return run

    def _switch(self, name: str) -> str:
        now, was = time.thread_time(), self._running
        if was:
            self.seconds[was] += now - self._since
        self._running, self._since = name, now
        return was


def _passes(system: str) -> Iterator[tuple[str, object, str]]:
    """A pass's name, and the owner and name of a function that belongs to it."""
    yield "prepare", Preparer, "sentences"
    yield "parse", Decoder, "forest"
    yield "score edges: base features", EdgeFeatures, "__init__"
    yield "score edges: base features", EdgeFeatures, "weighed"
    yield "score edges: source parser", Parser, "annotate"
    yield "score edges: WordTM's chart", TopologyModel, "of_forest"
    scorers: list[Any] = [each for each in SYSTEMS[system].scorers if each not in BASE]
    for scorer in scorers:
        for method in vars(scorer).keys() & {"score_edges", "score_rules", "merge_logits"}:
            yield f"score edges: `{scorer.__name__}`", scorer, method
    yield "k-best", _kernel.Search, "take"
    yield "search", _kernel, "Search"
    yield "k-best", Decoder, "_read"
    for scorer in scorers:
        if scorer.rescores:
            yield f"rescore: `{scorer.__name__}`", scorer, "rescore"
    yield "check and choose", engine, "choose"
    yield "touch up", TouchUp, "improve"
    yield "the rest", Engine, "translate"


def _milliseconds(pack: Pack, system: str, lines: Sequence[str]) -> dict[str, float]:
    translator, stopwatch = _warmed(pack, system), _Stopwatch()
    with ExitStack() as patches:
        for name, owner, function in _passes(system):
            patches.enter_context(patch.object(owner, function, stopwatch.timed(name, getattr(owner, function))))
        translations = [translator.translate(line) for line in lines]
    seconds = {**stopwatch.seconds, "**all**": sum(stopwatch.seconds.values())}
    started = time.thread_time()
    trees = [translation.derivations for translation in translations]
    seconds["derivations, if they are read"] = time.thread_time() - started
    return {name: 1000 * value / len(trees) for name, value in seconds.items()}


def by_pass(systems: Sequence[str], lines: Sequence[str]) -> list[dict[str, str]]:
    pack = Pack(SHIPPED_PACK)
    columns = {system: _milliseconds(pack, system, lines) for system in systems}
    names = [name for system in reversed(systems) for name, _, _ in _passes(system)] + [*columns[systems[0]]]
    return [
        {"ms a line": name} | {f"`{system}`": f"{ms[name]:.2f}" if name in ms else "" for system, ms in columns.items()}
        for name in dict.fromkeys(names)
        if any(name in ms for ms in columns.values())
    ]


def by_length(systems: Sequence[str], lines: Sequence[str]) -> list[dict[str, str]]:
    """Only the lines that are one sentence count."""
    pack = Pack(SHIPPED_PACK)
    prepared = {line: pack.load(Preparer, "text").sentences(line) for line in lines}
    words = {line: len(sentences[0].tokens) for line, sentences in prepared.items() if len(sentences) == 1}
    translators, rows = {system: _warmed(pack, system) for system in systems}, []
    for lengths in _LENGTHS:
        if chosen := [line for line, count in words.items() if count in lengths][:_OF_EACH_LENGTH]:
            rows.append({"words and marks": f"{lengths[0]}-{lengths[-1]}", "sentences": str(len(chosen))})
            for system, translator in translators.items():
                started = time.thread_time()
                for line in chosen:
                    translator.translate(line)
                rows[-1][f"`{system}`, ms"] = f"{1000 * (time.thread_time() - started) / len(chosen):.1f}"
    return rows


def _warmed(pack: Pack, system: str) -> Engine:
    translator = Engine(pack, system)
    translator.translate(_WARM_UP)
    return translator

"""Learns, from a corrected sentence, the phrases that other sentences should translate the same way.

A wrong rule spoils many sentences and a missed one costs another correction, so whatever is unclear is left out.
"""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import groupby

from smt.personal import word_classes as classes
from smt.personal.comparison import Comparison, Source, Target, Translate
from smt.personal.memory import VERB_MARK
from smt.text.checks.english import is_plain, is_stand_in
from smt.text.normalise import has_chinese
from smt.text.tokens import Slot

MAX_CHINESE_WORDS = 4
MAX_ENGLISH_WORDS = 6
_INSIDE_NAMES = ("of", "and", "&", "'s", "the")
_COUNT = re.compile(f"{Slot.NUMBER}|{Slot.AMOUNT}|[些几两多]|(?<![我你他她它咱])们")
_ONLY_BEFORE_A_VERB = classes.MODALS | {"i", "he", "she", "we", "they", "who", "please"}
_BEFORE_A_VERB = _ONLY_BEFORE_A_VERB | {"you", "it", "to", "not", "never", "also", "just", "already"}


def learn(chinese: str, english: str, translate: Translate, vocabulary: Container[str]) -> list[tuple[str, str]]:
    """Pairs of Chinese and English. A verb's English begins with VERB_MARK."""
    comparison = Comparison(chinese, english, translate, vocabulary)
    changes = list(_changes(comparison.targets))
    unexplained = sum(not all(target.sources for target in change) for change in changes)
    claims = [_chinese_of(change, comparison, is_only=unexplained == 1) for change in changes]
    phrases = {}
    for change, claim in zip(changes, claims, strict=True):
        if not claim or any(other is not claim and not other.isdisjoint(claim) for other in claims):
            continue
        sources, targets = _whole_phrase(claim, change, comparison)
        text = chinese[sources[0].span[0] : sources[-1].span[1]]
        if _is_self_contained(text, sources, targets) and not _changes_negation(sources, targets, comparison):
            wording = english[targets[0].span[0] : targets[-1].span[1]]
            if plain := _without_inflection(wording, sources, targets, comparison):
                phrases[text] = plain
    return list(phrases.items())


def _changes(targets: Sequence[Target]) -> Iterator[list[Target]]:
    """Each name that has a changed word, each changed verb, and each run of other changed words."""

    def kind(target: Target) -> str:
        around = targets[max(0, target.index - 1) : target.index + 2 : 2]
        if target.is_name or (target.word in _INSIDE_NAMES and sum(other.is_name for other in around) == 2):
            return "name"
        if target.kept or not classes.is_content(target.word):
            return ""
        return "verb" if _previous(target, targets) in _BEFORE_A_VERB else "words"

    for name, group in groupby(targets, kind):
        change = list(group)
        if name and not all(target.kept for target in change):
            yield change


def _chinese_of(change: list[Target], comparison: Comparison, is_only: bool) -> set[Source]:
    """The words that a change translates: those known to, and for new English, those whose old English is gone."""
    known = {source for target in change for source in target.sources}
    if all(target.sources for target in change):
        return known
    runs = [list(run) for lost, run in groupby(comparison.sources, comparison.is_lost) if lost]
    if known:
        runs = [run for run in runs if any(run[0].index - 1 <= s.index <= run[-1].index + 1 for s in known)]
    else:
        runs = runs if is_only and len(runs) == 1 else [run for run in runs if _stood_at(run, change, comparison)]
        if len(runs) != 1:
            return set()
    sources = sorted(known.union(*runs), key=lambda source: source.index)
    for edge in (0, -1):  # in 看老舅, the verb is no part of Uncle Bo
        while (
            sources[edge] not in known
            and sum(len(source.text) for source in sources) - len(sources[edge].text) >= 2
            and sources[edge].is_verb
        ):
            del sources[edge]
    return set(sources)


def _stood_at(run: list[Source], change: list[Target], comparison: Comparison) -> bool:
    """Whether the run's old English lay between the same kept words as the change does."""
    kept = [(t.index, t.place) for t in comparison.targets if t.place is not None and t.word not in classes.ARTICLES]
    left = next((place for index, place in reversed(kept) if index < change[0].index), -1)
    right = next((place for index, place in kept if index > change[-1].index), len(comparison.before))
    places = [place for source in run for place in source.places]
    return bool(places) and left < min(places) and max(places) < right


def _whole_phrase(
    claim: set[Source], change: list[Target], comparison: Comparison
) -> tuple[list[Source], list[Target]]:
    """Adds the words that were kept of the same Chinese. One character means too many things, so it takes the next."""
    first, last = min(source.index for source in claim), max(source.index for source in claim)
    around = comparison.targets[max(0, change[0].index - 1) : change[-1].index + 2]
    if first == last and len(comparison.sources[first].text) == 1:
        beside = {s.index for t in around if classes.is_content(t.word) for s in t.sources}
        last += last + 1 in beside and not comparison.sources[last + 1].is_verb
    sources = comparison.sources[first : last + 1]
    linked = [t for t in comparison.targets if classes.is_content(t.word) and not set(t.sources).isdisjoint(sources)]
    indexes = [target.index for target in change + linked]
    return sources, comparison.targets[min(indexes) : max(indexes) + 1]


def _is_self_contained(text: str, sources: list[Source], targets: list[Target]) -> bool:
    """Whether the two sides say the same and nothing else, with no pronoun, tense, negation or number on either."""
    if len(sources) > MAX_CHINESE_WORDS or len(targets) > MAX_ENGLISH_WORDS or len(text) < 2 or not has_chinese(text):
        return False
    if not all(source.is_content for source in (sources[0], sources[-1])):
        return False
    if not all(source.is_content or source.text == "的" for source in sources):
        return False
    content = [target for target in targets if classes.is_content(target.word)]
    return all(set(target.sources) <= set(sources) for target in content) and all(
        target in content or target.word in _INSIDE_NAMES for target in targets
    )


def _changes_negation(sources: list[Source], targets: list[Target], comparison: Comparison) -> bool:
    """When "don't like" becomes "hate", 喜欢 has not come to mean "hate"."""
    if all(target.is_name for target in targets if classes.is_content(target.word)):
        return False
    negations = sum(is_plain(word.lower()) for word in comparison.before)
    if negations != sum(is_plain(target.word) for target in comparison.targets):
        return True
    said = [word for source in sources for word in comparison.said(source)]
    return any(map(is_stand_in, said)) != any(is_stand_in(target.word) for target in targets)


def _without_inflection(wording: str, sources: list[Source], targets: list[Target], comparison: Comparison) -> str:
    """The English as other sentences can use it, or "" if it cannot be parted from this sentence's tense."""
    first, last = targets[0], targets[-1]
    if first.index == 0 and not first.is_name:
        wording = wording[0].lower() + wording[1:]
    if first.is_name or last.is_name:
        return wording
    previous = _previous(first, comparison.targets)
    following = [target.word for target in comparison.targets[last.index + 1 : last.index + 2]]
    inflected = classes.is_past(first.word) or classes.is_participle(first.word)
    takes_object = not (classes.DETERMINERS | classes.OBJECTS).isdisjoint(following)
    stands_as_verb = previous in _BEFORE_A_VERB or (first.index == 0 and takes_object)
    if classes.is_past(last.word):
        return ""
    if (sources[0].is_verb and (len(sources) == 1 or stands_as_verb)) or previous in _ONLY_BEFORE_A_VERB:
        is_plain_form = not inflected and classes.singular(first.word) == first.word
        return VERB_MARK + wording if stands_as_verb and is_plain_form else ""
    if inflected and len(targets) == 1 and previous in classes.BE_AND_HAVE:
        return ""
    if _is_counted(sources, comparison):
        return wording.removesuffix(last.text) + classes.singular(last.word)
    return wording


def _is_counted(sources: list[Source], comparison: Comparison) -> bool:
    """Whether a plural would come from this sentence, or from the correction, and not from the phrase itself."""
    near = comparison.sources[max(0, sources[0].index - 2) : sources[-1].index + 2]
    start = min((place for source in sources for place in source.places), default=0)
    return any(_COUNT.search(source.text) for source in near if source not in sources) or (
        start > 0 and comparison.before[start - 1].lower() in ("a", "an")
    )


def _previous(target: Target, targets: Sequence[Target]) -> str:
    word = targets[target.index - 1].word if target.index else ""
    return "not" if word.endswith("n't") else word

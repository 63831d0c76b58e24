"""Learns, from a corrected sentence, the phrases that other sentences should translate the same way.

A wrong rule spoils many sentences and a missed one costs another correction, so whatever is unclear is left out.
"""

from collections.abc import Iterator
from itertools import groupby

from smt.pack.folder import Pack
from smt.personal import word_classes as classes
from smt.personal.comparison import Comparison, Source, Target, Translate
from smt.personal.inflection import BEFORE_A_VERB, without_inflection
from smt.text.checks.chinese import find_negations
from smt.text.checks.english import is_plain, is_stand_in
from smt.text.english import is_word
from smt.text.normalise import has_chinese
from smt.text.prepare import Preparer

MAX_CHINESE_WORDS = 4
MAX_ENGLISH_WORDS = 6
_COMMON = 100  # uses in the corpus, from which the grammar knows a word's senses better than one sentence can show
_INSIDE_NAMES = ("of", "and", "&", "'s", "the")
_BEFORE_AN_ADJECTIVE = tuple("很真太挺好最更不")


def learn(chinese: str, english: str, translate: Translate, pack: Pack) -> list[tuple[str, str]]:
    """Pairs of Chinese and English. A verb's English begins with "to"."""
    comparison = Comparison(chinese, english, translate, pack.grammar.english.ids)
    counts = pack.load(Preparer, "text").segmenter.counts
    changes = list(_changes(comparison))
    unexplained = sum(not all(target.sources for target in change) for change in changes)
    claims = [_chinese_of(change, comparison, is_only=unexplained == 1) for change in changes]
    phrases = {}
    for change, claim in zip(changes, claims, strict=True):
        if not claim or any(other is not claim and not other.isdisjoint(claim) for other in claims):
            continue
        sources, targets = _whole_phrase(claim, change, comparison)
        if _opens_with_a_stray_verb(sources, targets, comparison):
            targets = targets[1:]
        text = chinese[sources[0].span[0] : sources[-1].span[1]]
        if not _is_self_contained(text, sources, targets) or _changes_negation(sources, targets, comparison):
            continue
        is_common = min(counts.get(source.text, 0) for source in sources) >= _COMMON
        if (is_common or len(text) == 1) and not _is_deliberate(sources, targets, comparison):
            continue
        if len(text) == 1 and (sources[0].is_verb or chinese.endswith(_BEFORE_AN_ADJECTIVE, 0, sources[0].span[0])):
            continue  # one character has too many senses, unless it is a noun
        wording = english[targets[0].span[0] : targets[-1].span[1]]
        if plain := without_inflection(wording, sources, targets, comparison):
            phrases[text] = plain
    return list(phrases.items())


def _changes(comparison: Comparison) -> Iterator[list[Target]]:
    """Each name that has a changed word, each changed verb, and each run of other changed words."""

    def kind(target: Target) -> str:
        around = comparison.targets[max(0, target.index - 1) : target.index + 2 : 2]
        joins = target.word in _INSIDE_NAMES and not (target.word == "and" and target.kept)
        if target.is_name or (joins and sum(other.is_name for other in around) == 2):
            return "name"
        if target.kept or not target.is_content:
            return ""
        return "verb" if comparison.word_before(target) in BEFORE_A_VERB else "words"

    for name, group in groupby(comparison.targets, kind):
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
            and (sources[edge].is_verb or (edge == -1 and _is_unsaid_character(sources[edge], comparison)))
        ):
            del sources[edge]
    return set(sources)


def _is_unsaid_character(source: Source, comparison: Comparison) -> bool:
    return len(source.text) == 1 and not any(map(classes.is_content, comparison.said(source)))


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
        beside = {s.index for t in around if t.is_content for s in t.sources}
        last += last + 1 in beside and not comparison.sources[last + 1].is_verb
    sources = comparison.sources[first : last + 1]
    linked = [t for t in comparison.targets if t.is_content and not set(t.sources).isdisjoint(sources)]
    indexes = [target.index for target in change + linked]
    return sources, comparison.targets[min(indexes) : max(indexes) + 1]


def _opens_with_a_stray_verb(sources: list[Source], targets: list[Target], comparison: Comparison) -> bool:
    """In "go get malatang" for 去吃麻辣烫, "get" is the English of the verb before the phrase."""
    first, before = targets[0], comparison.sources[: sources[0].index][-1:]
    if len(targets) == 1 or first.is_name or first.sources or not classes.is_irregular_verb(first.word):
        return False
    return comparison.word_before(first) not in classes.DETERMINERS and any(
        verb.is_verb and comparison.is_lost(verb) for verb in before
    )


def _is_self_contained(text: str, sources: list[Source], targets: list[Target]) -> bool:
    """Whether the two sides say the same and nothing else, with no pronoun, tense, negation or number on either."""
    if len(sources) > MAX_CHINESE_WORDS or len(targets) > MAX_ENGLISH_WORDS or not has_chinese(text):
        return False
    if not all(source.is_content for source in (sources[0], sources[-1])):
        return False
    if not all(source.is_content or source.text == "的" for source in sources):
        return False
    content = [target for target in targets if target.is_content]
    return all(set(target.sources) <= set(sources) for target in content) and all(
        target in content or target.word in _INSIDE_NAMES for target in targets
    )


def _is_deliberate(sources: list[Source], targets: list[Target], comparison: Comparison) -> bool:
    """Whether the user meant this very phrase, and did not just put the whole sentence another way."""
    if any(target.is_name or target.is_rare for target in targets):
        return True
    places = {place for source in sources for place in source.places}
    old = [word.lower() for place, word in enumerate(comparison.before) if place not in places]
    new = [target.word for target in comparison.targets if target not in targets]
    old, new = ([word for word in words if is_word(word) and word not in classes.ARTICLES] for words in (old, new))
    if old == new:
        return True
    # Otherwise only a noun put in a noun's place, in a sentence whose other content is as it was.
    start = min(places, default=0)
    before_old = comparison.before[start - 1].lower() if start else ""
    is_noun = {before_old, comparison.word_before(targets[0])} <= classes.DETERMINERS
    return is_noun and set(map(classes.stem, filter(classes.is_content, new))) <= set(map(classes.stem, old))


def _changes_negation(sources: list[Source], targets: list[Target], comparison: Comparison) -> bool:
    """When "don't like" becomes "hate", 喜欢 has not come to mean "hate"."""
    if all(target.is_name for target in targets if target.is_content):
        return False
    negations = sum(is_plain(word.lower()) for word in comparison.before)
    if negations != sum(is_plain(target.word) for target in comparison.targets):
        return True
    said = [word for source in sources for word in comparison.said(source)]
    if any(negation.firm for negation in find_negations([source.text for source in sources])):
        return True  # 跟不上 is not "follow", though "can't follow" is right
    return any(map(is_stand_in, said)) != any(is_stand_in(target.word) for target in targets)

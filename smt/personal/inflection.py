"""Keeps one sentence's tense and number out of the phrases that it teaches."""

from smt.personal import word_classes as classes
from smt.personal.comparison import Comparison, Source, Target
from smt.personal.memory import VERB_MARK
from smt.text.patterns import regex
from smt.text.tokens import Slot

_OPENINGS = ("", ".", "!", "?", ",", ":", '"')
_COUNT = regex(f"{Slot.NUMBER}|{Slot.AMOUNT}|[些几两多三四五六七八九十]|(?<![我你他她它咱])们")
_ONLY_BEFORE_A_VERB = classes.MODALS | {"i", "he", "she", "we", "they", "who", "please"}
BEFORE_A_VERB = _ONLY_BEFORE_A_VERB | {"you", "it", "to", "not", "never", "also", "just", "already"}


def without_inflection(wording: str, sources: list[Source], targets: list[Target], comparison: Comparison) -> str:
    """The English as other sentences can use it, or "" if it cannot be parted from this sentence's tense."""
    first, last = targets[0], targets[-1]
    previous = comparison.word_before(first)
    if previous in _OPENINGS and not first.is_name:
        wording = wording[0].lower() + wording[1:]
    if first.is_name or last.is_name:
        return wording
    following = [target.word for target in comparison.targets[last.index + 1 : last.index + 2]]
    inflected = classes.is_past(first.word) or classes.is_participle(first.word)
    takes_object = not (classes.DETERMINERS | classes.OBJECTS).isdisjoint(following)
    stands_as_verb = previous in BEFORE_A_VERB or (previous in _OPENINGS and takes_object)
    if classes.is_past(last.word):
        return ""
    is_verb = previous in _ONLY_BEFORE_A_VERB or (stands_as_verb and takes_object)
    if is_verb or (sources[0].is_verb and (len(sources) == 1 or stands_as_verb)):
        is_plain_form = not inflected and classes.singular(first.word) == first.word
        return VERB_MARK + wording if stands_as_verb and is_plain_form else ""
    if inflected and len(targets) == 1 and previous in classes.BE_AND_HAVE:
        return ""
    if last.sources and last.word != classes.singular(last.word) and not _was_plural(sources, comparison):
        return ""  # "kid" became "children"
    if _is_counted(sources, comparison):
        return wording.removesuffix(last.text) + classes.singular(last.word)
    return wording


def _was_plural(sources: list[Source], comparison: Comparison) -> bool:
    return any(word != classes.singular(word) for source in sources for word in comparison.said(source))


def _is_counted(sources: list[Source], comparison: Comparison) -> bool:
    """Whether a plural would come from this sentence, or from the correction, and not from the phrase itself."""
    near = comparison.sources[max(0, sources[0].index - 2) : sources[-1].index + 2]
    start = min((place for source in sources for place in source.places), default=0)
    return any(_COUNT.search(source.text) for source in near if source not in sources) or (
        start > 0 and comparison.before[start - 1].lower() in ("a", "an")
    )

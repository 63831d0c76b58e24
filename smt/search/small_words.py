"""Gives a wording another's small words and endings, where the two say the same things in the same order."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from smt.personal.word_classes import ARTICLES, BE_AND_HAVE, stem, tense
from smt.search.wording import Wording
from smt.text.patterns import regex

_PERSONS = {
    "我": "i me my myself",
    "我们": "we us our ourselves",
    "你": "you your yourself",
    "您": "you your yourself",
    "你们": "you your yourselves",
    "他": "he him his himself",
    "她": "she her herself",
    "他们": "they them their themselves",
    "她们": "they them their themselves",
}
_HELPERS = "do does did will 'll it there that how what any some to of in on at for with as about and ,"
_SMALL = ARTICLES | BE_AND_HAVE | set(" ".join([_HELPERS, *_PERSONS.values()]).split())
_PLAIN_NOT = regex("(?:do|does|did|is|are|was|were|have|has|had)n't")


def with_small_words(wording: Wording, other: Sequence[str], chinese: Sequence[str]) -> Wording | None:
    """None if `other` differs in more than that, or in its tense, its verb or the persons whom the Chinese names.

    A new word joins the step of the one that it replaces, or else of its neighbour, so the tree keeps its shape.
    """
    own, new = ([word.lower() for word in words] for words in (wording.words, other))
    if not own or own == new or not _keeps_verb(own, new) or not _keeps_persons(own, new, chinese):
        return None
    result = Wording([], [], [], wording.doubts)
    matcher = SequenceMatcher(None, list(map(_key, own)), list(map(_key, new)), autojunk=False)
    for change, start, end, other_start, other_end in matcher.get_opcodes():
        if change != "equal" and not _SMALL.issuperset(own[start:end] + new[other_start:other_end]):
            return None
        for at, taken in enumerate(range(other_start, other_end), start):
            place = min(at, end - 1) if end > start else min(start, len(own) - 1)
            result.words.append(wording.words[place] if at < end and own[at] == new[taken] else other[taken])
            result.steps.append(wording.steps[place])
            result.masks.append(wording.masks[place] if at < end else 0)
    return result


def _keeps_verb(own: Sequence[str], new: Sequence[str]) -> bool:
    """A form of "be" or "have" may be the only verb: "had surgery"."""
    return tense(own) == tense(new) and (BE_AND_HAVE.isdisjoint(own) or not BE_AND_HAVE.isdisjoint(new))


def _keeps_persons(own: Sequence[str], new: Sequence[str], chinese: Sequence[str]) -> bool:
    named = [_PERSONS[word].split() for word in chinese if word in _PERSONS]
    person_of = {form: forms[0] for forms in named for form in forms}
    before, after = (dict.fromkeys(person_of[word] for word in words if word in person_of) for words in (own, new))
    made_subject = any(person in new and person not in own for person in before)  # "I told him" as "he told him"
    return not made_subject and list(before) == [person for person in after if person in before]


def _key(word: str) -> str:
    return word if word in _SMALL else "not" if _PLAIN_NOT.fullmatch(word) else stem(word)

"""From what was heard to what is shown, the same for a live session and a recording."""

import re
from itertools import takewhile

from asr.recogniser import Heard
from kouyi.live.events import Partial, Utterance
from kouyi.translator import Translator
from smt.text.normalise import has_chinese, normalise

_MOST_HINTS, _LONGEST_HINT = 2000, 12
_WHOLE_CLAUSES = re.compile(r".*[，。？！；](?=.)")
_WHOLE_SENTENCES = re.compile(r".*[。？！]")


def hints(translator: Translator) -> list[str]:
    """The newest terms of the glossary, for the recogniser."""
    terms = reversed(translator.glossary.terms()[-_MOST_HINTS:])
    return [normalise(term.chinese).text for term in terms if len(term.chinese) <= _LONGEST_HINT]


def interpret(heard: Heard, start: float, end: float, translator: Translator) -> Utterance:
    if heard.is_english:
        return Utterance(start, end, "", heard.text, heard.doubts)
    translation = translator.translate(heard.text)
    return Utterance(start, end, heard.text, translation.english, heard.doubts + translation.doubts, translation)


def interpret_draft(id: int, heard: Heard, settled: str, translator: Translator) -> Partial:
    """English settles a whole sentence at a time, since a later clause may reorder an earlier one."""
    if heard.is_english:
        return Partial(id, "", "", "", heard.text)
    sentences = match[0] if (match := _WHOLE_SENTENCES.match(settled)) else ""
    settled_english = translator.translate(sentences).english if sentences else ""
    tentative_english = translator.translate(heard.text.removeprefix(sentences), quick=True).english
    if settled_english and tentative_english:
        tentative_english = f" {tentative_english}"
    return Partial(id, settled, heard.text.removeprefix(settled), settled_english, tentative_english)


def agreed_clauses(earlier: Heard, later: Heard) -> str:
    """The whole Chinese clauses that two drafts both begin with and go on from."""
    agreed = takewhile(lambda pair: pair[0] == pair[1], zip(earlier.text, later.text, strict=False))
    match = _WHOLE_CLAUSES.match(later.text[: len(list(agreed))])
    return match[0] if match and has_chinese(match[0]) and not later.doubts else ""


def as_spoken(english: str, doubtful: bool) -> str:
    """A listener cannot see the doubts, so a doubtful line must not sound sure."""
    return f"Possibly: {english}" if doubtful else english

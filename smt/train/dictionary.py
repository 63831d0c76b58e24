"""Turns CC-CEDICT's definitions into short translations."""

import re
from collections import defaultdict
from pathlib import Path

from smt.errors import InputError
from smt.text.normalise import HAN_RUN, has_chinese, normalise
from smt.train.cedict import read_entries

MAX_GLOSSES = 3
_MAX_GLOSS_WORDS = 5
_POINTER = re.compile(
    rf"(?:variant of|^see(?: also)?|abbr\. (?:for|of)|same as|also written) (?:\S+\|)?({HAN_RUN.pattern})"
)
_ASIDE = re.compile(r"\([^()]*\)|\[[^]]*\]")
_CITATION = re.compile(rf"\S*{HAN_RUN.pattern}\S*")
_NOT_A_TRANSLATION = re.compile(
    r"\b(?:variant of|classifier|used (?:in|as|to|for|after|before)|abbr\.|pr\.|surname|particle|radical|suffix|prefix"
    r"|phonetic|interjection|also written|same as|erhua|esp\.|e\.g\.|i\.e\.)|^(?:see |CL:|also |cf\b|old name|name of)"
    r"|\.\.\.|[~=:\"()]|^-|-$"
)
_PLACEHOLDERS = [
    (re.compile(r"^(?:fig\.|lit\.|lit\. and fig\.) "), ""),
    (re.compile(r"^to (?:be (?=\w+$))?(?=\w)"), ""),
    (re.compile(r" (?:sb|sth|sb or sth|etc\.?)$"), ""),
    (re.compile(r"\bsb\b"), "someone"),
    (re.compile(r"\bsth\b"), "something"),
]


def read_dictionary(path: Path) -> dict[str, list[str]]:
    """Each normalised headword that has a usable translation, with its first few."""
    senses: dict[str, list[tuple[bool, str]]] = defaultdict(list)
    for entry in read_entries(path):
        if HAN_RUN.fullmatch(entry.chinese):
            senses[entry.chinese] += [(entry.proper, sense) for sense in entry.senses]
    if not senses:
        raise InputError(f"{path} has no entries in CC-CEDICT's format")
    glosses = {word: _glosses(entries) for word, entries in senses.items()}
    for word, entries in senses.items():
        if not glosses[word]:
            targets = (target for _, sense in entries for target in _POINTER.findall(sense))
            glosses[word] = next(filter(None, (glosses.get(normalise(target).text) for target in targets)), [])
    return {word: english for word, english in glosses.items() if english}


def _glosses(senses: list[tuple[bool, str]]) -> list[str]:
    ranked: list[tuple[int, str]] = []
    for position, (proper, sense) in enumerate(senses):
        marginal = bool(re.search(r"\blit\. |\((?:old|archaic|literary|dialect|onom\.)\)", sense))
        sense = _ASIDE.sub("", _ASIDE.sub("", sense))
        for rank, part in enumerate(sense.split(";")):
            if gloss := _shorten(part, proper):
                ranked.append((position + rank + 3 * marginal, gloss))
    ordered = list(dict.fromkeys(gloss for _, gloss in sorted(ranked, key=lambda item: item[0])))
    short = [gloss for gloss in ordered if len(gloss.split()) <= _MAX_GLOSS_WORDS]
    return short[:MAX_GLOSSES] or [gloss for gloss in ordered if len(gloss.split()) <= 2 * _MAX_GLOSS_WORDS - 1][:1]


def _shorten(part: str, proper: bool) -> str:
    gloss = part.split(",")[0]
    if proper:  # "Hanyang district of Wuhan" names the place and then explains it
        gloss = re.split(r" (?:or|in) | (?=(?:county|district|city|town|township|prefecture)\b)", gloss)[0]
        gloss = _CITATION.sub("", gloss) if gloss.strip()[:1].isupper() else gloss
    gloss = " ".join(gloss.split())
    for pattern, replacement in _PLACEHOLDERS:
        gloss = pattern.sub(replacement, gloss)
    if has_chinese(gloss) or _NOT_A_TRANSLATION.search(gloss) or not re.search("[A-Za-z]", gloss):
        return ""
    return gloss.rstrip("!?")

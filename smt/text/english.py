"""English as the models see it (words, with clitics and marks split off) and as people write it."""

import re
from collections.abc import Sequence

from smt.text.patterns import regex
from smt.text.tokens import Slot

CLITICS = frozenset({"'s", "'m", "'re", "'ll", "'ve", "'d", "'"})
_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "–": "-", "\u00a0": " "})
_WORD = regex(
    rf"""{"|".join(Slot)}
    | (?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|vs)\.
    | (?:[A-Za-z]\.){{2,}}                  # U.S. and a.m.
    | '(?i:s|m|re|ll|ve|d)\b
    | \d+(?:[.,:]\d+)+
    | \w+(?:(?:-|'(?!(?i:s|m|re|ll|ve|d)\b))\w+)*  # "don't" stays whole, so that it cannot come apart in search
    | \.\.\. | \S""",
    re.VERBOSE,
)
_CLOSING = CLITICS | {".", ",", "?", "!", ";", ":", ")", "]", "%", "...", "-", "/", "’", "~"}
_OPENING = frozenset({"(", "[", "$", "£", "€", "¥", "#", "-", "/", "‘"})
_OPENING_TAG, _CLOSING_TAG = regex(r"<(\w+)[^<>]*>"), regex(r"</\w+>")
_ENDS = frozenset(".?!")
_SHORTENED = regex(r"(?<![\w'’])(?:\w|Co|Inc|Ltd|etc)\.$")
_VOWEL_SOUND = regex(
    r"(?!(?i:eu|ewe|onc?e\b|uni(?![mnd])|u[bfkrst][aeiou]|ukr)|U[A-Z.])"
    r"(?:(?i:[aeiou]|hour|honest|honou?r|heir)|8|1[18](?:,\d{3})*(?!\d)|[FHLMNRSX](?:[A-Z\d]{0,3}\b))"
)


class Literal(str):
    """An item to be written exactly as it is: never capitalised, nor taken for a mark."""


def split_words(text: str) -> list[str]:
    return _WORD.findall(text.translate(_PLAIN_MARKS))


def is_word(word: str) -> bool:
    return any(map(str.isalnum, word))


def agree_article(article: str, following: str) -> str:
    """Chooses "a" or "an", which a language model cannot do before a slot."""
    return article[0] + "n" if _VOWEL_SOUND.match(following) else article[0]


def join_words(words: Sequence[str], capital: bool = False) -> str:
    """Spaces `words`, and capitalises each sentence after the first; with `capital`, that one too."""
    pieces: list[str] = []
    attached, quoting, article = True, False, -1
    for word in words:
        free = not isinstance(word, Literal)
        closing = word in _CLOSING if free else bool(_CLOSING_TAG.fullmatch(word))
        opening = word in _OPENING if free else bool((tag := _OPENING_TAG.fullmatch(word)) and f"</{tag[1]}>" in words)
        if free and word == '"':
            closing, opening, quoting = quoting, not quoting, not quoting
        if word == "." and free and pieces and pieces[-1].endswith("."):
            capital = True
            continue
        if article >= 0 and word[:1].isalnum():
            pieces[article] = agree_article(pieces[article], word)
        if not (attached or closing):
            pieces.append(" ")
        article = len(pieces) if free and word in ("a", "an") else -1
        pieces.append(word[0].upper() + word[1:] if capital and free and word.split(" ")[0].islower() else word)
        ends = word in _ENDS if free else word.endswith(tuple(_ENDS)) and " " in word and not _SHORTENED.search(word)
        capital = ends or (capital and (opening or not is_word(word)))
        attached = opening
    return "".join(pieces)

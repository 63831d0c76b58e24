"""The spellings under which terms and corrected sentences are looked up."""

import re
import string

from smt.text.normalise import normalise
from smt.text.patterns import regex

_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_THOUSANDS = regex(r"(?<=\d),(?=\d{3}(?!\d))")
_PAUSES = regex(r"[\s,、。.!]+")
# Without its comma each of these says something else: 不，要 is not 不要, and 三十，五个 is not 三十五个.
_TELLING_COMMA = regex(
    "(?<=[不没]),(?=[要是去会能对行好可有用想喜])|(?<=[十百千万]),(?=[二两三四五六七八九])"
    "|(?<=[二两三四五六七八九]),(?=[十百])"
)


def fold_case(text: str) -> str:
    """Unlike `str.lower`, never changes a text's length."""
    return text.translate(_LOWER)


def term_key(chinese: str) -> str:
    return fold_case(normalise(chinese).text)


def sentence_key(chinese: str) -> str:
    return without_pauses(normalise(chinese).text)


def without_pauses(normalised: str) -> str:
    """Drops commas and full stops, except where they change the sense (3.5 is not 35). A question mark stays."""
    text = _THOUSANDS.sub("", fold_case(normalised))

    def kept(pause: re.Match[str]) -> str:
        if _TELLING_COMMA.match(text, pause.start()):
            return ","
        if not text[pause.end() : pause.end() + 1].isdigit():
            return ""
        if pause[0] == ".":
            return "."
        return "," if text[pause.start() - 1 : pause.start()].isdigit() else ""

    return re.sub(r"\?+", "?", _PAUSES.sub(kept, text))

"""Digits that name something and have no value: 幺三八零零幺三八零零零, 八零六, 138-0013-8000, 12A."""

import re

from smt.text.numbers.context import CLASSIFIERS, Context
from smt.text.numbers.numerals import Number, digits_of, stands_apart
from smt.text.numbers.wording import UNITS, span
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

_SPOKEN = regex(r"[零〇○幺一二三四五六七八九]{2,}")
_MOBILE = regex(r"(1[3-9]\d)(\d{4})(\d{4})")
_WRITTEN = regex(
    r"""
    (?<=\+)\d{1,3}(?:[ -]?\d){7,}   # +86 138 0013 8000
    | \d+(?:[-/.:]\d+){2,}          # 138-0013-8000, 1.2.3
    | \d{3,4}(?:\ \d{3,4}){2,}(?!\d)
    | 0\d+(?:[ -]\d+)?              # 010-12345678
    | \d{3,4}-\d{4,}(?<!00)(?!\d)   # 555-1234, but 500-1000 is a range
    | \d+[/:]\d+                    # 140/90
    | \d+\.\d{9,}
    """,
    re.VERBOSE,
)
_DASHED = regex(r"\d+-\d+")
_LETTERED = regex(r"\d+(?:\.\d+)?[A-Za-z][A-Za-z\d]*")


def read_spoken_code(context: Context, start: int) -> Span | None:
    match = _SPOKEN.match(context.text, start)
    if match is None:
        return None
    end = match.end()
    if context.at(end, "十百千万亿") or (end - start > 3 and stands_apart(context.text, end - 1)):
        end -= 1  # the last digit begins the next word
    written = context.text[start:end]
    # Two digits are a code only if they could be nothing else: 七八个, 四年零三个月.
    unmistakable = len(written) == 2 and not set(written).isdisjoint("零〇幺")
    if len(written) < 3 and not (unmistakable and not context.at(end, CLASSIFIERS + "点月")):
        return None
    if written.startswith("一二三") and context.at(start - 1, "数喊"):  # counting aloud
        return None
    digits = digits_of(written)
    wordings = ["-".join(mobile.groups())] if (mobile := _MOBILE.fullmatch(digits)) else []
    spelt = " ".join(UNITS[int(digit)] for digit in digits)
    return span(
        start, end, Slot.NUMBER, [*wordings, digits, spelt, spelt.replace("zero", "oh"), spelt.replace(" ", "-")]
    )


def read_written_code(context: Context, number: Number) -> Span | None:
    """Kept as it was typed."""
    match = _WRITTEN.match(context.text, number.start)
    if match is None and number.upper is None:
        match = _DASHED.match(context.text, number.start)  # 3-2 is no range
    if match is None:
        return None
    start = number.start - len(context.before(number.start, ("+",)))
    return Span(start, match.end(), Slot.NUMBER, context.text[start : match.end()])


def read_lettered_code(context: Context, number: Number) -> Span | None:
    match = _LETTERED.match(context.text, number.start)
    return Span(number.start, match.end(), Slot.VERBATIM, match[0]) if match else None

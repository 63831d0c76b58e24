"""Digits that name something and have no value: 幺三八零零幺三八零零零, 八零六, 138-0013-8000, 12A."""

import re

from smt.text.numbers.context import Context
from smt.text.numbers.numerals import MAX_DIGITS, digits_of
from smt.text.numbers.wording import UNITS, span
from smt.text.tokens import Slot, Span

_SPOKEN = re.compile(r"[零〇○幺一二三四五六七八九]{2,}")
_GROUPED = re.compile(
    r"\d+(?:[-/.:]\d+){2,}|\d{3,4}(?: \d{3,4}){2,}(?!\d)|0\d+(?:-\d+)?(?![\d.:月点号日时])|\d{3,4}-\d{4,}|\d+[/:]\d+"
    rf"|\d{{{MAX_DIGITS + 1},}}|\d+\.\d{{9,}}"
)
_LETTERED = re.compile(r"\d+(?:\.\d+)?[A-Za-z][A-Za-z\d]*")
_MOBILE = re.compile(r"(1[3-9]\d)(\d{4})(\d{4})")


def read_spoken_code(context: Context, start: int) -> Span | None:
    match = _SPOKEN.match(context.text, start)
    if match is None:
        return None
    written = match[0]
    if context.at(match.end(), "十百千万亿"):
        written = written[:-1] if len(written) > 3 else ""
    elif len(written) > 3 and context.after(match.end() - 1, ("一起", "一共", "一直", "一定")):
        written = written[:-1]
    if len(written) < 3 and not (written and set(written) & set("零〇幺") and not context.at(match.end(), "点")):
        return None
    digits = digits_of(written)
    wordings = ["-".join(mobile.groups())] if (mobile := _MOBILE.fullmatch(digits)) else []
    spelt = " ".join(UNITS[int(digit)] for digit in digits)
    wordings += [digits, spelt, spelt.replace("zero", "oh"), spelt.replace(" ", "-")]
    return span(start, start + len(written), Slot.NUMBER, wordings)


def read_written_code(context: Context, start: int) -> Span | None:
    """Kept as it was typed."""
    match = _GROUPED.match(context.text, start)
    if match is None or (match[0].count("-") == 1 and match[0].endswith("00") and match[0][0] != "0"):
        return None  # 500-1000 is a range
    start -= len(context.before(start, ("+",)))
    return Span(start, match.end(), Slot.NUMBER, context.text[start : match.end()])


def read_lettered_code(context: Context, start: int) -> Span | None:
    match = _LETTERED.match(context.text, start)
    return Span(start, match.end(), Slot.VERBATIM, match[0]) if match else None

"""One pass over a text, which offers each numeral to the readers in turn."""

import re

from smt.text.numbers.clock import read_clock
from smt.text.numbers.codes import read_lettered_code, read_spoken_code, read_written_code
from smt.text.numbers.context import Context
from smt.text.numbers.counts import read_count
from smt.text.numbers.dates import read_date, read_year
from smt.text.numbers.lookalikes import owned_by_word, word_around
from smt.text.numbers.measures import read_half, read_measure
from smt.text.numbers.money import read_money
from smt.text.numbers.numerals import read_number
from smt.text.numbers.ratios import read_discount, read_hundred_percent, read_ratio
from smt.text.segment import Segmenter
from smt.text.tokens import Slot, Span

# Most numerals are a lone 一 or 两 before a word that no rule wants, and are passed over here.
_OPENING = re.compile(
    r"\d|[一两](?![个些下起直定样种切般位次件张条只本家边会](?![半小钟]))|[零〇幺二三四五六七八九十半壹贰叁肆伍陆柒捌玖拾]|百(?=分)"
)
_DIGITS = re.compile(r"\d+")


def find_quantities(text: str, segmenter: Segmenter) -> list[Span]:
    """Spans in order, none overlapping another. Every digit is in a certain one."""
    context = Context(text)
    spans: list[Span] = []
    position = 0
    while opening := _OPENING.search(text, position):
        start = opening.start()
        if digits := _DIGITS.match(text, start):
            found, position = _read_digits(context, start)
            if found is None or not found.certain or found.end < digits.end():
                found = Span(start, digits.end(), Slot.NUMBER, digits[0])
        elif owned_by_word(context, start):
            found, position = None, start + 1
        else:
            found, position = _read_characters(context, start)
            if found and found.start == start and (end := word_around(text, found, position, segmenter)):
                found, position = None, end
        if found:
            spans.append(found)
            position = context.floor = found.end
    return spans


def _read_digits(context: Context, start: int) -> tuple[Span | None, int]:
    number = read_number(context.text, start)
    found = read_year(context, start) or read_discount(context, start)
    if number and not found:
        found = read_date(context, number) or read_clock(context, number)
    found = found or read_written_code(context, start)
    if number and not found:
        found = (
            read_ratio(context, number)
            or read_money(context, number)
            or read_measure(context, number)
            or read_lettered_code(context, start)
            or read_count(context, number)
        )
    return found, start + 1


def _read_characters(context: Context, start: int) -> tuple[Span | None, int]:
    """The span, if any, and where its first numeral ends."""
    if context.at(start, "半百"):
        return read_half(context, start) or read_hundred_percent(context, start), start + 1
    if found := read_year(context, start) or read_discount(context, start) or read_spoken_code(context, start):
        return found, found.end
    number = read_number(context.text, start)
    if number is None:
        return None, start + 1
    for reader in (read_date, read_clock, read_ratio, read_money, read_measure, read_count):
        if found := reader(context, number):
            return found, min(number.end, found.end)
    return None, number.end

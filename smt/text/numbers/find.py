"""One pass over a text, which offers each numeral to the readers in turn."""

from dataclasses import replace

from smt.text.numbers.clock import read_clock
from smt.text.numbers.codes import read_lettered_code, read_spoken_code, read_written_code
from smt.text.numbers.context import Context, words
from smt.text.numbers.counts import read_count
from smt.text.numbers.dates import read_date
from smt.text.numbers.doses import read_dose, read_part_of_tablet
from smt.text.numbers.durations import read_duration
from smt.text.numbers.labels import read_label
from smt.text.numbers.lookalikes import owned_by_word, word_around
from smt.text.numbers.measures import read_half_jin, read_measure
from smt.text.numbers.money import read_free_offer, read_money, read_money_off
from smt.text.numbers.numerals import read_number
from smt.text.numbers.rates import with_rate
from smt.text.numbers.ratios import read_discount, read_hundred_percent, read_ratio
from smt.text.numbers.sizes import read_size
from smt.text.numbers.years import read_decade, read_year
from smt.text.patterns import regex
from smt.text.segment import Segmenter
from smt.text.tokens import Slot, Span

_OPENING = regex(
    r"[\d零〇幺二三四五六七八九十半壹贰叁肆伍陆柒捌玖拾]|百(?=分)"
    # Most numerals are a lone 一 or 两 before a word that no reader wants, and are passed over here.
    r"|[一两](?![个些下起直定样种切般位次件张条只本家边会](?![半小钟号码]))"
)
_DIGITS = regex(r"\d+")
_HEDGES = words("大概 大约 大约有 差不多 将近 至少 起码 超过 超过了")
# The first reader that accepts has the span. These read what need not be a well-formed number: 九八年, 八五折, 半斤.
_PATTERN_READERS = (
    read_size,
    read_year,
    read_discount,
    read_part_of_tablet,
    read_half_jin,
    read_hundred_percent,
    read_spoken_code,
)
_NUMBER_READERS = (
    read_money_off,
    read_free_offer,
    read_label,
    read_date,
    read_decade,
    read_clock,
    read_written_code,
    read_ratio,
    read_money,
    read_measure,
    read_dose,
    read_duration,
    read_lettered_code,
    read_count,
)


def find_quantities(text: str, segmenter: Segmenter) -> list[Span]:
    """Spans in order, none overlapping another. Every digit is in a certain one."""
    context = Context(text)
    spans: list[Span] = []
    position = 0
    while opening := _OPENING.search(text, position):
        start = opening.start()
        found, position = _read(context, start)
        if digits := _DIGITS.match(text, start):
            if found is None or not found.certain or found.end < digits.end():
                found = Span(start, digits.end(), Slot.NUMBER, digits[0])
        elif found and found.start == start and (end := word_around(text, found, position, segmenter)):
            found, position = None, end
        if found:
            spans.append(with_rate(context, _with_hedge(context, found)))
            position = context.floor = spans[-1].end
    return spans


def _with_hedge(context: Context, found: Span) -> Span:
    """大概二十来块 hedges twice, and English does so once."""
    if not found.english.startswith(("about ", "more than ")):
        return found
    bare = "约" if not context.follows(found.start, ("预约", "合约", "节约", "签约", "续约", "纽约", "违约")) else ""
    return replace(found, start=found.start - len(context.before(found.start, (*_HEDGES, bare))))


def _read(context: Context, start: int) -> tuple[Span | None, int]:
    """The span at `start`, if any, and where its first numeral ends."""
    if owned_by_word(context, start):
        return None, start + 1
    for pattern_reader in _PATTERN_READERS:
        if found := pattern_reader(context, start):
            return found, found.end
    number = read_number(context.text, start)
    if number is None:
        return None, start + 1
    for reader in _NUMBER_READERS:
        if found := reader(context, number):
            return found, min(number.end, found.end)
    return None, number.end

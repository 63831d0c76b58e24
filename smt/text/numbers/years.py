"""Years and decades: 二零二四年, 九八年, 公元前221年, 上世纪八十年代, 九零后."""

from smt.text.numbers.context import Context, words
from smt.text.numbers.dates import read_month
from smt.text.numbers.numerals import Number, digits_of, read_integer, read_number, value_of
from smt.text.numbers.wording import TENS, span, spell
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

_YEAR = regex(r"([\d零〇○一二三四五六七八九]{2,4}|[两二]千(?:零[一二三四五六七八九十]{1,3})?)年(?!级)")
_YEARS = regex(r"((?:1[5-9]|20)\d\d)(?:年?[-~–—]|[到至])((?:19|20)\d\d)年")
_GENERATION = regex(r"([6-90六七八九零][05零〇五])后(?![面来天悔])")
_LENGTH_OF_TIME = words("历史 的历史 多 之久 的时间 的文明 前 以上")
_AFTER_SHORT_YEAR = words("出生 生的 生人 毕业 的时候")
_ERAS = {"公元前": ("{} BC", "{} B.C.", "{} BCE"), "公元": ("AD {}", "{} AD", "{} CE", "{}")}


def read_year(context: Context, start: int) -> Span | None:
    """A year is read digit by digit, so it need not be a well-formed number."""
    if match := _GENERATION.match(context.text, start):
        return span(start, match.end(), Slot.NUMBER, [f"post-{digits_of(match[1])}s"])
    if match := _YEARS.match(context.text, start):
        return span(start, match.end(), Slot.YEAR, [match[1] + gap + match[2] for gap in (" to ", "-", " and ")])
    match = _YEAR.match(context.text, start)
    if match is None:
        return None
    written, end = match[1], match.end()
    year = int(value_of(written) or 0) if "千" in written else int(digits_of(written))
    if era := context.before(start, tuple(_ERAS)):
        return span(start - len(era), end, Slot.YEAR, [pattern.format(year) for pattern in _ERAS[era]])
    if context.at(end, "代"):
        return span(start, end + 1, Slot.YEAR, [f"the {year}s", f"the {year}'s"]) if year > 999 else None
    month = read_number(context.text, end)
    if month is not None and not context.at(month.end, "月"):
        month = None
    if year < 100 and len(written) == 2:
        if not (month or _is_short_year(context, written, end)):
            return None
        year += 2000 if year < 40 else 1900
    elif not 1000 <= year < 2200 or (not month and _is_length(context, written, year, end)):
        return None
    date = read_month(context, month, start, str(year)) if month else None
    return date or span(start, end, Slot.YEAR, [str(year), f"the year {year}", *_spoken(year)])


def _spoken(year: int) -> list[str]:
    century, rest = divmod(year, 100)
    return [spell(year), spell(year, " and "), f"{spell(century)} {'oh ' * (rest < 10)}{spell(rest)}"]


def _is_short_year(context: Context, written: str, end: int) -> bool:
    """九八年 is 1998, but 七八年 is seven or eight years, and 30年 thirty."""
    digits = digits_of(written)
    guess = written.isdecimal() or written in "一二三四五六七八九" or written == "三五"
    return digits[0] == "0" or not guess or (int(digits) > 50 and bool(context.after(end, _AFTER_SHORT_YEAR)))


def _is_length(context: Context, written: str, year: int, end: int) -> bool:
    if year % 100 or "零" in written or "〇" in written:
        return False
    if "千" in written:
        return not context.after(end, _AFTER_SHORT_YEAR)
    return year < 1600 or bool(context.after(end, _LENGTH_OF_TIME))


def read_decade(context: Context, number: Number) -> Span | None:
    start, century = number.start, ""
    if context.after(number.end, ("世纪",)) and number.whole:
        decade = read_integer(context.text, number.end + 2 + context.at(number.end + 2, "的"))
        if decade is None:
            return None
        century, number = str(number.whole - 1), decade
    elif last := context.before(start, ("上个世纪", "上世纪")):
        century, start = "19", start - len(last)
    if not context.after(number.end, ("年代",)):
        return None
    decades = [int(value) for value in (number.value, number.upper) if value is not None]
    if any(decade % 10 or not 20 <= decade <= 90 for decade in decades):
        return None
    forms = [(f"{century}{n}s", f"19{n}s", f"{n}s", f"'{n}s", TENS[n // 10][:-1] + "ies") for n in decades]
    return span(start, number.end + 2, Slot.YEAR, ["the " + " and ".join(form) for form in zip(*forms, strict=True)])

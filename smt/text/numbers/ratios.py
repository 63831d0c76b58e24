"""Percentages, fractions, discounts and scores: 百分之三十, 三分之二, 八折, 三比二."""

from dataclasses import replace
from decimal import Decimal

from smt.text.numbers.context import CLASSIFIERS, Context, words
from smt.text.numbers.numerals import Number, digits_of, read_integer, read_number, value_of
from smt.text.numbers.wording import cardinals, figure, ordinal_word, span, spell
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

_SHARES = words("百分之 千分之 万分之 百万分之 千万分之 亿分之")
_DISCOUNT = regex(r"([1-9一二两三四五六七八九])(?:[.点]?([1-9一二三四五六七八九]))?折(?![叠磨腾断扇中])")
_NOT_TENTHS = words("成功 成为 成绩 成员 成人 成本 成长 成立 成熟 成年 成都 成分 成交 成新 成不变")
_PERCENT_RANGE = regex(r"% ?[-~–—到至] ?(\d{1,6}(?:\.\d{1,4})?)(?=%)")


def read_ratio(context: Context, number: Number) -> Span | None:
    if share := context.before(number.start, _SHARES):
        whole = value_of("一" + share.removesuffix("分之")) or 100
        wordings = _percentages(number) if whole == 100 else _chances(number, whole)
        return span(number.start - len(share), number.end, Slot.AMOUNT, wordings)
    if number.upper is not None and number.upper < 10 and context.at(number.end, "折"):
        off = replace(number, value=100 - number.upper * 10, upper=100 - number.value * 10)
        return _discount(context, off, number.end + 1)
    if sign := context.after(number.end, ("%", " %")):
        end = number.end + len(sign)
        if more := _PERCENT_RANGE.match(context.text, end - 1):
            number, end = replace(number, upper=Decimal(more[1])), more.end() + 1
        return span(number.start, end, Slot.AMOUNT, _percentages(number))
    if context.after(number.end, ("分之", "又")):
        return _fraction(context, number)
    if context.at(number.end, "成") and (number.upper or number.value) < 10:
        return _tenths(context, number)
    return _score(context, number) if context.at(number.end, "比") else None


def read_hundred_percent(context: Context, start: int) -> Span | None:
    word = context.after(start, ("百分之百", "百分百"))
    hundred = Number(start, start + len(word), word, Decimal(100))
    return span(start, hundred.end, Slot.AMOUNT, _percentages(hundred)) if word else None


def read_discount(context: Context, start: int) -> Span | None:
    """八折 names the share that is paid, and English the share that is taken off."""
    match = _DISCOUNT.match(context.text, start)
    if match is None or context.at(start - 1, "波第"):
        return None
    off = Decimal(100 - int(digits_of(match[1] + (match[2] or "0"))))
    return _discount(context, Number(start, match.end(), "", off), match.end())


def _discount(context: Context, off: Number, end: int) -> Span:
    patterns = ("{} off", "a {} discount", "{} discount", "a discount of {}")
    wordings = [pattern.format(share) for pattern in patterns for share in _percentages(off)]
    verb = context.before(off.start, ("打个", "打了", "打"))
    end += len(context.after(end, ("优惠", "的优惠", "的折扣")))
    return span(off.start - len(verb), end, Slot.AMOUNT, wordings + ["half price", "half off"] * (off.value == 50))


def _chances(number: Number, whole: Decimal | int) -> list[str]:
    """万分之一 is one in 10,000."""
    wholes = cardinals(Number(0, 0, "", Decimal(whole)))
    return [f"{count} {word} {total}" for count in cardinals(number) for word in ("in", "per") for total in wholes]


def _percentages(number: Number) -> list[str]:
    counts = cardinals(number, figures=True)
    wordings = [f"{count}%" for count in counts if count[-1].isdigit()]
    wordings += [f"{count} {word}" for count in counts for word in ("percent", "per cent")]
    if number.upper is not None:
        wordings += [f"{figure(number.value)}%{joiner}{figure(number.upper)}%" for joiner in (" to ", "-", " and ")]
    return wordings


def _fraction(context: Context, number: Number) -> Span | None:
    below = read_integer(context.text, number.end + 1) if context.at(number.end, "又") else number
    if below is None or not below.whole or not context.after(below.end, ("分之",)):
        return None
    above = read_integer(context.text, below.end + 2)
    if above is None or not above.whole:
        return None
    top, bottom = above.whole, below.whole
    wordings = [*(_chances(above, bottom) if bottom >= 1000 else ()), f"{top}/{bottom}"]
    if 1 < bottom < 100 and top < bottom:
        plural = "s" * (top > 1)
        names = {2: ("half",), 4: ("quarter", "fourth")}.get(bottom, (ordinal_word(bottom),))
        counts = (spell(top), "a") if top == 1 else (spell(top),)
        spelt = [f"{count}{gap}{name}{plural}" for name in names for count in counts for gap in " -"]
        wordings = spelt + wordings if bottom <= 10 else wordings + spelt
    if below is not number:
        wordings = [f"{count} and {part}" for count in cardinals(number)[:2] for part in wordings]
    return span(number.start, above.end, Slot.AMOUNT, wordings)


def _tenths(context: Context, number: Number) -> Span | None:
    if context.after(number.end, _NOT_TENTHS) or (number.text == "一" and not context.ends_phrase(number.end + 1)):
        return None
    share = replace(number, text="", value=number.value * 10, upper=number.upper and number.upper * 10)
    end = number.end + 1
    if context.at(end, "半五") and number.exact:
        share, end = replace(share, value=share.value + 5), end + 1
    probably = number.text == "八" and not context.ends_phrase(end)  # 他八成不来了
    return span(number.start, end, Slot.AMOUNT, _percentages(share), certain=not probably)


def _score(context: Context, number: Number) -> Span | None:
    other = read_number(context.text, number.end + 1)
    if other is None or not number.exact or not other.exact or context.at(other.end, CLASSIFIERS + "大多少高"):
        return None
    first, second = figure(number.value), figure(other.value)
    wordings = [f"{first}{joiner}{second}" for joiner in (" to ", "-", ":")]
    wordings += [f"{a}{joiner}{b}" for a in cardinals(number) for b in cardinals(other) for joiner in (" to ", "-")]
    return span(number.start, other.end, Slot.NUMBER, wordings)

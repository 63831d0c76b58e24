"""The lengths of time that the grammar would get wrong: 两个半小时, 三刻钟, 一小时二十分钟, and the singular in 1天."""

from dataclasses import replace

from smt.text.numbers.context import Context, words
from smt.text.numbers.numerals import Number, read_integer
from smt.text.numbers.wording import and_a_half, span, unit_table, with_unit
from smt.text.tokens import Slot, Span

_PERIODS = unit_table(
    {
        "小时 钟头": "hour,hours",
        "分钟": "minute,minutes",
        "秒钟 秒": "second,seconds",
        "天": "day,days",
        "星期 礼拜 周": "week,weeks",
        "月": "month,months",
        "年": "year,years",
        "岁": "year old,years old",
    }
)
_NAMES = words(" ".join(_PERIODS))
_MINUTES = _PERIODS["分钟"]
_NOT_PERIODS = words("年级 周年 月饼 天使 天气")
_QUARTERS = {1: "a quarter of an hour", 3: "three quarters of an hour"}


def read_duration(context: Context, number: Number) -> Span | None:
    start = number.start
    if number.whole is None or context.at(start - 1, "第"):
        return None
    if context.after(number.end, ("刻钟",)) and number.whole in _QUARTERS:
        minutes = with_unit(replace(number, value=number.value * 15), _MINUTES)
        return span(start, number.end + 2, Slot.AMOUNT, [*minutes, _QUARTERS[number.whole]])
    if written := context.after(number.end, ("分半钟", "分半")):
        return span(start, number.end + len(written), Slot.AMOUNT, and_a_half(number, _MINUTES))
    counter = context.after(number.end, ("个半", "个"))
    position = number.end + len(counter)
    name = context.after(position, _NAMES)
    if not name or (name == "月" and not counter) or context.after(position, _NOT_PERIODS):
        return None
    names, end = _PERIODS[name], position + len(name)
    if counter == "个半":
        return span(start, end, Slot.AMOUNT, and_a_half(number, names))
    if context.at(end, "半") and not context.at(end + 1, "夜价个小片粒斤杯包袋"):  # 一天半片 is half a tablet a day
        return span(start, end + 1, Slot.AMOUNT, and_a_half(number, names))
    if names[0] == "hour" and (both := _with_minutes(context, number, end)):
        return both
    return span(start, end, Slot.AMOUNT, with_unit(number, names)) if number.text == "1" else None


def _with_minutes(context: Context, hours: Number, position: int) -> Span | None:
    minutes = read_integer(context.text, position + context.at(position, "零"))
    if minutes is None or not (unit := context.after(minutes.end, ("分钟", "分"))):
        return None
    wordings = [
        first + joiner + second
        for joiner in (" and ", " ")
        for first in with_unit(hours, _PERIODS["小时"])
        for second in with_unit(minutes, _MINUTES)
    ]
    return span(hours.start, minutes.end + len(unit), Slot.AMOUNT, wordings)

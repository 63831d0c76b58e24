"""Measures and readings: 一米七五, 零下五度, 两斤, 5kg."""

import re
from dataclasses import replace
from decimal import Decimal

from smt.text.numbers.context import CLASSIFIERS, Context, words
from smt.text.numbers.numerals import Number, digits_of, read_last_digit
from smt.text.numbers.wording import and_a_half, cardinals, figure, span, unit_table, with_unit
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

_UNITS = unit_table(
    {
        "公里 千米": "kilometer,kilometers,kilometres,km",
        "米 公尺": "meter,meters,metres,metre,m",
        "厘米 公分": "centimeter,centimeters,centimetres,cm",
        "毫米": "millimeter,millimeters,millimetres,mm",
        "英里": "mile,miles",
        "英尺": "foot,feet,ft",
        "英寸": "inch,inches",
        "平方米 平米 平方公尺": "square meter,square meters,square metres",
        "平方公里 平方千米": "square kilometer,square kilometers,square kilometres",
        "立方米": "cubic meter,cubic meters,cubic metres",
        "公顷": "hectare,hectares",
        "亩": "mu,mu",
        "公斤 千克": "kilo,kilos,kilograms,kilogram,kg",
        "克": "gram,grams,g",
        "毫克": "milligram,milligrams,mg",
        "微克": "microgram,micrograms,mcg",
        "克拉": "carat,carats",
        "吨": "ton,tons,tonnes",
        "磅": "pound,pounds,lbs",
        "盎司": "ounce,ounces,oz",
        "斤": "jin,jin,catties,catty",
        "两": "liang,liang",
        "升 公升": "liter,liters,litres,litre,L",
        "毫升": "milliliter,milliliters,millilitres,ml",
        "度": "degree,degrees",
        "摄氏度": "degree Celsius,degrees Celsius,°C,degrees",
        "华氏度": "degree Fahrenheit,degrees Fahrenheit,°F",
        "度电 千瓦时": "kilowatt-hour,kilowatt-hours,kWh",
        "千瓦": "kilowatt,kilowatts,kW",
        "千伏": "kilovolt,kilovolts,kV",
        "千卡 大卡": "kilocalorie,kilocalories,calories,kcal",
        "毫米汞柱": "mmHg,mmHg",
    }
)
_UNIT_NAMES = words(" ".join(_UNITS))
_NOT_UNITS = words("米饭 米粉 克服 克隆 升级 升到 升至 升职 升高 度假 度过 斤斤")
_HALVED = unit_table(
    {
        "杯": "cup,cups,glasses",
        "瓶": "bottle,bottles",
        "碗": "bowl,bowls",
        "勺": "spoonful,spoonfuls",
        "倍": "time,times",
    }
)
_GRAMS = {"斤": 500, "两": 50}  # the market weights
_SYMBOL = regex(
    r" ?(?:°[CF]?|[℃℉]|(?:(?i:km/h|mg/dl|mmol/l|mmhg|kwh|kcal|mah|[kmg]?hz|[kmgt]b|[kmc]m|[km]g|mcg|ml|kw|lbs?|oz|mph)"
    r"|min|[gmL])(?![A-Za-z\d]))"
)
_CENTIMETRES = regex(r"[零一二三四五六七八九]{2}|\d\d(?!\d)")


def read_measure(context: Context, number: Number) -> Span | None:
    if number.in_digits and (symbol := _SYMBOL.match(context.text, number.end)):
        return _with_symbol(context, number, symbol)
    name = context.after(number.end, _UNIT_NAMES)
    if not name or not _is_unit(context, number, name):
        return _with_half(context, number)
    start, end = number.start, number.end + len(name)
    part, end = _part_of_unit(context, name, end) if number.whole is not None else (Decimal(0), end)
    number = replace(number, value=number.value + part)
    if number.exact and context.at(end, "多几") and context.ends_phrase(end + 1):
        number, end = replace(number, hedge="more than"), end + 1
    if name.endswith("度"):
        return _temperature(context, number, name, end)
    return span(
        start, end, Slot.AMOUNT, _market_weights(number, name) if name in _GRAMS else with_unit(number, _UNITS[name])
    )


def _is_unit(context: Context, number: Number, name: str) -> bool:
    end = number.end + len(name)
    if context.at(number.start - 1, "第") or context.after(number.end, _NOT_UNITS):
        return False
    if name == "两":  # 二两饺子, but 三两个
        return number.value < 100 and number.text != "一" and not context.at(end, CLASSIFIERS + "两点下句")
    if name == "度" and number.everyday:  # 五度, but 三度获奖
        return bool(context.minus(number.start)) or (number.text != "一" and context.ends_phrase(end))
    return True


def _part_of_unit(context: Context, name: str, position: int) -> tuple[Decimal, int]:
    """What follows the unit in 三斤半, 三十八度五, 两斤三两 and 一米七五."""
    if context.at(position, "半") and not context.at(position + 1, "个小价天年"):
        return Decimal("0.5"), position + 1
    if name == "米" and (digits := _CENTIMETRES.match(context.text, position)) and not context.at(digits.end(), "块元"):
        return Decimal(digits_of(digits[0])) / 100, digits.end()
    if name in ("米", "度", "斤") and (digit := read_last_digit(context.text, position)):
        liang = context.at(position + 1, "两")
        if liang == (name == "斤") and not context.at(position + 1, "块元毛"):
            return Decimal(digit) / 10, position + 1 + liang
    return Decimal(0), position


def _with_half(context: Context, number: Number) -> Span | None:
    """两杯半, where the grammar would put the half in the wrong place."""
    names = _HALVED.get(context.text[number.end : number.end + 1])
    if names is None or number.whole is None or not context.at(number.end + 1, "半"):
        return None
    if context.at(number.end + 2, "价片粒个斤小"):
        return None
    return span(number.start, number.end + 2, Slot.AMOUNT, and_a_half(number, names))


def _temperature(context: Context, number: Number, name: str, end: int) -> Span:
    sign = context.minus(number.start)
    start = number.start - len(sign)
    scale = context.before(start, ("摄氏", "华氏")) if name == "度" else ""
    wordings = with_unit(number, _UNITS[scale + name])
    if sign or number.value % 1:
        wordings += cardinals(number)  # a fever of 38.5
    if sign:
        patterns = ("minus {}", "-{}", "{} below zero")
        wordings = [pattern.format(wording) for pattern in patterns for wording in wordings]
    return span(start - len(scale), end, Slot.AMOUNT, wordings)


def _market_weights(number: Number, name: str) -> list[str]:
    """Few who read English know these, so the metric weight stands beside them."""
    wordings = with_unit(number, _UNITS[name])
    grams = [value * _GRAMS[name] for value in (number.value, number.upper) if value is not None]
    size, symbol = (1000, "kg") if grams[0] >= 1000 else (1, "g")
    metric = "-".join(figure(value / size) for value in grams)
    kilos = replace(number, text="", value=grams[0] / 1000, upper=None)
    loosely = with_unit(number, _UNITS["磅"]) + with_unit(kilos, _UNITS["公斤"])
    return [f"{wordings[0]} ({metric} {symbol})", *wordings, *loosely]


def _with_symbol(context: Context, number: Number, symbol: re.Match[str]) -> Span:
    sign = context.minus(number.start)
    count = number.text if number.text.isascii() and number.exact else cardinals(number, figures=True)[0]
    unit = symbol[0].strip().replace("℃", "°C").replace("℉", "°F")
    wordings = [count + symbol[0], count + unit, f"{count} {unit}"]
    for names in _UNITS.values():
        if unit in names[2:]:
            wordings += with_unit(number, names)
    return span(number.start - len(sign), symbol.end(), Slot.AMOUNT, ["-" * bool(sign) + text for text in wordings])


def read_half_jin(context: Context, start: int) -> Span | None:
    wordings = ["half a jin (250 g)", "half a jin", "half a catty", "250 grams"]
    return span(start, start + 2, Slot.AMOUNT, wordings) if context.after(start, ("半斤",)) else None

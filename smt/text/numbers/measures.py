"""Measures, readings, doses and lengths of time: 一米七五, 零下五度, 两斤, 半片, 两个半小时, 5kg."""

import re
from dataclasses import replace
from decimal import Decimal

from smt.text.numbers.context import Context, words
from smt.text.numbers.numerals import Number, digits_of, read_integer, read_last_digit
from smt.text.numbers.wording import cardinals, figure, span, with_unit
from smt.text.tokens import Slot, Span


def _table(listing: dict[str, str]) -> dict[str, tuple[str, ...]]:
    return {name: tuple(english.split(",")) for names, english in listing.items() for name in names.split()}


# The singular, the plural, and what else translators write.
_UNITS = _table(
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
        "吨": "ton,tons,tonnes",
        "磅": "pound,pounds,lbs",
        "斤": "jin,jin,catties,catty",
        "升 公升": "liter,liters,litres,litre,L",
        "毫升": "milliliter,milliliters,millilitres,ml",
        "度": "degree,degrees",
        "摄氏度": "degree Celsius,degrees Celsius,°C,degrees",
        "华氏度": "degree Fahrenheit,degrees Fahrenheit,°F",
        "毫米汞柱": "mmHg,mmHg",
    }
)
_UNIT_NAMES = words(" ".join(_UNITS))
_NOT_UNITS = words("米饭 米粉 克服 克拉 克隆 升级 升到 升至 升职 升高 度假 度过 度电 斤斤")
_PERIODS = _table(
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
_PERIOD_NAMES = words(" ".join(_PERIODS))
_DOSES = _table({"片": "tablet,tablets,pills,pill", "粒": "pill,pills,capsules,capsule,tablets,tablet"})
_DOSE_CUE = re.compile("每次|一次|[每一][天日晚]|药|服|剂量|睡前|饭[前后]|小时|早晚|胶囊|阿司匹林|布洛芬")
_SLICED = words("面包 吐司 肉 火腿 培根 姜 柠檬 西瓜 奶酪 芝士 叶 披萨 药 米 糖")
_BELOW_ZERO = words("零下 负")
_SYMBOL = re.compile(
    r" ?(?:°[CF]?|[℃℉]|(?:km/h|mg/dl|mmol/l|mmhg|kwh|kcal|mah|[kmg]?hz|[kmgt]b|[kmc]m|[km]g|mcg|ml|kw|lbs?|oz|mph|min)"
    r"(?![a-z\d]))|[gml](?![a-z\d])",
    re.I,
)
_HALF = Decimal("0.5")


def read_measure(context: Context, number: Number) -> Span | None:
    if number.in_digits and (symbol := _SYMBOL.match(context.text, number.end)):
        return _with_symbol(context, number, symbol)
    if context.at(number.start - 1, "第"):
        return None
    name = context.after(number.end, _UNIT_NAMES)
    if name and not context.after(number.end, _NOT_UNITS):
        return _with_name(context, number, name)
    if context.at(number.end, "两") and number.value < 100 and len(number.text) < 4 and number.text != "一":
        return span(number.start, number.end + 1, Slot.AMOUNT, _weights(number, ("liang", "liang"), 50))
    return _dose(context, number) or _duration(context, number)


def read_half(context: Context, start: int) -> Span | None:
    """半 without a number before it."""
    if context.at(start + 1, "斤") and not context.after(start + 2, ("八两",)):
        return span(start, start + 2, Slot.AMOUNT, ["half a jin (250 g)", "half a jin", "half a catty", "250 grams"])
    if context.at(start + 1, "片粒") and not context.after(start + 2, _SLICED) and not context.at(start + 2, "天树森"):
        names = _DOSES[context.text[start + 1]]
        return span(start, start + 2, Slot.AMOUNT, [f"half a {name}" for name in names])
    return None


def _with_symbol(context: Context, number: Number, symbol: re.Match[str]) -> Span:
    sign = _minus(context, number.start)
    count = number.text if number.text.isascii() and number.exact else cardinals(number, figures=True)[0]
    unit = symbol[0].strip().replace("℃", "°C").replace("℉", "°F")
    wordings = [count + symbol[0], count + unit, f"{count} {unit}"]
    for names in _UNITS.values():
        if unit in names[2:]:
            wordings += with_unit(number, names)
    return span(number.start - len(sign), symbol.end(), Slot.AMOUNT, ["-" * bool(sign) + text for text in wordings])


def _minus(context: Context, position: int) -> str:
    if context.before(position, ("-",)) and not context.text[max(0, position - 2) : position - 1].isascii():
        return "-"
    return "-" if position == 1 and context.at(0, "-") else context.before(position, _BELOW_ZERO)


def _with_name(context: Context, number: Number, name: str) -> Span | None:
    start, end = number.start, number.end + len(name)
    part, end = _part_of_unit(context, name, end) if number.whole is not None else (Decimal(0), end)
    sign = _minus(context, start) if name.endswith("度") else ""
    if number.everyday and not part and not sign and name in ("度", "升", "克", "米") and number.text in "一二再":
        return None
    if name == "度" and (scale := context.before(start - len(sign), ("摄氏", "华氏"))):
        name, start = scale + name, start - len(scale)
    number = replace(number, value=number.value + part)
    if number.exact and not part and context.at(end, "多") and context.ends_phrase(end + 1):
        number, end = replace(number, hedge="more than"), end + 1
    wordings = _weights(number, _UNITS[name], 500) if name == "斤" else with_unit(number, _UNITS[name])
    if sign:
        below = [f"{text} below zero" for text in wordings] + [f"{count} below zero" for count in cardinals(number)]
        wordings = [f"{minus}{text}" for minus in ("minus ", "-") for text in (*wordings, *cardinals(number))] + below
    elif part and name == "度":
        wordings += cardinals(number)
    return span(start - len(sign), end, Slot.AMOUNT, wordings)


def _part_of_unit(context: Context, name: str, position: int) -> tuple[Decimal, int]:
    """What follows the unit in 三斤半, 三十八度五, 两斤三两 and 一米七五."""
    if context.at(position, "半"):
        return _HALF, position + 1
    if name == "米" and (digits := re.match(r"[零一二三四五六七八九]{2}|\d\d", context.text[position : position + 2])):
        return Decimal(digits_of(digits[0])) / 100, position + 2
    if name in ("米", "度", "斤") and (digit := read_last_digit(context.text, position)):
        if name == "斤" and context.at(position + 1, "两"):
            return Decimal(digit) / 10, position + 2
        if not context.at(position + 1, "块元毛个天次") and name != "斤":
            return Decimal(digit) / 10, position + 1
    return Decimal(0), position


def _weights(number: Number, names: tuple[str, ...], grams_each: int) -> list[str]:
    """Few who read English know the market weights, so the metric weight stands beside them."""
    wordings = with_unit(number, names)
    size, symbol = (1000, "kg") if number.value * grams_each >= 1000 else (1, "g")
    ends = [figure(value * grams_each / size) for value in (number.value, number.upper) if value is not None]
    kilos = replace(number, text="", value=number.value * grams_each / 1000, upper=None)
    loose = with_unit(number, _UNITS["磅"]) + with_unit(kilos, _UNITS["公斤"])
    return [f"{wordings[0]} ({'-'.join(ends)} {symbol})", *wordings, *loose]


def _dose(context: Context, number: Number) -> Span | None:
    end = number.end + 1
    if not context.at(number.end, "片粒") or context.after(end, _SLICED):
        return None
    names = _DOSES[context.text[number.end]]
    if context.at(end, "半") and number.exact:
        return span(number.start, end + 1, Slot.AMOUNT, _and_a_half(number, names))
    if context.near(end, _DOSE_CUE) and (context.ends_phrase(end) or context.at(end, "每一饭睡早连")):
        return span(number.start, end, Slot.AMOUNT, with_unit(number, names))
    return None


def _duration(context: Context, number: Number) -> Span | None:
    """Only what the grammar would get wrong: halves, quarters, and the singular after a digit."""
    if context.after(number.end, ("刻钟",)) and number.whole in (1, 3):
        minutes = with_unit(replace(number, value=number.value * 15), _PERIODS["分钟"])
        quarters = "a quarter of an hour" if number.whole == 1 else "three quarters of an hour"
        return span(number.start, number.end + 2, Slot.AMOUNT, [*minutes, quarters])
    counter = context.after(number.end, ("个半", "个"))
    position = number.end + len(counter)
    name = context.after(position, _PERIOD_NAMES) or context.after(position, ("分半",))[:1]
    if not name or number.whole is None or (name == "月" and not counter) or context.after(position, ("年级", "周年")):
        return None
    names, end = _PERIODS.get(name, _PERIODS["分钟"]), position + len(name)
    if counter == "个半":
        return span(number.start, end, Slot.AMOUNT, _and_a_half(number, names))
    if context.at(end, "半") and not context.at(end + 1, "夜价个小片"):
        return span(number.start, end + 1 + context.at(end + 1, "钟"), Slot.AMOUNT, _and_a_half(number, names))
    if names[0] == "hour" and (rest := read_integer(context.text, end + context.at(end, "零"))):
        if unit := context.after(rest.end, ("分钟", "分")):
            hours, minutes = with_unit(number, names), with_unit(rest, _PERIODS["分钟"])
            wordings = [f"{a}{joiner}{b}" for joiner in (" and ", " ") for a in hours[:6] for b in minutes[:6]]
            return span(number.start, rest.end + len(unit), Slot.AMOUNT, wordings)
    return span(number.start, end, Slot.AMOUNT, with_unit(number, names)) if number.text == "1" else None


def _and_a_half(number: Number, names: tuple[str, ...]) -> list[str]:
    counts = cardinals(number)
    wordings = [f"{count} and a half {names[1]}" for count in counts]
    if number.value == 1 and " " not in names[0]:
        wordings.insert(0 if names[0] == "hour" else 1, f"{'an' if names[0] == 'hour' else 'a'} {names[0]} and a half")
    return wordings + with_unit(replace(number, text="", value=number.value + _HALF), names)

"""Dates, years and decades: 二零二四年三月五号, 十五号, 九八年, 八十年代, 2024-03-05."""

import re

from smt.text.numbers.context import Context, words
from smt.text.numbers.numerals import Number, digits_of, read_integer, read_number
from smt.text.numbers.wording import TENS, ordinal_figure, ordinal_word, span
from smt.text.tokens import Slot, Span

MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_NUMERIC = re.compile(r"((?:19|20)\d\d)([-/.])(\d\d?)\2(\d\d?)(?![-/.]?\d)")
_YEAR = re.compile(
    r"([\d零〇○一二三四五六七八九]{4}|[\d零〇一二三四五六七八九]{2}|两千(?=年)|两千零[一二三四五六七八九])"
)
_YEARS = re.compile(r"((?:1[5-9]|20)\d\d)(?:年?[-~–—]|[到至])((?:19|20)\d\d)年")
_LENGTH_OF_TIME = words("历史 的历史 多 之久 的时间 的文明")
_AFTER_SHORT_YEAR = words("出生 生 的 毕业 底 初")
# 号 also labels rooms, lines and houses.
_LABELLED = words(
    "线 楼 门 房 床 桌 台 站台 月台 航站 登机 车 窗 柜 座 位 出口 入口 口 馆 厅 院 球 电池 病 诊 公路 码 包 选手 通道 文件 的鞋 鞋 教室 会议室"
)
_BEFORE_LABEL = words("路 街 道 巷 弄 胡同 排 座 第 穿 我是 您是 你是 他是 叫到 楼 厢 室 门牌 门牌是")
_MONTH_BEFORE = words("月 月的 今天是 明天是 昨天是 今天 明天")


def read_date(context: Context, number: Number) -> Span | None:
    start = number.start
    if match := _NUMERIC.match(context.text, start):
        month, day = int(match[3]), int(match[4])
        if 1 <= month <= 12 and 1 <= day <= 31:
            return span(start, match.end(), Slot.DATE, [*_dates(month, day, match[1]), match[0]])
    if context.at(number.end, "月"):
        return _from_month(context, start, number, "")
    if context.at(number.end, "号日"):
        return _day(context, number)
    if context.after(number.end, ("世纪", "年代")):
        return _decade(context, number)
    return None


def read_year(context: Context, start: int) -> Span | None:
    """A year is read digit by digit, so it need not be a well-formed number."""
    if context.text.find("年", start, start + 12) < 0:
        return None
    if years := _YEARS.match(context.text, start):
        wordings = [f"{years[1]}{joiner}{years[2]}" for joiner in (" to ", "-", "–", " and ")]
        return span(start, years.end(), Slot.YEAR, wordings)
    match = _YEAR.match(context.text, start)
    if match is None or not context.at(match.end(), "年") or context.at(match.end() + 1, "级"):
        return None
    written, end = match[0], match.end() + 1
    year = int(digits_of(written.replace("两千零", "200").replace("两千", "2000")))
    month = read_integer(context.text, end)
    if month is not None and not context.at(month.end, "月"):
        month = None
    if context.at(end, "代"):
        return span(start, end + 1, Slot.YEAR, [f"the {year}s", f"{year}s"]) if year > 999 else None
    if year < 100 and len(written) == 2:
        if not (month or _is_short_year(context, written, end)):
            return None
        year += 2000 if year < 40 else 1900
    elif not 1000 <= year < 2200 or (not month and _is_length(context, written, year, end)):
        return None
    if month and (date := _from_month(context, start, month, str(year))):
        return date
    return span(start, end, Slot.YEAR, [str(year), f"the year {year}"])


def _is_short_year(context: Context, written: str, end: int) -> bool:
    """九八年 is 1998, but 七八年 is seven or eight years, and 30年 thirty."""
    digits = digits_of(written)
    if digits[0] == "0":
        return True
    if not written.isdecimal() and written not in "一二三四五六七八九" and written != "三五":
        return True
    return int(digits) > 50 and context.after(end, _AFTER_SHORT_YEAR[:-3]) != "" and not context.at(end + 1, "活产涯命")


def _is_length(context: Context, written: str, year: int, end: int) -> bool:
    if written == "两千":
        return not context.at(end, "的出") or bool(context.after(end, _LENGTH_OF_TIME))
    return year % 100 == 0 and bool(context.after(end, (*_LENGTH_OF_TIME, "前", "以上")))


def _from_month(context: Context, start: int, month: Number, year: str) -> Span | None:
    if month.hedge or month.value % 1 or not 1 <= month.value <= (month.upper or month.value) <= 12:
        return None
    index, end = int(month.value), month.end + 1
    if month.upper is not None:
        wordings = [f"{MONTHS[index - 1]} {word} {MONTHS[int(month.upper) - 1]}" for word in (month.joiner, "and")]
        return span(start, end + context.at(end, "份"), Slot.YEAR, wordings)
    lunar = context.before(start, ("农历", "阴历"))
    day = read_number(context.text, end + context.at(end, "初"))
    if day is not None and _is_day(day):
        marked = context.at(day.end, "号日")
        if lunar or (context.at(end, "初") and not marked and not day.in_digits and context.ends_phrase(day.end)):
            english = f"the {ordinal_figure(int(day.value))} day of the {ordinal_word(index)} lunar month"
            return span(start - len(lunar), day.end + marked, Slot.DATE, [english])
        if not context.at(end, "初") and (
            marked or (len(day.text) > 1 and not context.at(day.end, "个天次人元块点岁"))
        ):
            if day.upper is None:
                return span(start, day.end + marked, Slot.DATE, _dates(index, int(day.value), year))
            days = [f"{MONTHS[index - 1]} {day.value}{joiner}{day.upper}" for joiner in (f" {day.joiner} ", "-")]
            return span(start, day.end + marked, Slot.DATE, [f"{days}, {year}" if year else days for days in days])
    if not year and not month.in_digits:
        return None
    name = MONTHS[index - 1]
    wordings = [f"{name} {year}", f"{name} of {year}", f"{name}, {year}"] if year else [name]
    return span(start, end + context.at(end, "份"), Slot.YEAR, wordings)  # months and years both take "in"


def _is_day(number: Number) -> bool:
    return not number.hedge and number.value % 1 == 0 and 1 <= number.value <= (number.upper or number.value) <= 31


def _dates(month: int, day: int, year: str) -> list[str]:
    name, nth, spelt = MONTHS[month - 1], ordinal_figure(day), ordinal_word(day)
    wordings = [f"{name} {day}", f"{name} {nth}"] if year else [f"{name} {nth}", f"{name} {day}"]
    wordings += [f"{name} {spelt}", f"{name} the {nth}", f"{day} {name}", f"{nth} {name}", f"{name[:3]}. {day}"]
    wordings += [f"{article}{word} of {name}" for article in ("the ", "") for word in (nth, spelt)]
    return [f"{date}{comma} {year}" for date in wordings for comma in (",", "")] if year else wordings


def _day(context: Context, number: Number) -> Span | None:
    end = number.end + 1
    if not _is_day(number):
        return None
    if not context.text.endswith((*_MONTH_BEFORE, "日到", "日至", "号到", "号至"), 0, number.start):
        if context.after(end, _LABELLED) or context.text.endswith(_BEFORE_LABEL, 0, number.start):
            return None
        if context.at(number.end, "日") and (number.everyday or context.at(end, "元币圆内游")):
            return None
        if number.everyday and not (context.at(number.start - 1, "从到在") or context.at(end, "到上下早晚那之以前")):
            return None
    elif context.after(number.end, ("日元", "号线", "号楼")):
        return None
    days = [int(day) for day in (number.value, number.upper) if day is not None]
    wordings = [
        f" {number.joiner} ".join(f"the {write(day)}" for day in days) for write in (ordinal_figure, ordinal_word)
    ]
    return span(number.start, end, Slot.DATE, wordings)


def _decade(context: Context, number: Number) -> Span | None:
    start, century = number.start, None
    if context.after(number.end, ("世纪",)):
        decade = read_integer(context.text, number.end + 2 + context.at(number.end + 2, "的"))
        if decade is None or number.whole is None or not context.after(decade.end, ("年代",)):
            return None
        century, number = number.whole - 1, decade
    elif last := context.before(start, ("上个世纪", "上世纪")):
        century, start = 19, start - len(last)
    decades = [int(value) for value in (number.value, number.upper) if value is not None]
    if any(decade % 10 or not 20 <= decade <= 90 for decade in decades):
        return None
    forms = [
        [f"{century or ''}{decade}s", f"19{decade}s", f"{decade}s", f"'{decade}s", TENS[decade // 10][:-1] + "ies"]
        for decade in decades
    ]
    return span(start, number.end + 2, Slot.YEAR, ["the " + " and ".join(form) for form in zip(*forms, strict=True)])

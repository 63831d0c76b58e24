"""Dates: 二零二四年三月五号, 12月, 十五号, 农历八月十五, 2024-03-05."""

from smt.text.numbers.context import Context, words
from smt.text.numbers.numerals import Number, read_number
from smt.text.numbers.wording import MONTHS, ordinal_figure, ordinal_word, span
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

_NUMERIC = regex(r"((?:19|20)\d\d)([-/.])(\d\d?)\2(\d\d?)(?![-/.]?\d)")
_BEFORE_DAY = words("月 月的 今天 明天 昨天 今天是 明天是 昨天是 后天是 日到 日至 日- 号到 号至 号- 改到 改成 推迟到")
# 号 also labels rooms, lines and houses.
_BEFORE_LABEL = words("""
    路 街 道 巷 弄 里 村 苑 园 院 区 甲 乙 丙 丁 胡同 排 座 第 穿 楼 厢 室 我是 您是 你是 他是 这是 叫到 选 台风
    """)
_AFTER_LABEL = words("""
    线 楼 门 房 床 桌 台 站台 月台 航站 登机 车 窗 柜 座 位 出口 入口 口 馆 厅 院 球 电池 电梯 病 诊 公路 路 码
    选手 选区 宇航员 队员 通道 文件 鞋 教室 会议室 会场 包厢 包间 箱 机 仓 风球 的鞋 的房 的球 元 币 圆 内 以内 之内 游
    """)
_LABEL_CUE = regex("地址|门牌|登机口|柜台|窗口|座位|房间|尺码|球衣|排队")
_DAY_CUE = regex("约|订|日期|生日|哪天|几号|出发|入住|截止")
_AFTER_DAY = "到至的是上下早晚中凌那之以前后左开去回来走出飞要就有没不再才能可会我你他她和或星周见交还结入退放考起发-"


def read_date(context: Context, number: Number) -> Span | None:
    if match := _NUMERIC.match(context.text, number.start):
        month, day = int(match[3]), int(match[4])
        if 1 <= month <= 12 and 1 <= day <= 31:
            return span(number.start, match.end(), Slot.DATE, [*_dates(month, day, match[1]), match[0]])
    if context.at(number.end, "月"):
        return read_month(context, number, number.start, "")
    return _day(context, number) if context.at(number.end, "号日") else None


def read_month(context: Context, month: Number, start: int, year: str) -> Span | None:
    """A month, with the day that follows it and the `year` that stands at `start`, if there are any."""
    if not _is_within(month, 12):
        return None
    index, end = int(month.value), month.end + 1
    if month.upper is None and (date := _day_of_month(context, start, end, index, year)):
        return date
    if not year and month.upper is None and not month.in_digits:
        return None
    name = MONTHS[index - 1]
    names = (
        [f"{name} {word} {MONTHS[int(month.upper) - 1]}" for word in (month.joiner, "and")] if month.upper else [name]
    )
    wordings = [name + gap + year for name in names for gap in (" ", " of ", ", ")] if year else names
    return span(start, end + context.at(end, "份"), Slot.YEAR, wordings)  # months take "in", as years do


def _day_of_month(context: Context, start: int, position: int, month: int, year: str) -> Span | None:
    early = context.at(position, "初")  # 三月初五 is a lunar date, but 三月初 is early March
    day = read_number(context.text, position + early)
    if day is None or not _is_within(day, 31):
        return None
    marked, last = context.at(day.end, "号日"), context.ends_phrase(day.end)
    end = day.end + marked
    calendar = context.before(start, ("农历", "阴历"))
    if (
        not year
        and day.upper is None
        and (calendar or (early and not day.in_digits and (last or context.at(end, "是"))))
    ):
        english = f"the {ordinal_figure(int(day.value))} day of the {ordinal_word(month)} lunar month"
        return span(start - len(calendar), end, Slot.DATE, [english])
    if early or not (marked or last or (day.value > 10 and not context.at(end, "个天次人元块点岁"))):
        return None
    if day.upper is None:
        return span(start, end, Slot.DATE, _dates(month, int(day.value), year))
    ranges = [f"{MONTHS[month - 1]} {day.value}{joiner}{day.upper}" for joiner in (f" {day.joiner} ", "-")]
    return span(start, end, Slot.DATE, [f"{days}, {year}" if year else days for days in ranges])


def _is_within(number: Number, limit: int) -> bool:
    upper = number.upper or number.value
    return not number.hedge and number.value % 1 == upper % 1 == 0 and number.value >= 1 and upper <= limit


def _dates(month: int, day: int, year: str) -> list[str]:
    name, nth, spelt = MONTHS[month - 1], ordinal_figure(day), ordinal_word(day)
    wordings = [f"{name} {day}", f"{name} {nth}"] if year else [f"{name} {nth}", f"{name} {day}"]
    wordings += [f"{name} {spelt}", f"{name} the {nth}", f"{name} the {spelt}", f"{name[:3]}. {day}"]
    wordings += [f"{day} {name}", f"{nth} {name}"]
    wordings += [f"{article}{word} of {name}" for article in ("the ", "") for word in (nth, spelt)]
    return [f"{date}{comma} {year}" for date in wordings for comma in (",", "")] if year else wordings


def _day(context: Context, number: Number) -> Span | None:
    if not _is_within(number, 31) or not _is_day(context, number):
        return None
    days = [int(day) for day in (number.value, number.upper) if day is not None]
    wordings = [
        f" {number.joiner} ".join(article + write(day) for day in days)
        for article in ("the ", "")
        for write in (ordinal_figure, ordinal_word)
    ]
    return span(number.start, number.end + 1, Slot.DATE, wordings)


def _is_day(context: Context, number: Number) -> bool:
    end = number.end + 1
    label = context.after(end, _AFTER_LABEL)
    if number.text == "两":
        return False
    if context.follows(number.start, _BEFORE_DAY):
        return label not in ("线", "楼", "元")
    if label or context.follows(number.start, _BEFORE_LABEL):
        return False
    if context.at(number.end, "日"):
        return not number.everyday and not context.at(end, "后")  # 一日三次
    if context.ends_phrase(end) and context.near(number.start, _LABEL_CUE):
        return False
    cued = context.at(number.start - 1, "从到在") or context.at(end, _AFTER_DAY) or context.near(end, _DAY_CUE)
    return cued or not number.everyday

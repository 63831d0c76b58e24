"""Times of day: 下午三点半, 差一刻八点, 九到十一点, 3:30pm."""

import re

from smt.text.numbers.clock_wording import half_of_day, hour_ranges, times
from smt.text.numbers.context import Context, Verdict, words
from smt.text.numbers.numerals import Number, read_integer, stands_apart
from smt.text.numbers.wording import span
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

_DAY_PARTS = words("凌晨 清晨 早晨 早上 上午 中午 下午 午后 傍晚 晚上 晚间 夜里 夜间 深夜 半夜 午夜 早 晚")
_OWNS_DAY_PART = "今明昨每当前那最很太一提较更再"  # 今晚, 最早
_DIGITAL = regex(r"([01]?\d|2[0-4])(?::([0-5]\d))?(?![\d.:]\d|\d)(?: ?([ap])(?:m|\.m\.?)(?![a-z]))?", re.I)
_BEFORE_SCORE = words("比分 比分是 比分为 比例 比例是 比例为")
_AFTER_TIME = words("到 至 前 以前 之前 以后 之后 左右 多 见 吧 开 出发 起 的时候")
_NOT_MINUTES = words("个 位 人 名 号 岁 块 元 楼 路 分钟")

# 点 is also a point in an argument or a game, a decimal point, and the "little" of 一点.
_BEFORE_POINTS = words("这 那 以下 以上 如下 下面 上述 哪")
_MAY_PRECEDE_POINTS = words("有 说 提 讲 补充 强调 注意")
_BEFORE_SCORED = words("第 涨 跌 涨了 跌了")
_AFTER_POINTS = words("""
    建议 意见 要求 原因 理由 看法 想法 体会 区别 不同 好处 优势 说明 启示 内容 共识 之间的距离 伤害 经验 积分
    """)
_RATING = regex("评分|得分|打分|分数|平均|绩点|雅思|满分|得了|血糖|视力|版本|指数|比例|汇率|等于|震级")
_AFTER_DECIMAL = words("个 倍 米 克 斤 吨 元 块 度 折 级 升 寸 % 秒 岁 分钟 小时 公里 公斤 毫 厘 平 美元 欧元 英")
_BEFORE_A_LITTLE = "这那哪有差早晚快慢多少大小好高低长短远近轻重贵宜吃喝来点给加放会懂了"
_NOT_AT_ALL = regex(r"[儿点]|\w{0,4}[都也][不没]")
_BEFORE_ONE_O_CLOCK = regex(
    r"(?:现在是?|已经|都|快|[今明昨每][天晚早]|(?:周|星期|礼拜)[一二三四五六日天]|点半?[到至]|改到|约在|定在)$"
)
_TO_AN_HOUR = regex(r"[到至][\d两二三四五六七八九十]{1,2}点")


def read_clock(context: Context, number: Number) -> Span | None:
    if number.in_digits and (digital := _digital(context, number.start)):
        return digital
    if context.before(number.start, ("差",)) and (early := _minutes_first(context, number.start - 1)):
        return early
    decimal = "点" in number.text
    if number.upper is not None and not decimal:
        return _hours(context, number, int(number.upper))
    hour = read_integer(context.text, number.start) if decimal else number
    if hour is None or hour.whole is None or hour.whole > 24 or not context.at(hour.end, "点时"):
        return None
    part = _day_part(context, hour)
    minutes, end = _minutes(context, hour.end + 1)
    if decimal and _is_decimal(context, number, end, part):
        return None
    judge = _judge_formal if context.at(hour.end, "时") else _judge
    verdict = judge(context, hour, end, part)
    if verdict is Verdict.NO:
        return None
    wordings = times(hour.whole, minutes, half_of_day(hour.whole, part))
    return span(hour.start - len(part), end, Slot.TIME, wordings, certain=verdict is Verdict.YES)


def _judge_formal(context: Context, hour: Number, end: int, part: str) -> Verdict:
    """14时30分 is a time, but 一时 is "for a while"."""
    marked = part or context.at(end - 1, "分整") or context.at(hour.start - 1, "日")
    return Verdict.YES if marked and not context.at(end, "间候") else Verdict.NO


def _judge(context: Context, hour: Number, end: int, part: str) -> Verdict:
    """Whether 点 is o'clock."""
    bare = end == hour.end + 1
    if context.follows(hour.start, _BEFORE_SCORED) or (bare and context.after(end, _AFTER_POINTS)):
        return Verdict.NO
    if not bare and context.at(hour.end + 1, "半钟整"):
        return Verdict.YES
    if hour.text == "一":
        return _judge_one(context, hour.start, end, part)
    if not bare or part or hour.value > 5 or context.after(end, _AFTER_TIME):
        return Verdict.YES
    if context.follows(hour.start, _BEFORE_POINTS):
        return Verdict.NO
    if context.follows(hour.start, _MAY_PRECEDE_POINTS):
        return Verdict.NO if context.ends_phrase(end) else Verdict.YES if hour.in_digits else Verdict.MAYBE
    return Verdict.YES


def _judge_one(context: Context, start: int, end: int, part: str) -> Verdict:
    """一点 is nearly always "a little"."""
    bare = end == start + 2
    if bare and _NOT_AT_ALL.match(context.text, end):
        return Verdict.NO
    if part or _TO_AN_HOUR.match(context.text, end):
        return Verdict.YES
    cued = _BEFORE_ONE_O_CLOCK.search(context.text, max(0, start - 4), start) is not None
    if context.at(start - 1, _BEFORE_A_LITTLE):
        return Verdict.MAYBE if cued and context.at(end, "了") else Verdict.NO  # 快一点了
    timed = bool(context.after(end, _AFTER_TIME)) and not context.at(end, "吧")
    if not bare or (cued and (timed or context.ends_phrase(end))):
        return Verdict.YES
    return Verdict.MAYBE if timed else Verdict.NO


def _is_decimal(context: Context, number: Number, end: int, part: str) -> bool:
    """三点五 is 3.5, but 三点零五, 3点30 and 三点五分 are times. `end` is where the time would end."""
    if context.at(number.end, "刻"):
        return False
    if end < number.end:
        return not part or context.ends_phrase(number.end)
    return not part and (context.near(number.start, _RATING) or bool(context.after(number.end, _AFTER_DECIMAL)))


def _day_part(context: Context, hour: Number) -> str:
    part = context.before(hour.start, _DAY_PARTS)
    return "" if len(part) == 1 and (hour.text == "一" or context.at(hour.start - 2, _OWNS_DAY_PART)) else part


def _minutes(context: Context, position: int) -> tuple[int, int]:
    """The minutes that follow 点, negative after 差, and where the time ends."""
    if context.at(position, "半"):
        return 30, position + 1 + context.at(position + 1, "钟")
    if context.at(position, "钟整") and not context.after(position, ("整理", "整个")):
        return 0, position + 1 + bool(context.after(position, ("钟整",)))
    marker = context.after(position, ("过", "差", "零", "〇"))
    count = read_integer(context.text, position + len(marker))
    if count is None or count.whole is None or count.whole > 59:
        return 0, position
    sign = -1 if marker == "差" else 1
    if context.at(count.end, "刻") and count.whole in (1, 3):
        return sign * 15 * count.whole, count.end + 1
    unit = context.after(count.end, ("分钟", "分"))
    if unit == "分" or (unit == "分钟" and marker in ("过", "差")):
        return sign * count.whole, count.end + len(unit)
    lone_digit = len(count.text) == 1 and count.whole < 10 and not marker
    if lone_digit or stands_apart(context.text, count.start) or context.after(count.end, _NOT_MINUTES):
        return 0, position
    return sign * count.whole, count.end


def _minutes_first(context: Context, start: int) -> Span | None:
    """差一刻八点"""
    minutes, end = _minutes(context, start)
    end += context.at(end, "钟")
    hour = read_integer(context.text, end + context.at(end, "到"))
    if not minutes or hour is None or hour.whole is None or hour.whole > 24 or not context.at(hour.end, "点"):
        return None
    part = context.before(start, _DAY_PARTS[:-2])
    end = hour.end + 1 + context.at(hour.end + 1, "钟")
    return span(start - len(part), end, Slot.TIME, times(hour.whole, minutes, half_of_day(hour.whole, part)))


def _hours(context: Context, number: Number, last: int) -> Span | None:
    """七八点, 9-11点"""
    if (
        last > 24
        or number.value % 1
        or not context.at(number.end, "点")
        or context.after(number.end + 1, _AFTER_POINTS)
    ):
        return None
    if context.follows(number.start, _BEFORE_SCORED) or (last < 5 and context.follows(number.start, _BEFORE_POINTS)):
        return None
    part = _day_part(context, number)
    minutes, end = _minutes(context, number.end + 1)
    return span(
        number.start - len(part), end, Slot.TIME, hour_ranges(int(number.value), number.joiner, last, minutes, part)
    )


def _digital(context: Context, start: int) -> Span | None:
    match = _DIGITAL.match(context.text, start)
    if match is None or not (match[2] or match[3]) or context.follows(start, _BEFORE_SCORE):
        return None
    part = context.before(start, _DAY_PARTS[:-2])
    hour = int(match[1])
    half = f"{match[3].lower()}.m." if match[3] and hour <= 12 else half_of_day(hour, part)
    wordings = times(hour, int(match[2] or 0), half)
    end = match.end() + context.at(match.end(), "分点整") * context.ends_phrase(match.end() + 1)
    return span(start - len(part), end, Slot.TIME, [*wordings, match[0]] if half else [match[0], *wordings])

"""Times of day: 下午三点半, 差一刻八点, 九点到十一点, 3:30pm."""

import re

from smt.text.numbers.context import CLASSIFIERS, Context, words
from smt.text.numbers.numerals import Number, read_integer, stands_apart
from smt.text.numbers.wording import span, spell
from smt.text.tokens import Slot, Span

_DAY_PARTS = words("凌晨 清晨 早晨 早上 上午 中午 下午 午后 傍晚 晚上 晚间 夜里 夜间 深夜 半夜 午夜 早 晚")
_NIGHT = ("晚上", "晚间", "夜里", "夜间", "深夜", "半夜", "午夜", "晚")
_MORNING = ("凌晨", "清晨", "早晨", "早上", "上午", "早")
_OWNS_DAY_PART = words("今 明 昨 每 当 前 那 最 很 太 一 提 较 更 再")  # 今晚, 最早
_DIGITAL = re.compile(r"([01]?\d|2[0-4])(?::([0-5]\d))?(?![\d:]|\.\d)(?: ?([ap])(?:m|\.m\.?)(?![a-z]))?", re.I)
# 点 also counts points in an argument.
_BEFORE_POINTS = words("第 这 那 以下 以上 如下 下面 上述 哪 几")
_AFTER_POINTS = words(
    "建议 意见 要求 原因 理由 看法 想法 体会 区别 不同 好处 优势 说明 启示 内容 共识 之间的距离 伤害 点"
)
_TIME_CUE = re.compile("现在是?$|已经$|都$|快$|[今明昨每][天晚早]$|(?:周|星期|礼拜)[一二三四五六日天]$|点半?[到至]$")
_MAY_BE_TIME = words("到 至 前 以前 之前 以后 之后 左右 多 见 开 出发 的")
_RATING = re.compile("评分|得分|打分|分数|平均|绩点|雅思|满分|得了|血糖|视力|版本|指数|比例|汇率|等于|震级")
_AFTER_DECIMAL = CLASSIFIERS.replace("分", "") + "万亿千百度折级升寸%"


def read_clock(context: Context, number: Number) -> Span | None:
    if number.in_digits and (digital := _digital(context, number.start)):
        return digital
    if context.before(number.start, ("差",)) and (early := _minutes_first(context, number)):
        return early
    if number.upper is not None and number.upper <= 24 and context.at(number.end, "点"):
        return _hours(context, number, int(number.upper))
    hour = read_integer(context.text, number.start) if "点" in number.text else number
    if hour is None or hour.whole is None or hour.whole > 24 or not context.at(hour.end, "点时"):
        return None
    part = _day_part(context, hour.start)
    minutes, end = _minutes(context, hour.end + 1)
    if context.at(hour.end, "时"):
        if not (part or context.at(end - 1, "分整") or context.at(hour.start - 1, "日")) or context.at(end, "间候"):
            return None
    elif number.end > hour.end and _is_decimal(context, number, end, part):
        return None
    certain = True
    if end == hour.end + 1:
        if context.before(hour.start, _BEFORE_POINTS) or context.after(end, _AFTER_POINTS):
            return None
        if hour.text == "一" and (len(part) < 2 or context.at(end, "儿也都")):  # "a little", unless something says not
            if not context.after(end, _MAY_BE_TIME) and not context.at(end, "了"):
                return None
            part, certain = "", _TIME_CUE.search(context.text, max(0, hour.start - 4), hour.start) is not None
            if not certain and not context.after(end, _MAY_BE_TIME[:-1]):
                return None
        elif not part and not hour.in_digits and context.before(hour.start, words("有 说 提 讲 补充 强调 注意")):
            certain = bool(context.after(end, _MAY_BE_TIME))
            if not certain and context.ends_phrase(end):
                return None
    return span(hour.start - len(part), end, Slot.TIME, _times(hour.whole, minutes, part), certain)


def _is_decimal(context: Context, number: Number, end: int, part: str) -> bool:
    """三点五 is 3.5, but 三点零五 and 下午三点五分 are times."""
    if part:
        return False
    if context.near(number.start, _RATING) or context.at(number.end, _AFTER_DECIMAL) or end < number.end:
        return not context.at(number.end, "刻")
    return context.after(number.end, ("分钟",)) != ""


def _day_part(context: Context, position: int) -> str:
    part = context.before(position, _DAY_PARTS)
    return "" if len(part) == 1 and context.before(position - 1, _OWNS_DAY_PART) else part


def _minutes(context: Context, position: int) -> tuple[int, int]:
    """The minutes that follow 点, negative after 差, and where the time ends."""
    if context.at(position, "半"):
        return 30, position + 1 + context.at(position + 1, "钟")
    if context.at(position, "钟整") and not context.after(position, ("整理", "整个")):
        return 0, position + 1 + context.after(position, ("钟整",)).count("整")
    marker = context.after(position, ("过", "差", "零", "〇"))
    count = read_integer(context.text, position + len(marker))
    if count is None or count.whole is None or count.whole > 59:
        return 0, position
    sign = -1 if marker == "差" else 1
    if context.at(count.end, "刻") and count.whole in (1, 3):
        return sign * 15 * count.whole, count.end + 1
    if context.at(count.end, "分") and not context.after(count.end, ("分钟", "分开", "分别", "分手")):
        return sign * count.whole, count.end + 1
    bare = len(count.text) == 1 and count.whole < 10 and not marker
    if bare or stands_apart(context.text, count.start) or context.at(count.end, "个位人名号岁块元楼路"):
        return 0, position
    return sign * count.whole, count.end


def _minutes_first(context: Context, number: Number) -> Span | None:
    """差一刻八点"""
    minutes, end = _minutes(context, number.start - 1)
    end += context.at(end, "钟")
    hour = read_integer(context.text, end + context.at(end, "到"))
    if not minutes or hour is None or hour.whole is None or hour.whole > 24 or not context.at(hour.end, "点"):
        return None
    part = _day_part(context, number.start - 1)
    return span(number.start - 1 - len(part), hour.end + 1, Slot.TIME, _times(hour.whole, minutes, part))


def _hours(context: Context, number: Number, last: int) -> Span | None:
    """七八点, 9-11点"""
    if context.before(number.start, _BEFORE_POINTS) or context.after(number.end + 1, _AFTER_POINTS):
        return None
    part = _day_part(context, number.start)
    minutes, end = _minutes(context, number.end + 1)
    first = int(number.value)
    if _half_of_day(first, part) != _half_of_day(last, part) or last > 12:
        lows: tuple[str, ...] = (_times(first, 0, part)[0],)
    else:
        lows = (str(first), spell(first))
    wordings = [f"{low} {number.joiner} {high}" for low in lows for high in _times(last, minutes, part)]
    return span(number.start - len(part), end, Slot.TIME, wordings)


def _digital(context: Context, start: int) -> Span | None:
    match = _DIGITAL.match(context.text, start)
    if match is None or not (match[2] or match[3]) or context.before(start, ("比分", "比分是", "比分为", "比例是")):
        return None
    part = _day_part(context, start)
    hour, minutes = int(match[1]), int(match[2] or 0)
    end = match.end() + len(context.after(match.end(), ("分", "点", "整")))
    if match[3]:
        wordings = _times(
            hour, minutes, "上午" if match[3] in "aA" and hour != 12 else "凌晨" if match[3] in "aA" else "下午"
        )
    else:
        wordings = _times(hour, minutes, part)
    return span(start - len(part), end, Slot.TIME, [*wordings, match[0]] if part or match[3] else [match[0], *wordings])


def _half_of_day(hour: int, part: str) -> str:
    if not part:
        return ""
    if hour > 12:
        return "a.m." if hour == 24 else "p.m."
    if part in _NIGHT:
        return "a.m." if hour < 5 or hour == 12 or (hour == 5 and "夜" in part) else "p.m."
    if part in _MORNING:
        return "p.m." if hour == 12 and part == "上午" else "a.m."
    return "a.m." if part == "中午" and hour in (10, 11) else "p.m."


def _times(hour: int, minutes: int, part: str) -> list[str]:
    half = _half_of_day(hour, part)
    if minutes < 0:
        hour, minutes = (hour - 1) % 24 or (0 if half else 12), minutes + 60
        if half and hour == 11:
            half = "a.m." if half == "p.m." else "p.m."
    dial = hour % 12 or 12
    faces = _faces(dial, minutes)
    if not half and not 0 < hour <= 12:
        return [f"{hour}:{minutes:02}", *_with_half(faces, "p.m." if 12 < hour < 24 else "a.m."), *faces]
    if not half:
        ours = faces[0] if minutes else f"{hour} o'clock"
        around = [f"{hour:02}:{minutes:02}", f"{hour + 12}:{minutes:02}"]
        return [ours, *faces, *around, *_with_half(faces, "a.m."), *_with_half(faces, "p.m.")]
    periods = ("in the morning", "at night") if half == "a.m." else ("in the afternoon", "in the evening", "at night")
    day_hour = dial % 12 + (12 if half == "p.m." else 0)
    wordings = _with_half(faces, half) + [f"{face} {period}" for face in faces for period in periods]
    if (dial, minutes) == (12, 0):
        name = "noon" if half == "p.m." else "midnight"
        wordings = [f"12 {name}", name, f"twelve {name}", f"12:00 {name}", *wordings]
    return wordings + ([f"{day_hour}:{minutes:02}"] if day_hour > 12 else [])


def _faces(dial: int, minutes: int) -> list[str]:
    hour, following = spell(dial), spell(dial % 12 + 1)
    if not minutes:
        return [str(dial), f"{dial}:00", hour, f"{dial} o'clock", f"{hour} o'clock"]
    spoken = spell(minutes) if minutes > 9 else f"oh {spell(minutes)}"
    faces = [f"{dial}:{minutes:02}", f"{dial}.{minutes:02}", f"{hour} {spoken}", f"{hour}-{spoken}"]
    distance = min(minutes, 60 - minutes)
    counts = {30: ("half",), 15: ("a quarter", "quarter")}.get(
        distance, (spell(distance), f"{spell(distance)} minutes")
    )
    anchors = (f"past {hour}", f"past {dial}", f"after {hour}") if minutes <= 30 else (f"to {following}",)
    return faces + [f"{count} {anchor}" for count in counts for anchor in anchors]


def _with_half(faces: list[str], half: str) -> list[str]:
    short = half.replace(".", "")
    return [face + suffix for face in faces[:3] for suffix in (f" {half}", f" {short}", short)]

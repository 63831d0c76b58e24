"""Numbers with no unit of their own: counts, ordinals and labels."""

from smt.text.numbers.context import CLASSIFIERS, Context, words
from smt.text.numbers.numerals import Number
from smt.text.numbers.wording import cardinals, ordinals, span
from smt.text.tokens import Slot, Span

# English labels these with a cardinal: 第12页 is page 12.
_NUMBERED = words("页 章 条 节 课 段 集 号 行 题 款 卷 项 单元 频道")
_RANKED = words("世纪 周年 年级 楼")
_LABEL_AFTER = words("号 路 室 房 次列车 次航班 航班 车厢 频道 码")
_LABEL_BEFORE = words("号 号是 号为 码 码是 码为 电话 电话是 邮编 邮编是 房间 房间是 分机 打 拨 #")


def read_count(context: Context, number: Number) -> Span | None:
    start, end, value = number.start, number.end, number.whole
    nth = context.before(start, ("第",))
    labelled = context.after(end, _NUMBERED) if nth else context.after(end, _LABEL_AFTER)
    if number.everyday and not (labelled in ("号", "路") and _is_label(context, number)):
        sign = context.before(start, ("零下", "负")) if context.ends_phrase(end) else ""
        if not sign:
            return None
    if value is not None and not labelled and (nth or _is_ranked(context, number)):
        return span(start - len(nth), end, Slot.ORDINAL, ordinals(value))
    if sign := _minus(context, start):
        wordings = [f"{minus}{count}" for minus in ("minus ", "-", "negative ") for count in cardinals(number)]
        return span(start - len(sign), end, Slot.NUMBER, wordings)
    if labelled or (context.text.endswith(_LABEL_BEFORE, 0, start) and not context.at(end, CLASSIFIERS)):
        ours = [number.text if number.text.isdecimal() else str(value)] if value is not None else []
        return span(start, end, Slot.NUMBER, [*ours, *cardinals(number, figures=True)])
    if number.text.isdecimal() and _is_code(context, number):
        return span(start, end, Slot.NUMBER, [number.text, *cardinals(number)])
    after_latin = context.text[max(0, start - 2) : start].strip()[-1:].isascii() and start > 0
    counts = cardinals(number, figures=number.in_digits and after_latin and not context.at(end, CLASSIFIERS))
    return span(start, end, Slot.NUMBER, [*counts, number.text] if number.text.isascii() else counts)


def _is_label(context: Context, number: Number) -> bool:
    """二号线 and 五路车, but not 一路顺风."""
    if context.at(number.end, "路"):
        return bool(context.after(number.end + 1, ("车", "公交", "公共", "巴士", "汽车", "电车")))
    return number.exact and number.text != "两"


def _is_ranked(context: Context, number: Number) -> bool:
    if context.at(number.end, "层"):  # 住在21层 is a floor, and 有21层 a height
        return context.at(number.start - 1, "在到住去上是从楼栋座") and not context.at(number.end + 1, "楼高")
    return bool(context.after(number.end, _RANKED))


def _minus(context: Context, position: int) -> str:
    sign = context.before(position, ("零下", "负"))
    return "" if sign == "负" and context.at(position - 2, "胜欺辜担肩背抱") else sign


def _is_code(context: Context, number: Number) -> bool:
    """Long digits take commas only where they plainly count something."""
    if number.text[0] == "0":
        return len(number.text) > 1
    counts = context.at(number.end, CLASSIFIERS) or (number.text.endswith("000") and 4 < len(number.text) < 11)
    return len(number.text) > 3 and not counts

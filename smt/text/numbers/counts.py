"""Numbers with no unit of their own: counts, ordinals and labels."""

from smt.text.numbers.context import CLASSIFIERS, Context, words
from smt.text.numbers.numerals import Number
from smt.text.numbers.wording import cardinals, ordinals, span
from smt.text.tokens import Slot, Span

# English labels these with a cardinal: 第12页 is page 12.
_NUMBERED = words("页 章 条 节 课 段 集 号 行 题 款 卷 项 单元 频道")
_RANKED = words("世纪 届 周年 年级 楼")
_AFTER_LABEL = words("号 路 室 房 单元 次列车 次航班 航班 车厢 频道 码")
_BEFORE_LABEL = words("号 号是 号为 码 码是 码为 电话 电话是 邮编 邮编是 房间 房间是 分机 打 拨 按 #")
_BUS = words("路车 路公交 路公共 路巴士 路汽车 路电车")


def read_count(context: Context, number: Number) -> Span | None:
    start, end = number.start, number.end
    if (sign := context.minus(start)) and (not number.everyday or context.ends_phrase(end)):
        prefixes = ("-", "minus ") if sign == "-" else ("minus ", "-", "negative ")
        counts = cardinals(number, figures=sign == "-")
        return span(start - len(sign), end, Slot.NUMBER, [prefix + count for prefix in prefixes for count in counts])
    if number.everyday and not (_is_small_label(context, number) or _is_small_range(context, number)):
        return None
    nth = context.before(start, ("第",))
    labelled = context.after(end, _NUMBERED if nth else _AFTER_LABEL)
    if number.whole is not None and not labelled:
        birthday = bool(context.after(end, ("岁生日", "岁的生日")))
        if nth or birthday or _is_ranked(context, number):
            return span(start - len(nth), end + birthday, Slot.ORDINAL, ordinals(number.whole))
    if labelled or _is_code(context, number):
        ours = [number.text] if number.text.isdecimal() else [str(number.whole)] if number.whole else []
        return span(start, end, Slot.NUMBER, [*ours, *cardinals(number, figures=True)])
    # A typed digit that counts nothing stays a digit: a list's "1.", or the 3 of "3 + 5".
    counts_nothing = number.in_digits and context.ends_phrase(end)
    typed = [number.text] if number.text.isascii() else []
    return span(start, end, Slot.NUMBER, [*cardinals(number, figures=counts_nothing), *typed])


def _is_small_label(context: Context, number: Number) -> bool:
    """二号线 and 五路车, but not 一路顺风."""
    return number.exact and number.text != "两" and bool(context.after(number.end, ("号", *_BUS)))


def _is_small_range(context: Context, number: Number) -> bool:
    """五六本书, whose noun the grammar would leave singular. The corpus has plenty of 一两 and 两三."""
    counts = context.at(number.end, CLASSIFIERS) and not context.after(number.end, _RANKED)
    return number.upper is not None and number.value > 2 and counts and not context.at(number.start - 1, "第")


def _is_ranked(context: Context, number: Number) -> bool:
    if not context.at(number.end, "层"):
        return bool(context.after(number.end, _RANKED))
    if context.at(number.end + 1, "楼高") or context.at(number.start - 1, "有共计高了"):  # a height, and not a floor
        return False
    return context.at(number.start - 1, "在到住去上是从") or not context.text[number.end + 1 : number.end + 2].isalpha()


def _is_code(context: Context, number: Number) -> bool:
    """Long digits take commas only where they plainly count something."""
    counts = context.at(number.end, CLASSIFIERS)
    if context.follows(number.start, _BEFORE_LABEL) and not counts:
        return True
    if not number.text.isdecimal() or len(number.text) < 4:
        return False
    if len(number.text) > 9:
        return not (counts and number.text.endswith("0000"))
    return not counts and not (number.text.endswith("000") and len(number.text) > 4)

"""Words that only look like numbers: 万一, 统一, 星期三, 三十而立, 一点点."""

from smt.text.numbers.context import Context, words
from smt.text.segment import MAX_WORD_LENGTH, Segmenter
from smt.text.tokens import Span

_WEEK = words("星期 礼拜 周")
_COUNTS_WEEKS = "一每两个半"  # 一周三次 is three times a week
_ENDS_IN_ONE = words("统 唯 万 单 专 逐 之 初")
_OPENS_VAGUELY = "几数"
_HOLIDAY = words("假期 长假 黄金周 期间 放假 国庆")


def owned_by_word(context: Context, position: int) -> bool:
    """Whether the character at `position` ends the word before it, whatever follows."""
    text, character = context.text, context.text[position]
    if character in "一二三四五六" and (week := context.before(position, _WEEK)):
        before = position - len(week) - 1
        if context.at(before, _COUNTS_WEEKS) and context.at(position + 1, "次天个小百千万"):
            return False
        tens = context.at(position + 1, "十") and not context.at(position + 2, "点一二")
        return not (tens and context.at(before, _COUNTS_WEEKS)) and not context.at(position + 1, "百千万")
    if character == "一":
        return text.endswith(_ENDS_IN_ONE, 0, position) and not (
            context.at(position + 1, "百千万亿") or context.before(position, ("分之",))
        )
    if character == "十":
        return (context.at(position - 1, _OPENS_VAGUELY) and context.at(position + 1, "万亿年个人多")) or (
            context.at(position + 1, "一") and bool(context.after(position + 2, _HOLIDAY))
        )
    return False


def word_around(text: str, found: Span, numeral_end: int, segmenter: Segmenter) -> int | None:
    """The end of a known word that holds the numeral of `found` and reaches outside the span, if there is one.

    A word that overlaps only a part of the numeral is no evidence: 大三 in 大三十岁.
    """
    position = max(0, found.start - MAX_WORD_LENGTH)
    window = text[position : found.end + MAX_WORD_LENGTH]
    for word in segmenter.cut(window):
        start, position = position, position + len(word)
        if position > found.start:
            outside = start < found.start or position > found.end
            idiom = len(word) > 3 or (len(word) == 3 and start < found.start - 1)
            return position if outside and (position >= numeral_end or idiom) else None
    return None

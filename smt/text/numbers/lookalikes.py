"""Words that only look like numbers: 万一, 统一, 星期三, 三十而立, 一点点."""

from smt.text.numbers.context import Context, words
from smt.text.patterns import regex
from smt.text.segment import MAX_WORD_LENGTH, Segmenter
from smt.text.tokens import Span

_WEEK = words("星期 礼拜 周")
_COUNTS_WEEKS = "一每两个半"
_RATE = regex("[次天个小]|十(?![一二]?[点号])")  # 一周三次, but 每周三十点
_LARGE = regex("[百千万](?!万[别不要记])")
_ENDS_IN_ONE = words("统 唯 万 初")
_TALLIES = words("人数 次数 岁数 分数 总数 字数 天数")
_HOLIDAY = words("十一假期 十一长假 十一黄金周 十一期间 十一放假 十一国庆")


def owned_by_word(context: Context, position: int) -> bool:
    """Whether the character at `position` belongs to a word, whatever numeral it might begin."""
    text, character = context.text, context.text[position]
    if character in "一二三四五六" and (week := context.before(position, _WEEK)):
        rate = context.at(position - len(week) - 1, _COUNTS_WEEKS) and _RATE.match(text, position + 1)
        return not (rate or _LARGE.match(text, position + 1))
    if character == "一":
        return context.follows(position, _ENDS_IN_ONE) and not _LARGE.match(text, position + 1)
    if character == "十":
        vague = context.at(position - 1, "几数") and not context.follows(position, _TALLIES)
        return vague or bool(context.after(position, _HOLIDAY))
    return False


def word_around(text: str, found: Span, numeral_end: int, segmenter: Segmenter) -> int | None:
    """The end of a known word that holds the numeral of `found` and reaches outside the span, if there is one.

    A short word that overlaps only a part of the numeral is no evidence: 大三 in 大三十岁.
    """
    position = max(0, found.start - MAX_WORD_LENGTH)
    for word in segmenter.cut(text[position : found.end + MAX_WORD_LENGTH]):
        start, position = position, position + len(word)
        if position > found.start:
            outside = start < found.start or position > found.end
            idiom = len(word) > 3 or (len(word) == 3 and start < found.start - 1)
            return position if outside and (position >= numeral_end or idiom) else None
    return None

"""Sizes of clothes, whose 号 is no date: 大一号, 小半码, 最小一号."""

from smt.text.numbers.context import Context
from smt.text.numbers.wording import span
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

_STEPS = {"半": "half a size", "一": "one size", "两": "two sizes"}
_HALF_STEPS = {"一": "one and a half sizes", "两": "two and a half sizes"}
_SIZE = regex("(最)?([大小])了?([半一两])个?[号码](半)?")
_COMPARATIVES = {"大": ("larger", "bigger", "up"), "小": ("smaller", "down")}
_SUPERLATIVES = {"大": "the largest size", "小": "the smallest size"}
# After anything else, 大 may end another word: 北大, 加拿大, 老大.
_BEFORE = "有要换买试再稍微双件条鞋子服个穿选订偏我成是了还都就也得"


def read_size(context: Context, start: int) -> Span | None:
    lead = context.before(start, ("最大", "最小", "大了", "小了", "大", "小"))
    size = _SIZE.match(context.text, start - len(lead))
    if not size or not context.ends_phrase(size.end()):
        return None
    most, direction, step, half = size.groups()
    if most:
        return span(*size.span(), Slot.AMOUNT, [_SUPERLATIVES[direction]]) if step == "一" else None
    if context.text[max(0, size.start() - 1) : size.start()].isalpha() and not context.at(size.start() - 1, _BEFORE):
        return None
    steps = (_HALF_STEPS if half else _STEPS).get(step)
    return span(*size.span(), Slot.AMOUNT, [f"{steps} {word}" for word in _COMPARATIVES[direction]]) if steps else None

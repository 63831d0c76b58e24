"""Steps in the size of clothes, whose 号 is no date: 大一号, 小半码."""

from smt.text.numbers.context import Context
from smt.text.numbers.wording import span
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

_STEPS = {"半": "half a size", "一": "one size", "1": "one size", "两": "two sizes", "2": "two sizes"}
_SIZE = regex(f"([大小])了?([{''.join(_STEPS)}])个?[号码]")
_COMPARATIVES = {"大": ("larger", "bigger", "up"), "小": ("smaller", "down")}


def read_size(context: Context, start: int) -> Span | None:
    lead = context.before(start, ("大了", "小了", "大", "小"))
    size = _SIZE.match(context.text, start - len(lead))
    if not size or not context.ends_phrase(size.end()):  # 北大一号楼
        return None
    return span(*size.span(), Slot.AMOUNT, [f"{_STEPS[size[2]]} {word}" for word in _COMPARATIVES[size[1]]])

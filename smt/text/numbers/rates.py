"""A quantity with the thing that it is per, which English puts last: 每分钟七十二次, 时速三百公里, 五块钱一斤."""

from smt.text.numbers.context import Context, words
from smt.text.numbers.wording import span
from smt.text.tokens import Slot, Span

# Days, nights and people are left out: the corpus has plenty of those.
_BEFORE = {
    "每小时": "hour",
    "时速": "hour",
    "每分钟": "minute",
    "每秒": "second",
    "每秒钟": "second",
    "每片": "tablet",
    "每片含": "tablet",
    "每粒": "pill",
    "每粒含": "pill",
    "每公斤": "kilo",
    "每公里": "kilometer",
    "每平米": "square meter",
    "每平方米": "square meter",
}
_AFTER = {"一斤": "jin (500 g)", "一公斤": "kilo", "一公里": "kilometer", "一平米": "square meter", "一升": "liter"}
_BEFORE_NAMES = words(" ".join(_BEFORE))
_AFTER_NAMES = words(" ".join(_AFTER))
_TIMES = words("次 下")


def with_rate(context: Context, found: Span) -> Span:
    """`found`, widened to take in its "per" if it has one."""
    if found.slot not in (Slot.NUMBER, Slot.AMOUNT) or not found.certain:
        return found
    start, end, counted = found.start, found.end, ""
    if name := context.after(end, _AFTER_NAMES):
        per, end = _AFTER[name], end + len(name)
    elif name := context.before(start, _BEFORE_NAMES):
        per, start = _BEFORE[name], start - len(name)
        if found.slot is Slot.NUMBER and context.after(end, _TIMES):
            counted, end = " times", end + 1
        elif found.slot is Slot.NUMBER and not context.ends_phrase(end):
            return found  # its noun is still to come
    else:
        return found
    quantities = (found.english, *found.variants)
    return span(
        start, end, Slot.AMOUNT, [f"{q}{counted} {word} {per}" for word in ("per", "a", "an") for q in quantities]
    )

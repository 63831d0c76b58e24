"""Numbered places that a traveller must find: 三十二号登机口, 二号航站楼, 八号柜台."""

from smt.text.numbers.context import Context, words
from smt.text.numbers.numerals import Number
from smt.text.numbers.wording import cardinals, span
from smt.text.tokens import Slot, Span

_PLACES = {
    "登机口": "Gate",
    "航站楼": "Terminal",
    "站台": "Platform",
    "月台": "Platform",
    "柜台": "Counter",
    "窗口": "Window",
    "出口": "Exit",
    "入口": "Entrance",
    "门": "Gate",
    "楼": "Building",
    "厅": "Hall",
    "诊室": "Consulting Room",
    "病房": "Ward",
    "会议室": "Meeting Room",
}
_NAMES = words(" ".join(_PLACES))
_NOT_PLACES = words("门诊 门票 门口 楼下 楼上 楼梯")


def read_label(context: Context, number: Number) -> Span | None:
    position = number.end + 1
    if not context.at(number.end, "号") or number.whole is None or context.at(number.start - 1, "月"):
        return None
    name = context.after(position, _NAMES)
    if not name or context.after(position, _NOT_PLACES):
        return None
    counts = [str(number.whole), *cardinals(number)]
    wordings = [f"{_PLACES[name]} {prefix}{count}" for prefix in ("", "No. ", "number ") for count in counts]
    return span(number.start - len(context.before(number.start, ("第",))), position + len(name), Slot.PLACE, wordings)

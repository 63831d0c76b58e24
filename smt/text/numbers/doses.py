"""Doses of medicine, which the corpus would count in slices and grains: 每次两片, 一片半, 四分之一片."""

from smt.text.numbers.context import Context, words
from smt.text.numbers.numerals import Number
from smt.text.numbers.wording import and_a_half, span, unit_table, with_unit
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

_DOSES = unit_table({"片": "tablet,tablets,pills,pill", "粒": "pill,pills,capsules,capsule,tablets,tablet"})
_DOSE_CUE = regex("每次|一次|[每一][天日晚]|药|服|剂量|睡前|饭[前后]|小时|早晚|胶囊|阿司匹林|布洛芬")
_NOT_MEDICINE = words("面包 吐司 肉 火腿 培根 姜 柠檬 西瓜 奶酪 芝士 叶 披萨 米 糖 天空 树 森林 云")
_PARTS = {
    written: english
    for listing, english in {
        "半 二分之一 1/2": "half a",
        "三分之一 1/3": "a third of a",
        "三分之二 2/3": "two thirds of a",
        "四分之一 1/4": "a quarter of a",
        "四分之三 3/4": "three quarters of a",
    }.items()
    for written in listing.split()
}
_PART = regex(f"({'|'.join(_PARTS)})([片粒])")


def read_dose(context: Context, number: Number) -> Span | None:
    end = number.end + 1
    if not context.at(number.end, "片粒") or context.at(number.start - 1, "第") or context.after(end, _NOT_MEDICINE):
        return None
    names = _DOSES[context.text[number.end]]
    if context.at(end, "半") and number.exact and not context.after(end + 1, _NOT_MEDICINE):
        return span(number.start, end + 1, Slot.AMOUNT, and_a_half(number, names))
    if context.near(end, _DOSE_CUE) and (context.ends_phrase(end) or context.at(end, "每一饭睡早晚连")):
        return span(number.start, end, Slot.AMOUNT, with_unit(number, names))
    return None


def read_part_of_tablet(context: Context, start: int) -> Span | None:
    match = _PART.match(context.text, start)
    if match is None or context.after(match.end(), _NOT_MEDICINE):
        return None
    end = match.end() + len(context.after(match.end(), ("药片", "药")))
    return span(start, end, Slot.AMOUNT, [f"{_PARTS[match[1]]} {name}" for name in _DOSES[match[2]]])

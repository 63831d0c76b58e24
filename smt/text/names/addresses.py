"""Puts an address in English order: 北京市朝阳区酒仙桥路2号 is 2 Jiuxianqiao Road, Chaoyang District, Beijing."""

from dataclasses import replace

from smt.text.names.places import AREAS, STREETS, PlaceNames
from smt.text.numbers.numerals import digits_of, value_of
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span, without_overlaps

_HOUSE_NUMBER = regex("([0-9]{1,5}(?:-[0-9]{1,3})?|[零〇幺一二三四五六七八九十百千]{1,8})号(?![线码])")
_MAX_AREA_LENGTH = 5


def join_addresses(text: str, names: list[Span], places: PlaceNames) -> list[Span]:
    """`names`, with each street or area joined to its house number and to the larger areas in front of it."""
    ending_at = {name.end: name for name in names if name.slot is Slot.PLACE}
    addresses = []
    for name in reversed(ending_at.values()):
        chinese = text[name.start : name.end]
        if chinese.endswith(tuple(STREETS)):
            name = _with_house_number(text, name)
        if chinese.endswith((*STREETS, *AREAS)):
            for _ in AREAS:
                area = _area_before(text, name.start, ending_at, places)
                if area is None:
                    break
                english, *variants = (f"{form}, {area.english}" for form in (name.english, *name.variants))
                name = replace(name, start=area.start, english=english, variants=tuple(variants), certain=True)
            addresses += [name] if name.certain else []
    return without_overlaps(addresses + names) if addresses else names


def _with_house_number(text: str, street: Span) -> Span:
    match = _HOUSE_NUMBER.match(text, street.end)
    if not match:
        return street
    number = match[1]
    if not number.isascii():
        if not set(number) & set("十百千"):
            number = digits_of(number)
        elif (value := value_of(number)) is not None:
            number = str(int(value))
        else:
            return street
    variants = tuple(f"No.{gap}{number}{comma} {street.english}" for gap in ("", " ") for comma in ("", ","))
    return Span(street.start, match.end(), Slot.PLACE, f"{number} {street.english}", variants)


def _area_before(text: str, end: int, ending_at: dict[int, Span], places: PlaceNames) -> Span | None:
    kind = text[end - 1 : end]
    if kind not in AREAS:
        return None
    if end in ending_at:
        return ending_at[end]
    for start in range(max(0, end - _MAX_AREA_LENGTH), end - 2):
        if english := places.known(text[start:end]):
            return Span(start, end, Slot.PLACE, english)
        if english := places.known(text[start : end - 1]):
            return Span(start, end, Slot.PLACE, english if kind == "市" else f"{english} {AREAS[kind]}")
    return None

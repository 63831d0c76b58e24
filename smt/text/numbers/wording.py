"""A number in English. Each function lists the ways to write it: ours first, then those of other translators."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from smt.text.numbers.numerals import Number
from smt.text.tokens import Slot, Span

UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_ODD_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_IDIOMS = {12: ("a dozen",), 24: ("two dozen",), 500_000: ("half a million",)}
_HEDGES = {"more than": ("more than {}", "over {}", "{}-odd", "{}-something"), "about": ("about {}", "{} or so")}


def span(start: int, end: int, slot: Slot, wordings: Iterable[str], certain: bool = True) -> Span:
    english, *variants = dict.fromkeys(wordings)
    return Span(start, end, slot, english, tuple(variants), certain)


def spell(value: int, conjunction: str = " ") -> str:
    """In words. num2words takes longer to import than a sentence takes to translate."""
    if value < 20:
        return UNITS[value]
    if value < 100:
        return TENS[value // 10] + (f"-{UNITS[value % 10]}" if value % 10 else "")
    name, scale = next(item for item in SCALES.items() if item[1] <= value)
    head, rest = f"{spell(value // scale, conjunction)} {name}", value % scale
    return head + ((conjunction if rest < 100 else " ") + spell(rest, conjunction) if rest else "")


def figure(value: Decimal) -> str:
    """In digits: 48,000; 2.5 million."""
    for name, scale in SCALES.items():
        if value >= scale >= 10**6 and value * 100 % scale == 0 and value < scale * 1000:
            return f"{(value / scale).normalize():f} {name}"
    return f"{value.normalize():,f}"


@lru_cache(maxsize=4096)
def _exactly(value: Decimal) -> tuple[str, ...]:
    plain = f"{value.normalize():f}"
    wordings = [figure(value), f"{value.normalize():,f}", plain]
    whole, _, decimals = plain.partition(".")
    if decimals:
        wordings.append(f"{spell(int(whole))} point {' '.join(UNITS[int(digit)] for digit in decimals)}")
        if decimals == "5":
            wordings += [f"{spell(int(whole))} and a half", f"{plain}0"]
        return tuple(wordings)
    spelt = [spell(int(whole)), spell(int(whole), " and ")]
    if 1000 < value < 10_000 and value % 100 == 0 and value % 1000:
        spelt.append(f"{spell(int(whole) // 100)} hundred")
    spelt += _IDIOMS.get(int(whole), ())
    spelt += ["a" + words[3:] for words in spelt if words.startswith("one ")]
    spelt += [words.replace("-", " ") for words in spelt]
    return tuple(dict.fromkeys(spelt[:1] + wordings + spelt if value <= 10 else wordings + spelt))


def cardinals(number: Number, figures: bool = False) -> Sequence[str]:
    """`figures` asks for digits even up to ten."""
    lows = _exactly(number.value)
    ours = figure(number.value) if figures else lows[0]
    if "." in number.text and number.text.replace(".", "").isdecimal():
        ours = number.text  # 2.50 keeps its precision
    if number.upper is not None:
        return _between(number.value, number.upper, number.joiner, figures)
    if number.hedge:
        return [pattern.format(low) for pattern in _HEDGES[number.hedge] for low in (ours, *lows)]
    return (ours, *lows)


def _between(low: Decimal, high: Decimal, joiner: str, figures: bool) -> list[str]:
    pairs = [(figure(low), figure(high)), (f"{low.normalize():f}", f"{high.normalize():f}")]
    if low % 1 == high % 1 == 0:
        pairs.insert(0 if high <= 10 and not figures else 2, (spell(int(low)), spell(int(high))))
    for first, second in list(pairs):  # two or three hundred
        head, _, scale = first.rpartition(" ")
        if head and second.endswith(scale):
            pairs.append((head, second))
    joiners = dict.fromkeys([f" {joiner} ", " to ", " or ", "-", " and "])
    return [first + between + second for between in joiners for first, second in pairs]


def ordinal_figure(value: int) -> str:
    suffix = "th" if value % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    return f"{value:,}{suffix}"


def ordinal_word(value: int) -> str:
    words = spell(value)
    cut = max(words.rfind(" "), words.rfind("-")) + 1
    last = words[cut:]
    return words[:cut] + _ODD_ORDINALS.get(last, last[:-1] + "ieth" if last.endswith("y") else last + "th")


def ordinals(value: int) -> list[str]:
    word, digits = ordinal_word(value), ordinal_figure(value)
    return [word if 0 < value <= 10 else digits, digits, word, word.replace("-", " ")]


def unit_table(listing: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """Each Chinese name of a unit, with its English singular, its plural, and what else translators write."""
    return {name: tuple(english.split(",")) for names, english in listing.items() for name in names.split()}


def with_unit(number: Number, names: Sequence[str]) -> list[str]:
    """`names` come from a `unit_table`."""
    counts = list(dict.fromkeys(cardinals(number)))
    single = number.exact and number.value == 1
    wordings = [f"{counts[0]} {names[0] if single else names[1]}"]
    wordings += [f"{count} {name}" for count in counts for name in names]
    wordings += [count + name for count in counts if count[-1].isdigit() for name in names[2:]]
    return [*wordings, f"a {names[0]}", f"an {names[0]}"] if single else wordings


def and_a_half(number: Number, names: Sequence[str]) -> list[str]:
    wordings = [f"{count} and a half {names[1]}" for count in cardinals(number)]
    if number.value == 1:
        wordings += [f"{article} {names[0]} and a half" for article in ("a", "an")]
    return wordings + with_unit(replace(number, text="", value=number.value + Decimal("0.5")), names)

"""Whether a translation has the numbers, weekdays and months of its source, and no others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from smt.text.numbers.numerals import value_of
from smt.text.numbers.wording import MONTHS, SCALES, TENS, UNITS, ordinal_word
from smt.text.patterns import regex
from smt.text.tokens import Sentence

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = tuple(month.lower() for month in MONTHS)
_CARDINALS = {word: value for value, word in enumerate(UNITS)} | {word: 10 * n for n, word in enumerate(TENS) if word}
_VALUES = _CARDINALS | {ordinal_word(value): value for value in _CARDINALS.values()} | SCALES | {"twice": 2}
# Common in other senses, so never taken for an invention.
_HARMLESS = frozenset({"zero", "one", "first", "second", "may", "march"})
# What else may say a small number: 两个都 is "both".
_ALSO = {
    "两": "both couple pair double doubled either neither twin twins each twofold bilateral dual fortnight",
    "两天": "few",
    "二": "double twin dual",
    "第二": "secondly next after following another other",
    "三": "triple tripled thrice trio thirdly",
    "四": "quarter quadruple",
    "七天": "week",
    "十": "decade dozen",
}
# Characters that are no numerals, and the values that they may bring: 后天 is "in two days".
_IMPLIED = {
    "俩双对倍再另偶半后前": (2,),
    "仨倍": (3,),
    "季刻": (3, 4, 15),
    "半": (6, 30, 50),
    "打": (12,),
    "周期": (7,),
    "百佰纪": (100,),
    "千仟": (1000,),
    "万": (10, 100, 1000, 10**6),
    "亿兆": (100, 10**6, 10**9, 10**12),
}
_IMPLYING = frozenset("".join(_IMPLIED))
_FESTIVALS = {"愚人节": "april", "元月": "january", "正月": "january", "腊月": "december", "礼拜": "sunday"}
_NUMERAL = regex("[零一二两三四五六七八九十]+")
_COUNTED = regex(
    r"(?!四周)第?([二两三四五六七八九十]|十[一二三四五六七八九]|[二三四五六七八九]十)"
    r"(?:个|个人|个月|天|年|次|遍|位|张|件|本|杯|瓶|岁|周|晚|楼|层|人|名|份|间|只|条|种|分钟|小时|点|片|粒|门|国|层楼)?"
)
_VAGUE_BEFORE = frozenset("一二两三四五六七八九十几数百千万")  # 七八个, 几十
_VAGUE_AFTER = _VAGUE_BEFORE - {"一"} | frozenset("多来倍色半")
_DAY_NUMERALS = dict(zip("一二三四五六日天", (*_WEEKDAYS, "sunday"), strict=True))
_WEEK = regex("周|星期|礼拜|主日")
_WEEKDAY = regex("(?<![一二两三四])(?:周|星期|礼拜)[一二三四五六日天](?![次天个百千直共]|十[^点一二])")
_MONTH = regex("(?<![一二三四五六七八九十几个])(十[一二]?|[一二三四五六七八九])月")
_FIGURE = regex(r"\d{1,15}(?:,\d{3}){0,4}")

Meaning = int | str  # a value, or an English word


@dataclass(frozen=True, slots=True)
class _Required:
    chinese: str
    start: int
    ways: frozenset[Meaning]  # any one of these says it


class NumberCheck:
    def __init__(self, sentence: Sentence) -> None:
        text = "".join(sentence.words)
        names = list(_calendar_names(text))
        named = {name.start + offset for name in names for offset in range(len(name.chinese))}
        self._required = names + [count for count in _counts(sentence, text) if count.start not in named]
        self._allowed = _allowed(text)

    def doubts(self, words: Sequence[str]) -> list[str]:
        """`words` are in lower case, with the fillings of slots blanked."""
        said: set[Meaning] = set()
        invented = []
        for word in words:
            is_code = word[:1].isalpha() and any(map(str.isdigit, word))  # COVID-19
            for part in () if is_code else word.split("-"):
                meaning = _meaning(part)
                said.update((part,) if meaning is None else (part, meaning))
                if meaning is not None and meaning not in self._allowed and part not in _HARMLESS:
                    invented.append(word.title() if isinstance(meaning, str) else word)
        lost = [required.chinese for required in self._required if required.ways.isdisjoint(said)]
        if len(lost) == len(invented) == 1:
            return [f"The Chinese says “{lost[0]}”, but the English says “{invented[0]}”."]
        return [f"The English may have lost “{chinese}”." for chinese in lost] + [
            f"The English says “{word}”, which may not be in the Chinese." for word in invented
        ]


def _calendar_names(text: str) -> Iterator[_Required]:
    for match in _WEEKDAY.finditer(text):
        yield _Required(match[0], match.start(), frozenset({_DAY_NUMERALS[match[0][-1]], "weekend", "weekdays"}))
    for match in _MONTH.finditer(text):
        value = int(value_of(match[1]) or 0)
        yield _Required(match[0], match.start(), frozenset({_MONTHS[value - 1], value, "month"}))


def _counts(sentence: Sentence, text: str) -> Iterator[_Required]:
    """The numerals from two up that were left as words. 一 is mostly "a", or nothing."""
    offered = {index for offer in sentence.offers for index in range(offer.first, offer.last)}
    start = 0
    for index, word in enumerate(sentence.words):
        counted = _COUNTED.fullmatch(word)
        if counted and index not in offered:
            first, last = start + counted.start(1), start + counted.end(1)
            if text[max(0, first - 1) : first] not in _VAGUE_BEFORE and text[last : last + 1] not in _VAGUE_AFTER:
                value = int(value_of(counted[1]) or 0)
                also = [way for key, ways in _ALSO.items() if key in text[start : last + 1] for way in ways.split()]
                yield _Required(word, start, frozenset({value, *also}))
        start += len(word)


def _allowed(text: str) -> set[Meaning]:
    """All that the English may say without inventing it."""
    values = {int(value) for numeral in _NUMERAL.findall(text) for part in _parts(numeral) if (value := value_of(part))}
    allowed: set[Meaning] = set(values)
    for found in _IMPLYING.intersection(text):
        allowed.update(*(implied for characters, implied in _IMPLIED.items() if found in characters))
    if _WEEK.search(text):
        allowed.update(day for numeral, day in _DAY_NUMERALS.items() if numeral in text)
    if "月" in text:
        allowed.update(month for value, month in enumerate(_MONTHS, 1) if value in values)
    return allowed | {name for festival, name in _FESTIVALS.items() if festival in text}


def _parts(numeral: str) -> set[str]:
    """Every reading that a stretch of the numeral has: 七八十 allows seven, eight, seventy and eighty."""
    return {numeral[start : start + length] for start in range(len(numeral)) for length in (1, 2, 3)} | {
        digit + "十" for digit in numeral if "十" in numeral
    }


def _meaning(word: str) -> Meaning | None:
    singular = word.removesuffix("s")
    if singular in _WEEKDAYS or word in _MONTHS:
        return singular
    if figure := _FIGURE.match(word):
        return int(figure[0].replace(",", ""))
    return _VALUES.get(word)

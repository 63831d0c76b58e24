"""Whether a translation has the numbers, weekdays and months of its source, and no others."""

import re
from collections.abc import Sequence

from smt.text.numbers.numerals import value_of
from smt.text.numbers.wording import MONTHS, SCALES, TENS, UNITS, ordinal_word
from smt.text.tokens import Sentence

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = tuple(month.lower() for month in MONTHS)
_CARDINALS = {word: value for value, word in enumerate(UNITS)} | {word: 10 * n for n, word in enumerate(TENS) if word}
_VALUES = _CARDINALS | {ordinal_word(value): value for value in _CARDINALS.values()} | SCALES | {"twice": 2}
# Common in other senses, so never taken for an invention.
_HARMLESS = frozenset({"zero", "one", "first", "second", "may", "march"})
# What else may say a small number: 两个都 is "both".
_ALSO = {
    2: "both couple pair double doubled few either neither twin twins another other next after between each "
    "secondly overnight twofold bilateral dual fortnight",
    3: "triple tripled thrice trio few several couple thirdly",
    4: "quarter quadruple",
    7: "week",
    10: "decade dozen",
}
_ALSO_VALUES = {value: frozenset(listing.split()) for value, listing in _ALSO.items()}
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
_NUMERAL = re.compile("[零一二两三四五六七八九十]+")
_COUNTED = re.compile(
    r"第?([二两三四五六七八九十]|十[一二三四五六七八九]|[二三四五六七八九]十)"
    r"(?:个|个人|个月|天|年|次|遍|位|张|件|本|杯|瓶|岁|周|晚|楼|层|人|名|份|间|只|条|种|分钟|小时|点|片|粒)?"
)
_WEEKDAY = re.compile("(?<![一二两三四])(?:周|星期|礼拜)[一二三四五六日天](?![次天个百千]|十[^点一二])")
_ANY_WEEKDAY = re.compile("周|星期|礼拜|主日|安息日")
_MONTH = re.compile("(?<![一二三四五六七八九十几个])(十[一二]?|[一二三四五六七八九])月")
_FIGURE = re.compile(r"\d{1,15}(?:[.,]\d{1,8}){0,4}")


class NumberCheck:
    def __init__(self, sentence: Sentence) -> None:
        words = sentence.words
        text = "".join(words)
        self._fillings = [token.filling.english for token in sentence.tokens if token.filling]
        self._offered = [offer.filling.english for offer in sentence.offers]
        offered = {index for offer in sentence.offers for index in range(offer.first, offer.last)}
        # What the Chinese says, and the English words or values that would say it too.
        self._required: list[tuple[str, frozenset[str | int]]] = []
        self._allowed: set[str | int] = set()
        named = self._add_names(text)
        position = 0
        for index, word in enumerate(words):
            counted = _COUNTED.fullmatch(word)
            if counted and index not in offered and position + counted.start(1) not in named:
                self._require(word, text[max(0, position - 1) : position + len(word) + 1], counted[1])
            position += len(word)
        for numeral in _NUMERAL.findall(text):
            self._allowed.update(int(value) for part in _parts(numeral) if (value := value_of(part)) is not None)
        for characters, values in _IMPLIED.items():
            if any(character in text for character in characters):
                self._allowed.update(values)

    def _add_names(self, text: str) -> set[int]:
        """Requires the weekdays and months in `text`, and returns where their numerals stand."""
        positions: set[int] = set()
        for match in _WEEKDAY.finditer(text):
            name = _WEEKDAYS[min("一二三四五六日天".index(match[0][-1]), 6)]
            self._required.append((match[0], frozenset({name, "weekend", "weekday"})))
            self._allowed.add(name)
            positions.update(range(*match.span()))
        if (_ANY_WEEKDAY.search(text) and not self._allowed) or re.search(
            "[一二三四五六][、到至和或]?[一二三四五六日]", text
        ):
            self._allowed.update(_WEEKDAYS)
        for match in _MONTH.finditer(text):
            value = int(value_of(match[1]) or 0)
            self._required.append((match[0], frozenset({_MONTHS[value - 1], value, "month"})))
            self._allowed.add(_MONTHS[value - 1])
            positions.update(range(*match.span()))
        if "月" in text and not _MONTH.search(text):
            self._allowed.update(_MONTHS)
        return positions

    def _require(self, word: str, surroundings: str, numeral: str) -> None:
        value = int(value_of(numeral) or 0)
        vague = len(_NUMERAL.findall(surroundings)[0]) > len(numeral) or re.search(
            "[几数百千万多来倍色周]", surroundings.replace(word, "", len(word) > 1)
        )
        if not vague:
            self._required.append((word, _ALSO_VALUES.get(value, frozenset()) | {value}))

    def blank_fillings(self, english: Sequence[str]) -> tuple[list[str], list[str]]:
        """`english` in lower case with the fillings blanked, and the fillings that it lacks."""
        missing, offered = list(self._fillings), list(self._offered)
        words = []
        for word in english:
            pool = missing if word in missing else offered if word in offered else None
            if pool is not None:
                pool.remove(word)
            words.append(word.lower() if pool is None else "")
        return words, missing

    def doubts(self, words: Sequence[str]) -> list[str]:
        said: set[str | int] = set()
        invented = []
        for word in words:
            for part in word.split("-") if word[:1].isdigit() or word.replace("-", "").isalpha() else ():
                meaning = _meaning(part)
                said.update((part, meaning) if meaning is not None else (part,))
                if meaning is not None and meaning not in self._allowed and part not in _HARMLESS:
                    invented.append(word)
        lost = [chinese for chinese, ways in self._required if ways.isdisjoint(said)]
        if len(lost) == len(invented) == 1:
            return [f"The Chinese says “{lost[0]}”, but the English says “{invented[0]}”."]
        return [f"The English may have lost “{chinese}”." for chinese in lost] + [
            f"The English says “{word}”, which may not be in the Chinese." for word in dict.fromkeys(invented)
        ]


def _parts(numeral: str) -> set[str]:
    """Every reading that a stretch of the numeral has: 七八十 allows seven, eight, seventy and eighty."""
    return {numeral[start : start + length] for start in range(len(numeral)) for length in (1, 2, 3)} | {
        digit + "十" for digit in numeral if "十" in numeral
    }


def _meaning(word: str) -> str | int | None:
    singular = word.removesuffix("s")
    if singular in _WEEKDAYS or word in _MONTHS:
        return singular
    if figure := _FIGURE.match(word):
        return int(figure[0].replace(",", "").partition(".")[0])
    return _VALUES.get(word)

"""The value of a numeral, in characters, digits or both: 两千七, 3.5亿, 七八十, 三十多万, 三到五万."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache

from smt.text.patterns import regex

_DIGITS = {
    character: value
    for value, characters in enumerate(
        ["零〇○", "一幺壹", "二两贰", "三叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖"]
    )
    for character in characters
}
_TO_DIGITS = str.maketrans({character: str(value) for character, value in _DIGITS.items()})
_PLACES = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000, "万": 10**4, "亿": 10**8}
_MAX_LENGTH = 32  # a longer numeral is read in pieces, which keeps the work linear
_MAX_VALUE = 10**16  # far within the precision of Decimal

_ARABIC = r"\d{1,3}(?:,\d{3}){1,4}(?!\d)(?:\.\d{1,8})?|\d{1,15}(?:\.\d{1,8})?"
_PIECE = regex(rf"{_ARABIC}|.")
_RUN = regex(
    rf"(?:{_ARABIC})(?:[百千万亿][百千万亿零一二两三四五六七八九十\d]*)?"
    r"|[一二两三四五六七八九十][零〇○一二两三四五六七八九十百千万亿]*"
    r"|[壹贰叁肆伍陆柒捌玖拾][零壹贰叁肆伍陆柒捌玖拾佰仟万亿]+|零"
)
_ILL_FORMED = regex(r".[零〇○两]$|^[零〇○].|两十|[零〇○]{2}")  # the 两 of 二十两 is a weight
_FRACTION = regex(
    r"点([零〇一二三四五六七八九]{1,8}+|\d{1,8}+)(?![十\d位人张号楼路线]|个人|[百千](?![万亿克米瓦卡]))([百千]?万亿?|[百千]?亿|)"
)
_SURPLUS = regex(r"(多(?![少么久大])|余(?![额下])|几十?(?!乎)|来(?=[万亿个位人名岁年天块米斤分]))(万?亿?)")
_RANGE_MARK = regex(r"到|至| ?[-~–—]{1,2} ?")
# 一 before these is a word of its own or "per": 八点一起走, 三百一晚.
_AFTER_ONE = "起定共直般样下会边切些旦致向律再同早晚夜"
_PER = "天个位人斤次张份件间瓶杯碗盒包箱套双条只本台辆年月周小平公米克节节趟支袋串盘打"
_PER_NIGHT = regex("(?<=[三四五六七八九百]十)一晚(?!上)|(?<=百[一二]十)一晚(?!上)")
_DIGIT_WORDS = ("五花", "五香", "三明治", "三文鱼", "四川", "八宝", "二手", "四季")


@dataclass(frozen=True, slots=True)
class Number:
    start: int
    end: int
    text: str
    value: Decimal
    upper: Decimal | None = None  # the far end of a range
    joiner: str = "to"  # "or" in 七八个
    hedge: str = ""  # "more than" in 三十多

    @property
    def exact(self) -> bool:
        return self.upper is None and not self.hedge

    @property
    def whole(self) -> int | None:
        """The value, if this is one exact whole number."""
        return int(self.value) if self.exact and self.value % 1 == 0 and "." not in self.text else None

    @property
    def in_digits(self) -> bool:
        return any(map(str.isdecimal, self.text))

    @property
    def everyday(self) -> bool:
        """One to ten in characters, which the corpus knows better than a rule does."""
        return not self.in_digits and (self.upper or self.value) <= 10 and self.value % 1 == 0


def digits_of(text: str) -> str:
    """八零六 as 806."""
    return text.translate(_TO_DIGITS)


@lru_cache(maxsize=4096)
def value_of(numeral: str) -> Decimal | None:
    """The value of a whole numeral, or None if it is not one. A last digit after a place is clipped: 四万八."""
    if not numeral or _ILL_FORMED.search(numeral):
        return None
    total = section = Decimal(0)  # the section is what stands since the last 万 or 亿
    digit: Decimal | None = None
    place = myriad = 0  # the last place of any size, and the last 万 or 亿
    clipped = False
    for piece in _PIECE.findall(numeral):
        size = _PLACES.get(piece)
        if size is None:
            if digit is not None or not (piece in _DIGITS or piece[0].isdecimal()):
                return None
            if _DIGITS.get(piece) == 0 and place:
                clipped = False
            else:
                digit = Decimal(_DIGITS[piece] if piece in _DIGITS else piece.replace(",", ""))
            continue
        if size < 10**4:
            if (digit is None and size != 10) or (section and size >= place):
                return None
            section += (1 if digit is None else digit) * size
        else:
            section += _last_digit(digit, place, clipped and bool(section))
            if size == myriad or not (section or 0 < myriad < size):
                return None
            total = (total + section) * size if size > myriad else total + section * size
            section, myriad = Decimal(0), size
        digit, place, clipped = None, size, True
    if total >= _MAX_VALUE or (digit is not None and 0 < place <= digit):
        return None
    return total + section + _last_digit(digit, place, clipped)


def _last_digit(digit: Decimal | None, place: int, clipped: bool) -> Decimal:
    if digit is None:
        return Decimal(0)
    return digit * (place // 10) if clipped and digit < 10 else digit


def read_integer(text: str, start: int) -> Number | None:
    """The longest numeral at `start`, short of 点 and of what hedges or extends it."""
    run = _RUN.match(text, start, start + _MAX_LENGTH)
    if run is None:
        return None
    for end in range(run.end(), start, -1):
        numeral = text[start:end]
        if end - start > 1 and _cuts_word(text, end):
            continue
        if (value := value_of(numeral)) is not None:
            return Number(start, end, numeral, value)
        if neighbours := _neighbours(numeral):
            return Number(start, end, numeral, *neighbours, joiner="or")
    return None


def _cuts_word(text: str, end: int) -> bool:
    """Whether a numeral that ended at `end` would cut a run of digits, or take the 千 of 千克 or the 一 of 一晚."""
    pair = text[end - 1 : end + 1]
    kilo = pair in ("千克", "千瓦", "千卡", "千伏") or (pair == "千米" and text[end - 2].isdecimal())
    return kilo or (len(pair) == 2 and pair.isdecimal()) or stands_apart(text, end - 1)


def stands_apart(text: str, position: int) -> bool:
    """Whether the 一 at `position` begins the next word, rather than ending the numeral before it."""
    following = text[position + 1 : position + 2]
    if text[position] != "一" or not following:
        return False
    if text[position - 1] in "十零":  # 二十一个 is 21, but 八十一晚 is 80 a night
        return following in "定共直" or _PER_NIGHT.match(text, position) is not None
    return following in _AFTER_ONE or (following in _PER and text[position - 1] != "点")


def _neighbours(numeral: str) -> tuple[Decimal, Decimal] | None:
    """Two digits side by side are a guess at either: 十七八, 两三百."""
    for index in range(len(numeral) - 1):
        pair = numeral[index : index + 2]
        if pair in "一二三四五六七八九" or pair in ("一两", "两三", "三五"):
            low = value_of(numeral[: index + 1] + numeral[index + 2 :])
            high = value_of(numeral[:index] + numeral[index + 1 :])
            if low is not None and high is not None and low < high:
                return low, high
    return None


def read_number(text: str, start: int) -> Number | None:
    """The number at `start`, with its decimals, its "more than" and the far end of its range."""
    low = _read_single(text, start)
    if low is None or not low.exact or not (mark := _RANGE_MARK.match(text, low.end)):
        return low
    if low.text + mark[0] == "一到" and "就" in text[mark.end() : mark.end() + 10]:  # as soon as
        return low
    if len(low.text.partition("点")[2]) > 1:  # 3点30到5点
        return low
    high = _read_single(text, mark.end())
    if high is None or high.upper is not None or (high.text == "一" and low.value):
        return low
    value = low.value
    if high.text[-1] in "百千万亿":  # 三到五万: the first end borrows the second's scale
        scale = high.text[len(high.text.rstrip("百千万亿")) :]
        for borrowed in (scale, scale[1:]):
            if (scaled := _scaled(value, borrowed)) < high.value and not low.text.endswith(("万", "亿")):
                value = scaled
                break
    if value >= high.value or high.hedge:
        return low
    return Number(start, high.end, text[start : high.end], value, high.value)


def _read_single(text: str, start: int) -> Number | None:
    number = read_integer(text, start)
    if number is None or number.whole is None or number.whole >= 10**12:
        return number
    if (
        number.whole < 10**4
        and (fraction := _FRACTION.match(text, number.end))
        and not stands_apart(text, fraction.start(1))
    ):
        value = _scaled(Decimal(f"{number.whole}.{digits_of(fraction[1])}"), fraction[2])
        return Number(start, fraction.end(), text[start : fraction.end()], value)
    surplus = _SURPLUS.match(text, number.end)
    if surplus is None or number.whole % 10 or not number.whole or (surplus[2] and number.whole > 10**4):
        return number
    return replace(
        number,
        end=surplus.end(),
        text=text[start : surplus.end()],
        value=_scaled(number.value, surplus[2]),
        hedge="about" if surplus[1] == "来" else "more than",
    )


def _scaled(value: Decimal, places: str) -> Decimal:
    for place in places:
        value *= _PLACES[place]
    return value


def read_last_digit(text: str, position: int) -> int | None:
    """The lone digit that ends 三块五 and 三十八度五, unless it counts what follows: 十块三斤."""
    number = read_integer(text, position)
    if number is None or len(number.text) > 1 or number.text in "零两" or stands_apart(text, position):
        return None
    counts = text[number.end : number.end + 1] in tuple(_PER + "点块") or text.startswith("分钟", number.end)
    return None if counts or text.startswith(_DIGIT_WORDS, position) else number.whole

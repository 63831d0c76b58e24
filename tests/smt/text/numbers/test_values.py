"""Spells random values in Chinese, and finds the same values in the English."""

import random
import re
from decimal import Decimal

import pytest

from kouyi import Translator
from smt.text.numbers.numerals import value_of

DIGITS = "零一二三四五六七八九"
WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
SCALES = {"": 1, " million": 10**6, " billion": 10**9, " trillion": 10**12}


def in_full(value):
    for size, name in ((10**8, "亿"), (10**4, "万"), (1000, "千"), (100, "百"), (10, "十")):
        if value >= size:
            head, rest = divmod(value, size)
            return in_full(head) + name + "零" * (0 < rest < size // 10) + (in_full(rest) if rest else "")
    return DIGITS[value]


def in_characters(value):
    return re.sub("^一十", "十", in_full(value))


def as_spoken(value, rng, clip=True):
    """With 两 for 二, and the last place left off, as often as not."""
    numeral = in_characters(value)
    if rng.random() < 0.5:
        numeral = re.sub("(?<![十零])二(?=[百千])|^二(?=[万亿])", "两", numeral)
    if clip and rng.random() < 0.5:
        numeral = re.sub("(百[^零两])十$|(千[^零两])百$|(万[^零两])千$", lambda match: match[0][:-1], numeral)
    return numeral


def as_written(value, rng, clip=True):
    style = rng.randrange(4)
    if style == 0:
        return rng.choice([str(value), f"{value:,}"])
    if style == 1 and 10**4 <= value < 10**8 and value % 100 == 0:
        return f"{Decimal(value) / 10**4}万"
    return as_spoken(value, rng, clip)


def some_value(rng, places):
    """Mostly round, as people's numbers are."""
    return max(11, rng.randrange(10 ** rng.randint(1, 5)) * 10 ** rng.randint(0, places))


def values_in(english):
    figures = re.findall(r"(\d[\d,]*(?:\.\d+)?)( [mb]illion| trillion|)", english)
    spelt = {WORDS.index(word) for word in re.findall("[a-z]+", english.lower()) if word in WORDS}
    return {Decimal(digits.replace(",", "")) * SCALES[scale] for digits, scale in figures} | spelt


def a_count(rng):
    value = some_value(rng, 6)
    frames = [
        "我们一共有{}个客户。",
        "去年卖了{}台",
        "参加的人数是{}。",
        "这本书有{}字，我还没看完。",
        "他说大概是{}吧",
    ]
    frame = rng.choice(frames)
    return frame.format(as_written(value, rng, clip="{}。" in frame)), lambda english: value in values_in(english)


def a_price(rng):
    yuan, tenths = some_value(rng, 2), rng.choice([0, 0, rng.randint(1, 9)])
    unit = "块" + DIGITS[tenths] + rng.choice(["", "毛"]) if tenths else rng.choice(["块", "元", "块钱"])
    frame = rng.choice(["一共{}。", "这件衣服{}，太贵了。", "我昨天花了{}", "你能借我{}吗？", "{}可以吗"])
    value = yuan + Decimal(tenths) / 10
    price = as_written(yuan, rng, clip=False) + unit
    return frame.format(price), lambda english: value in values_in(english) and "yuan" in english


def a_time(rng):
    part, half, hours = rng.choice([("", "", (2, 12)), ("上午", "a.m.", (7, 11)), ("下午", "p.m.", (1, 6))])
    hour, minutes = rng.randint(*hours), rng.choice([0, 15, 30, 45, rng.randint(1, 59)])
    name = "两" if hour == 2 else in_characters(hour)
    ways = [f"{hour}:{minutes:02}"]
    if minutes:
        ways += [f"{hour}点{minutes}分", f"{name}点{'零' * (minutes < 10)}{in_characters(minutes)}分"]
    ways += {0: [f"{name}点", f"{hour}点钟"], 15: [f"{name}点一刻"], 30: [f"{name}点半"]}.get(minutes, [])
    if minutes > 40 and 2 <= hour < 11:
        ways.append(f"差{in_characters(60 - minutes)}分{in_characters(hour + 1)}点")
    frame = rng.choice(["我们{}见。", "火车{}开", "会议改到{}了。", "请在{}叫醒我。", "明天{}你有空吗", "周五{}出发。"])
    face = f"{hour}:{minutes:02}" if minutes else f"{hour}(:00)?(?!:)"
    return frame.format(part + rng.choice(ways)), lambda english: re.search(rf"\b{face}\b ?{half}", english)


def a_date(rng):
    year, month, day = rng.choice([None, rng.randint(1900, 2099)]), rng.randint(1, 12), rng.randint(1, 28)
    if rng.random() < 0.5:
        date = f"{year}年" * bool(year) + f"{month}月{day}"
    else:
        spelt_year = "".join(DIGITS[int(digit)] for digit in str(year)) + "年" if year else ""
        date = f"{spelt_year}{in_characters(month)}月{in_characters(day)}"
    frame = rng.choice(["我是{}出生的。", "合同{}到期", "请帮我订{}的机票。", "他{}去了北京，还没回来。", "今天是{}"])
    pattern = rf"{MONTHS[month - 1]}\w* {day}(?!\d)" + (f", {year}" if year else "")
    return frame.format(date + rng.choice("日号")), lambda english: re.search(pattern, english)


KINDS = [a_count, a_price, a_time, a_date]


def test_every_small_numeral_and_many_large_ones_keep_their_value():
    rng = random.Random(1)
    for value in [*range(12_000), *(some_value(rng, 9) for _ in range(5000))]:
        assert value_of(as_spoken(value, rng)) == value


@pytest.mark.parametrize("kind", KINDS)
def test_the_rules_keep_the_value(read, kind):
    rng = random.Random(2)
    cases = [kind(rng) for _ in range(1000)]
    assert [(chinese, read(chinese)) for chinese, holds in cases if not holds(read(chinese))] == []


@pytest.fixture(scope="module")
def translator():
    return Translator()


@pytest.mark.parametrize("kind", KINDS)
def test_the_translator_keeps_the_value(translator, kind):
    rng = random.Random(3)
    results = [(translator.translate(chinese), holds) for chinese, holds in (kind(rng) for _ in range(60))]
    assert [(result.chinese, result.english) for result, holds in results if not holds(result.english)] == []

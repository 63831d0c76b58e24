"""Sums of money: 一百二十三块五, 3.5亿美元, 五毛, $20."""

from dataclasses import replace
from decimal import Decimal

from smt.text.numbers.context import CLASSIFIERS, Context, Verdict, words
from smt.text.numbers.numerals import Number, digits_of, read_last_digit, read_number
from smt.text.numbers.wording import cardinals, span, unit_table, with_unit
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

_CURRENCIES = unit_table(
    {
        "人民币": "yuan,yuan,RMB,kuai,dollars,dollar,bucks",  # many translators turn 块 into dollars
        "美元 美金 美刀": "dollar,dollars,US dollars,U.S. dollars,USD,bucks",
        "欧元 欧": "euro,euros",
        "英镑 镑": "pound,pounds,British pounds,GBP",
        "日元 日圆 日币": "yen,yen,Japanese yen",
        "韩元 韩币": "won,won,Korean won",
        "港币 港元": "Hong Kong dollar,Hong Kong dollars,HKD",
        "台币 新台币": "Taiwan dollar,Taiwan dollars,NT dollars",
        "澳元 澳币": "Australian dollar,Australian dollars",
        "加元 加币": "Canadian dollar,Canadian dollars",
        "新币 新元": "Singapore dollar,Singapore dollars",
        "泰铢": "baht,baht",
        "卢布": "ruble,rubles",
        "卢比": "rupee,rupees",
        "法郎": "franc,francs",
        "美分": "cent,cents",
        "便士": "penny,pence",
    }
)
_YUAN = _CURRENCIES["人民币"]
_NAMES = words(" ".join(_CURRENCIES))
_SIGNS = {"yuan": "¥$", "dollar": "$", "euro": "€", "pound": "£", "yen": "¥"}
_SIGN_NAMES = {"$": "美元", "€": "欧元", "£": "英镑", "¥": "人民币"}
_NOT_MONEY = words("元素 元旦 元宵 元老 元化 元论 元方程 元一次 元二次 欧洲 欧姆 毛病 毛巾 毛衣 毛毯 毛线")
_LESS = regex("(?:块钱?|元)?[立就可]?减")
_CENTS = regex(r"(?:\d\d|[一二三四五六七八九][二三四五六七八九])(?=[\W一每钱的吧吗呢了]|$)(?!\.\d)")

# 块 is also a piece, and 一块 is "together".
_PIECES = words("""
    蛋糕 面包 饼 巧克力 糖 肉 牛 猪 鸡 鱼 排骨 豆腐 披萨 比萨 西瓜 点心 月饼 奶酪 冰 方糖 石 砖 木 板 玻璃 布 地 田
    手表 表 电池 肥皂 香皂 橡皮 毛巾 金 银 铜 奖牌 硬盘 屏 骨 肌 腹肌 拼图 积木 区域 部分 内容 碎 儿
    """)
_BEFORE_PIECES = words("切成 分成 掰成 碎成 摔成 切了 吃了")
_PRICE_CUE = regex("钱|价|卖|花了|付|找[你您我]|贵|便宜|费|票|收|共|赚|欠|借|省|块一[斤个份瓶杯张]|每|租|工资")
_ROCK_CUE = regex("[岩陨化]石|石头|砖|骨头|碎片")
_PIECE_CUE = regex("切|吃|掰|碎|尝|蛋糕|面包|饼|巧克力|糖|肉|披萨|比萨|[这那哪].块")


def read_money(context: Context, number: Number) -> Span | None:
    if sign := context.before(number.start, tuple(_SIGN_NAMES)):
        return _with_sign(context, number, sign)
    if context.after(number.end, _NOT_MONEY) or context.at(number.start - 1, "第"):
        return None
    if name := context.after(number.end, _NAMES):
        return span(number.start, number.end + len(name), Slot.AMOUNT, _sums(number, _CURRENCIES[name]))
    if context.at(number.end, "块元圆"):
        return _yuan(context, number)
    return _small_change(context, number) if context.at(number.end, "毛角") else None


def read_money_off(context: Context, number: Number) -> Span | None:
    """满两百减三十, as shops put it."""
    cue, less = context.before(number.start, ("每满", "满")), _LESS.match(context.text, number.end)
    saved = read_number(context.text, less.end()) if cue and less else None
    if saved is None or not (number.exact and saved.exact) or context.at(saved.end, "%分件个"):
        return None
    unit = context.after(saved.end, ("块钱", "块", "元"))
    if not unit and context.after(saved.end, _NAMES):
        return None
    off, spent = (_sums(each, _YUAN)[0] for each in (saved, number))
    english = f"{off} off every {spent}" if cue == "每满" else f"{off} off a purchase of {spent}"
    return span(number.start - len(cue), saved.end + len(unit), Slot.AMOUNT, [english])


def read_free_offer(context: Context, number: Number) -> Span | None:
    """买一送一"""
    if not (context.before(number.start, ("买",)) and context.at(number.end, "送赠") and number.exact):
        return None
    free = read_number(context.text, number.end + 1)
    if free is None or not free.exact or context.at(free.end, CLASSIFIERS):
        return None
    return span(number.start - 1, free.end, Slot.AMOUNT, [f"buy {cardinals(number)[0]} get {cardinals(free)[0]} free"])


def _with_sign(context: Context, number: Number, sign: str) -> Span:
    end = number.end + len(context.after(number.end, ("美元", "元")))
    sums = _sums(number, _CURRENCIES[_SIGN_NAMES[sign]])
    ours = number.text if number.text.isascii() else cardinals(number, figures=True)[0]
    return span(number.start - 1, end, Slot.AMOUNT, sums if number.hedge else [sign + ours, *sums])


def _yuan(context: Context, number: Number) -> Span | None:
    whole = number.exact and number.value % 1 == 0
    change, end = _change(context, number.end + 1) if whole else (Decimal(0), number.end + 1)
    if (
        not change
        and number.exact
        and (context.after(end, ("多钱",)) or (context.at(end, "多") and context.ends_phrase(end + 1)))
    ):
        number, end = replace(number, hedge="more than"), end + 1
    end += context.at(end, "钱")
    name = context.after(end, _NAMES)
    prefix = "" if name else context.before(number.start, _NAMES)
    verdict = Verdict.YES if end > number.end + 1 or name or prefix else _judge(context, number)
    if verdict is Verdict.NO or (number.in_digits and verdict is Verdict.MAYBE):
        return None
    end += len(name)
    end += context.at(end, "整") and context.ends_phrase(end + 1)
    sums = _sums(replace(number, value=number.value + change), _CURRENCIES.get(name or prefix, _YUAN))
    return span(number.start - len(prefix), end, Slot.AMOUNT, sums, certain=verdict is Verdict.YES)


def _judge(context: Context, number: Number) -> Verdict:
    """Whether a bare 块 or 元 is money."""
    end = number.end + 1
    closed = context.ends_phrase(end) or context.at(end, "每一两三四五六七八九十")
    if context.at(number.end, "元"):
        return Verdict.YES if closed or not number.everyday or number.value > 3 else Verdict.MAYBE  # 二元对立
    if context.at(number.end, "圆") or context.follows(number.start, _BEFORE_PIECES):
        return Verdict.NO
    if context.after(end, _PIECES) and number.value < 100:
        return Verdict.NO
    priced, cut = context.near(end, _PRICE_CUE), context.near(end, _PIECE_CUE)
    if number.value > 10 or number.value % 1:
        return Verdict.NO if context.near(end, _ROCK_CUE) and not priced else Verdict.YES
    if number.text == "一":
        alone = priced and not cut and not context.at(number.start - 1, "在到")
        return Verdict.YES if alone and (context.ends_phrase(end) or context.at(end, "一每")) else Verdict.NO
    if priced:
        return Verdict.YES if closed or number.value == 10 else Verdict.MAYBE
    return Verdict.NO if cut else Verdict.YES if closed else Verdict.MAYBE


def _small_change(context: Context, number: Number) -> Span | None:
    """五毛 and 三角钱, but not 三角形 or 一毛不拔."""
    change, end = _change(context, number.start)
    if not change or end <= number.end:
        return None
    if not (context.at(end, "钱") or end > number.end + 1 or (context.at(number.end, "毛") and number.text != "一")):
        return None
    return span(number.start, end + context.at(end, "钱"), Slot.AMOUNT, _sums(replace(number, value=change), _YUAN))


def _change(context: Context, position: int) -> tuple[Decimal, int]:
    """The tenths and hundredths of a yuan at `position`: 五, 五毛二, 九九, 零五分, 半."""
    if context.at(position, "半") and context.ends_phrase(position + 1):
        return Decimal("0.5"), position + 1
    if cents := _CENTS.match(context.text, position):
        return Decimal(digits_of(cents[0])) / 100, cents.end()
    change, end = Decimal(0), position
    for worth, names in ((Decimal("0.1"), "毛角"), (Decimal("0.01"), "分")):
        if context.at(end, "零") and not change:
            end += 1
            if names != "分" and not context.at(end + 1, names):
                continue
        digit = 2 if context.at(end, "两") and context.at(end + 1, names) else read_last_digit(context.text, end)
        if digit is None:
            break
        change += digit * worth
        end += 1 + context.at(end + 1, names)
    return change, end if change else position


def _sums(number: Number, names: tuple[str, ...]) -> list[str]:
    wordings = with_unit(number, names)
    figures = [count for count in cardinals(number, figures=True) if count[0].isdigit()]
    if number.exact and number.value % 1 and number.value * 100 % 1 == 0:
        figures.insert(0, f"{number.value:,.2f}")
        wordings.insert(0, f"{figures[0]} {names[1]}")
    return wordings + [sign + count for sign in _SIGNS.get(names[0], "") for count in figures]

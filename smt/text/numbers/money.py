"""Sums of money: 一百二十三块五, 3.5亿美元, 五毛, $20."""

import re
from dataclasses import replace
from decimal import Decimal

from smt.text.numbers.context import Context, words
from smt.text.numbers.numerals import Number, digits_of, read_last_digit
from smt.text.numbers.wording import cardinals, span, with_unit
from smt.text.tokens import Slot, Span

# The singular, the plural, and what else translators write. Many turn 块 into dollars.
_YUAN = ("yuan", "yuan", "RMB", "kuai", "dollars", "dollar", "bucks")
_CURRENCIES = {
    name: english
    for names, english in {
        "人民币": _YUAN,
        "美元 美金 美刀": ("dollar", "dollars", "US dollars", "U.S. dollars", "USD", "bucks"),
        "欧元 欧": ("euro", "euros"),
        "英镑 镑": ("pound", "pounds", "British pounds", "GBP"),
        "日元 日圆 日币": ("yen", "yen", "Japanese yen"),
        "韩元 韩币": ("won", "won", "Korean won"),
        "港币 港元": ("Hong Kong dollar", "Hong Kong dollars", "HKD"),
        "台币 新台币": ("Taiwan dollar", "Taiwan dollars", "NT dollars"),
        "澳元 澳币": ("Australian dollar", "Australian dollars"),
        "加元 加币": ("Canadian dollar", "Canadian dollars"),
        "新币 新元": ("Singapore dollar", "Singapore dollars"),
        "泰铢": ("baht", "baht"),
        "卢布": ("ruble", "rubles"),
        "卢比": ("rupee", "rupees"),
        "法郎": ("franc", "francs"),
        "美分": ("cent", "cents"),
        "便士": ("penny", "pence"),
    }.items()
    for name in names.split()
}
_NAMES = words(" ".join(_CURRENCIES))
_SIGNS = {"yuan": "¥$", "dollar": "$", "euro": "€", "pound": "£", "yen": "¥"}
_SIGN_NAMES = {"$": "美元", "€": "欧元", "£": "英镑", "¥": "人民币"}
_NOT_MONEY = words("元素 元旦 元宵 元老 元化 元论 元方程 元一次 元二次 欧洲 欧姆 毛病 毛巾 毛衣 毛毯 毛线")
_PIECES = words(
    "蛋糕 面包 饼 巧克力 糖 肉 牛 猪 鸡 鱼 排骨 豆腐 披萨 比萨 西瓜 点心 月饼 奶酪 冰 方糖 石 砖 木 板 玻璃 布 地 田 "
    "手表 表 电池 肥皂 香皂 橡皮 毛巾 金 银 铜 奖牌 硬盘 屏 骨 肌 腹肌 拼图 积木 区域 部分 内容 碎 小 大 儿"
)
_CENTS = re.compile(r"\d\d(?![\d.个斤])|[一二三四五六七八九][二三四五六七八九](?![十百个斤])")
_PRICE_CUE = re.compile("钱|价|卖|花了|付|找[你您我]|贵|便宜|费|票|收|共|赚|欠|借|省|块一[斤个份瓶杯张]|每|租|工资")
_PIECE_CUE = re.compile("切|吃|分成|掰|碎|尝|蛋糕|面包|饼|巧克力|糖|肉|披萨|比萨|[这那哪]\\w块|第")


def read_money(context: Context, number: Number) -> Span | None:
    if sign := context.before(number.start, tuple(_SIGN_NAMES)):
        end = number.end + len(context.after(number.end, ("美元", "元")))
        ours = sign + cardinals(number, figures=True)[0].replace(" to ", f" to {sign}")
        wordings = [sign + number.text, *_sums(number, _CURRENCIES[_SIGN_NAMES[sign]])]
        return span(number.start - 1, end, Slot.AMOUNT, wordings[1:] if number.hedge else [ours, *wordings])
    if context.after(number.end, _NOT_MONEY) or context.at(number.start - 1, "第"):
        return None
    if name := context.after(number.end, _NAMES):
        return span(number.start, number.end + len(name), Slot.AMOUNT, _sums(number, _CURRENCIES[name]))
    if context.at(number.end, "块元圆"):
        return _yuan(context, number)
    if context.at(number.end, "毛角") and number.whole is not None and number.whole < 10:
        change, end = _change(context, number.start)
        if (context.at(number.end, "毛") and number.text != "一") or context.at(end, "钱") or end > number.end + 1:
            return span(
                number.start, end + context.at(end, "钱"), Slot.AMOUNT, _sums(replace(number, value=change), _YUAN)
            )
    return None


def _yuan(context: Context, number: Number) -> Span | None:
    change, end = _change(context, number.end + 1) if number.whole is not None else (Decimal(0), number.end + 1)
    if not change and number.exact and context.at(end, "多") and not context.after(end, ("多少",)):
        number, end = replace(number, hedge="more than"), end + 1
    end += context.at(end, "钱")
    name = context.after(end, _NAMES)
    prefix = "" if name else context.before(number.start, _NAMES)
    certain = True
    if end == number.end + 1 and not name and not prefix and context.at(number.end, "块圆"):
        if context.at(number.end, "圆") or (context.after(end, _PIECES) and number.value < 100):
            return None
        if number.everyday and (number.text == "一" or not context.near(end, _PRICE_CUE)):
            per_item = context.at(end, "一")
            if context.near(end, _PIECE_CUE) or not (per_item or context.ends_phrase(end)):
                return None
            if number.text == "一" and not (per_item and context.at(end + 1, "个斤张瓶次")):
                return None
        elif number.everyday:
            certain = context.ends_phrase(end) or context.at(end, "一")
    end += len(name)
    end += context.at(end, "整") and context.ends_phrase(end + 1)
    total = replace(number, value=number.value + change)
    return span(
        number.start - len(prefix), end, Slot.AMOUNT, _sums(total, _CURRENCIES.get(name or prefix, _YUAN)), certain
    )


def _change(context: Context, position: int) -> tuple[Decimal, int]:
    """The tenths and hundredths of a yuan at `position`: 五, 五毛二, 九九, 零五分."""
    if cents := _CENTS.match(context.text, position):
        return Decimal(digits_of(cents[0])) / 100, cents.end()
    change, end = Decimal(0), position
    for worth, names in ((Decimal("0.1"), "毛角"), (Decimal("0.01"), "分")):
        if context.at(end, "零") and not change:
            end += 1
            if not context.at(end + 1, "毛角"):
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

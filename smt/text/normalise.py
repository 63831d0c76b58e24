"""One spelling for each Chinese text: Simplified script, ordinary widths, no spaces between Chinese words."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import opencc

from smt.text.patterns import regex

HAN = "\u2e80-\u2fd5\u3005\u3007\u3021-\u3029\u3038-\u303b\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
HAN_RUN = regex(f"[{HAN}]+")

# Simplified radicals, which Unicode does not fold into the characters that they look like.
_RADICALS = str.maketrans(
    "⻓⻔⻋⻅⻉⻚⻛⻜⻢⻥⻦⻨⻩⻬⻮⻰⻳⺠⻄⻘⻝⻣⻤⻆⻙⻧⻁", "长门车见贝页风飞马鱼鸟麦黄齐齿龙龟民西青食骨鬼角韦卤虎"
)
_SAME_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "｡､「」『』“”‘’﹐﹑﹒﹔﹕﹖﹗﹪・‧•〜−￥", '。、""""""\'\',、.;:?!%···~-¥'
)
# Radicals and compatibility ideographs, which text copied from a PDF has in place of ordinary characters.
_LOOK_ALIKE = regex("[\u2e80-\u2fd5\uf900-\ufaff\U0002f800-\U0002fa1d]")
# OpenCC leaves these. 著 is folded even in 著名, which does no harm since the dictionaries are folded too.
_VARIANTS = str.maketrans("著妳牠祂", "着你它他")
_SLANG_MEIYOU = regex("(?<![^我你他她们还也都有真并就])木有")  # but not 树木有
_INVISIBLE = "\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff"
_GAP = regex(rf"[\s{_INVISIBLE}]+")
_CHINESE_SIDE = regex(f"[{HAN}。、《》【】]")
# As a number's slot, the 1 of 1个人 could not choose "person" over "people".
_DIGIT_ONE = regex(f"(?<![^{HAN}。?!,])(?<![0-9],)(?<![第到至或比之点十百千万零])1(?=[个张位只件条本杯瓶间份辆])")


@dataclass(frozen=True, slots=True)
class Normalised:
    original: str
    text: str
    offsets: Sequence[int]  # where each character of `text` stands in `original`

    def locate(self, start: int, end: int) -> tuple[int, int]:
        """The original offsets of text[start:end], which must not be empty."""
        return self.offsets[start], self.offsets[end - 1] + 1


def has_chinese(text: str) -> bool:
    return HAN_RUN.search(text) is not None


def normalise(original: str) -> Normalised:
    folded = _LOOK_ALIKE.sub(_ordinary_form, original).translate(_SAME_WIDTH)
    pieces: list[str] = []
    offsets: list[int] = []
    position = 0
    for gap in _GAP.finditer(folded):
        pieces.append(folded[position : gap.start()])
        offsets.extend(range(position, gap.start()))
        position = gap.end()
        if _separates_words(folded, gap):
            pieces.append(" ")
            offsets.append(gap.start())
    pieces.append(folded[position:])
    offsets.extend(range(position, len(folded)))
    return Normalised(original, _DIGIT_ONE.sub("一", HAN_RUN.sub(_simplify, "".join(pieces))), offsets)


def _ordinary_form(look_alike: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", look_alike[0].translate(_RADICALS))


def _separates_words(text: str, gap: re.Match[str]) -> bool:
    if gap.start() == 0 or gap.end() == len(text) or not any(map(str.isspace, gap[0])):
        return False
    return not (_CHINESE_SIDE.match(text, gap.start() - 1) or _CHINESE_SIDE.match(text, gap.end()))


def _simplify(run: re.Match[str]) -> str:
    # OpenCC's t2s maps character for character, which keeps the offsets true.
    simplified: str = _converter().convert(run[0])
    simplified = _SLANG_MEIYOU.sub("没有", simplified)
    if "々" in simplified:
        simplified = re.sub("(.)々", r"\1\1", simplified)
    return simplified.translate(_VARIANTS)


@cache
def _converter() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")

"""Finds the negations in Chinese words, and tells them from words that merely contain 不, 没 or 别."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from smt.text.numbers.context import words as listed
from smt.text.patterns import regex

# Not negations at all: English that negates them is wrong.
_POSITIVE = frozenset(
    listed("""
    不过 只不过 不同 不一样 不太一样 不大一样 不错 差不多 对不起 对不住 不好意思 不少 不断 不停 不已 不懈 不朽
    不锈钢 不列颠 不丹 了不起 时不时 动不动 大不了 好不容易 说不定 恨不得 巴不得 不幸 不安 不良 不利 不愧 不得不
    不可思议 不胜 得不行 得不得了 没错 没准 没准儿 没收 没落 别人 别的 别墅 别处 别名 别针 别致 别扭 别具 别样
    别称 别克 别离 无线 无线电 无人机 无花果 无锡 无聊 无比 无数 无辜 无私 无赖 无耻 未来 未婚夫 未婚妻 未免
    还有没有 不相同 非物质
    """)
)
# English may say these with a negation or without one.
_EITHER_WAY = frozenset(
    listed("""
    不管 不论 不仅 不仅仅 不但 不光 不只 不止 不单 不如 不然 要不 要不然 不妨 不久 不久前 前不久 不客气 不用谢
    不用说 不用客气 不要紧 不禁 忍不住 禁不住 不免 不惜 不顾 不足 不满 不便 不适 不慎 不巧 不当 不堪 不休 不等
    不及 不见了 不在了 不对劲 不像话 不耐烦 不起眼 不经意 不及格 不景气 不好说 不舍 不屑 不振 不佳 不祥
    不得已 不料 不时 怪不得 舍不得 离不开 少不了 免不了 看不起 瞧不起 数不清 等不及 可不 可不是
    何不 要不是 若不是 不妙 不赖 不简单 不一会 不一会儿 差点没 差点儿没 不怎么样 不得了 不由得 更不要说 更别说 不觉
    没关系 没事 没事儿 没问题 没多久 没意思 没劲 没命 别客气 别看 别说 别提了 别管 别理 除非 否 与否
    否定 否则 莫 难以 难说 难怪 难道 难免 懒得 免得 以免 省得 缺乏 缺少 何必 何况 算了
    哪里哪里 哪有 哪能 怎能 岂 谁知 很少 休想 随便 来得及 莫名其妙 白费 谢绝 止步 忌口 停运
    不只是 不用找 不用找了
    """)
)
_CLASSICAL = frozenset(
    listed("""
    无法 无需 无须 无权 无处 无关 毫无 并无 未 从未 尚未 并未 未能 未必 未曾 非 并非 绝非 决非
    勿 请勿 切勿 甭 禁止 严禁 禁用 还没 从没 并没 从来没 从来没有 还没有 并没有 千万别 可别
    """)
)
# A long word is taken for an idiom, which English may say in any way, unless it opens with one of these.
_PLAIN_OPENINGS = listed("""
    请勿 切勿 禁止 严禁 请不 没有 无法 不要 不能 不准 不许 不是 不会 不用 不想 不知道 不太 不够 我不 我没
    并不 从不 决不 绝不 永不 还不 也不 都不 再不 再也 从来 一点
    """)
_NEGATOR = regex("[不没别无未非勿甭毋禁]")
# What spans several words: a question (去不去), or two negations that cancel (不能不).
_QUESTION = regex(
    r"(?![我你您他她它这那时人天事话钱])(\w{1,2})[不没]\1|(?<=\w)[不没]有?(?=[呀啊呢]?\?)|(?<=[了过])没有?(?!\w)"
)
_CANCELLED = regex(
    r"不[得能会可敢][不没]|不是[不没]有?|没有?[人谁]?不|无人?不|非\w{1,10}?不[可行]|非(?=[要得让说去叫拉缠逼跟])|不\w{1,3}不行|不\w{1,2}白不|不是\w{1,8},?就是"
)
_EMPHATIC = regex("一点儿?[也都]$")
_PREDICATE = regex(r"(?:(?<=\w)没有|无需|无须|不必|不用)[^\W的就也都地而]{0,12}(?:[。!]|$)")
_LONGEST_EXPRESSION = 3  # words


@dataclass(frozen=True, slots=True)
class ChineseNegation:
    index: int  # of its word
    firm: bool  # if not, it allows a negation in the English without calling for one
    before: str = ""  # the text on either side, for finding other ways to say it: 不好 may be "bad"
    phrase: str = ""
    emphatic: bool = False  # 一点也不, which only a plain "not" can say
    cancelled: int | None = None  # where the double negation that it is a half of begins
    predicate: bool = False  # a 没有 or 无需 that is the sentence's last verb, and so no "without"


def find_negations(words: Sequence[str]) -> Iterator[ChineseNegation]:
    text = "".join(words)
    starts = [0, *accumulate(map(len, words))]
    asked, cancelled = (_covered(pattern, text, starts) for pattern in (_QUESTION, _CANCELLED))
    index = 0
    while index < len(words):
        word, length = _expression(words, index)
        negator = _NEGATOR.search(word)
        position = starts[index] + negator.start() if negator else -1
        if _negates_here(words, index):
            yield ChineseNegation(index, True, phrase=text[position : position + 7])
        elif word in _POSITIVE or position in asked:
            pass
        elif word in _EITHER_WAY or position in cancelled:
            yield ChineseNegation(index, False, cancelled=cancelled.get(position))
        elif negator and (firm := _is_firm(word)) is not None:
            rhetorical = word.endswith("不是") and "吗" in text[position : position + 16].partition(",")[0]
            before, phrase = text[max(0, position - 6) : position], text[position : position + 7]
            emphatic, predicate = bool(_EMPHATIC.search(before)), bool(_PREDICATE.match(text, position))
            yield ChineseNegation(index, firm and not rhetorical, before, phrase, emphatic, predicate=predicate)
        index += length


def _covered(pattern: re.Pattern[str], text: str, starts: Sequence[int]) -> dict[int, int]:
    """Where the match that holds each character begins. It must begin a word: 现在不在 is no question."""
    if not _NEGATOR.search(text):
        return {}
    matches = (pattern.match(text, start) for start in starts)
    return {position: match.start() for match in matches if match for position in range(*match.span())}


def _negates_here(words: Sequence[str], index: int) -> bool:
    """Whether a word that is mostly no negation is one among these neighbours: 躲不过, 不错过, 她不如我."""
    before, after = "".join(words[max(0, index - 1) : index]), "".join(words[index + 1 : index + 2])
    match words[index]:
        case "不过":
            return len(before) == 1 and before.isalpha() and before not in "只再也这那但都好了的吧啊嗯对是我你他她"
        case "不如":
            return (
                before.isalpha() and not before.endswith(("还", "倒", "那", "们", "你", "就", "说")) and after != "说"
            )
        case "不得" | "不得了":  # as in 记不得了
            return before in ("记", "认", "晓", "懂")
        case "不管":
            return after.startswith("用")
        case "不错":
            return after.startswith("过")
        case "不少" | "不停":
            return after.startswith(("于", "车")) or before in ("分", "都", "也", "站")
    return False


def _expression(words: Sequence[str], index: int) -> tuple[str, int]:
    """The listed expression that begins at `index`, however it was cut, or else the word there."""
    for length in range(min(_LONGEST_EXPRESSION, len(words) - index), 1, -1):
        joined = "".join(words[index : index + length])
        if joined in _POSITIVE or joined in _EITHER_WAY:
            return joined, length
    return words[index], 1


def _is_firm(word: str) -> bool | None:
    """None where the character negates nothing: 特别, 淹没, 非常."""
    if word in _CLASSICAL or word.startswith(_PLAIN_OPENINGS):
        return True
    if "不" in word or word.startswith(("没", "别")):
        return len(word) < 4 or word.endswith(("不", "不了", "不起", "不到", "不上", "不住"))
    return False if not set(word).isdisjoint("无未毋") else None

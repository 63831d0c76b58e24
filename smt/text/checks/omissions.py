"""Whether a translation has left out half of a clause or more, as "Can?" has of 可以过来吗."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from smt.text.marks import ENGLISH_MARKS
from smt.text.normalise import has_chinese
from smt.text.numbers.context import words as listed
from smt.text.patterns import regex
from smt.text.tokens import Token

# Words that good English often has nothing for: particles, links, classifiers, light verbs and courtesies.
_SLIGHT = frozenset(
    listed("""
    的 地 得 了 着 过 吗 呢 吧 啊 呀 嘛 么 哦 啦 哈 嗯 喂 哎 是 在 有 和 跟 与 把 被 给 对 从 到 向 为 就 才 都 也 还
    又 再 很 太 真 要 会 能 想 请 那 这 里 上 下 中 好 行 去 做 用 说 让 个 些 点 儿 们 位 张 件 条 只 本 份 种 次 人
    一 一个 一下 一些 一点 一点儿 这个 那个 这里 这儿 那么 这么 的话 的时候 时候 已经 可以 就是 还是 请问 真的 是的
    我 你 您 他 她 它 我们 你们 他们 东西 事 事情 情况 地方 一共 一起 一样 现在 挺 时 当 帮 看 看看 试试
    """)
)
_DIRECTIONS = frozenset(listed("来 过来 出来 起来 下来 上来 过去 出去"))  # slight only beside another word
_SLIGHT_ENGLISH = regex(r"\W*|'\w+|an?|the|i|you|he|she|it|we|they|is|are|am|was|to|of|in|on|and")
_NEGATIVE = regex("[不没别]")  # the check on negation has these


class OmissionCheck:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._words = words = [token.word for token in tokens]
        clauses = groupby(range(len(words)), key=lambda index: words[index] in ENGLISH_MARKS)
        self._clauses = [_weighty(clause, words) for is_mark, clause in clauses if not is_mark]

    def doubts(self, words: Sequence[str], links: Sequence[tuple[int, int]]) -> list[str]:
        """`words` are in lower case, with the fillings of slots blanked."""
        if not links:
            return []
        sources, targets = map(set, zip(*links, strict=True))
        # The links are incomplete, so each English word that has none may be the one that seems to be missing.
        spare = sum(at not in targets and not _SLIGHT_ENGLISH.fullmatch(word) for at, word in enumerate(words))
        doubts = []
        for clause in self._clauses:
            lost = [self._words[index] for index in clause if index not in sources and has_chinese(self._words[index])]
            if len(lost) > spare and 2 * len(lost) >= len(clause):
                doubts += [f"The English may have lost “{word}”." for word in lost]
        return doubts


def _weighty(clause: Iterable[int], words: Sequence[str]) -> list[int]:
    found = [index for index in clause if words[index] not in _SLIGHT and not _NEGATIVE.search(words[index])]
    others = [index for index in found if words[index] not in _DIRECTIONS or "了" in words[index + 1 : index + 2]]
    return others if any(has_chinese(words[index]) for index in others) else found

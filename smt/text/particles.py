"""Reads 么 and 嘛 as 吗 where they end a question, as they do in chat."""

from collections.abc import Sequence
from dataclasses import replace

from smt.text.marks import PAUSES, SENTENCE_ENDS
from smt.text.patterns import regex
from smt.text.tokens import Token
from smt.text.verbatim import is_decoration

_QUESTION_WORD = regex("[什怎]么|哪|谁|啥|咋|多少|干嘛")
# 嘛 also coaxes (便宜点嘛) and insists (他还是个孩子嘛).
_INSISTS = regex("就是|还是|本来|毕竟|因为|当然|所以|[才别很挺蛮真太]|不要|我就说|^快|(?:点儿?|一下|而已)$|^.$")


def spell_particles(tokens: Sequence[Token]) -> list[Token]:
    result = list(tokens)
    start = 0
    for index, token in enumerate(tokens):
        if token.word in PAUSES or token.word in SENTENCE_ENDS:
            start = index + 1
        elif token.word in ("么", "嘛") and index > start:
            at_end = index + 1 == len(tokens) or is_decoration(tokens[index + 1])
            following = "" if at_end else tokens[index + 1].word
            if at_end or following in SENTENCE_ENDS:
                clause = "".join(before.word for before in tokens[start:index])
                result[index] = replace(token, word="吗") if _asks(clause, token.word, following) else token
    return result


def _asks(clause: str, particle: str, mark: str) -> bool:
    if _QUESTION_WORD.search(clause):
        return False  # it asks already, and 吗 would make its "what" a "something"
    if particle == "么" or mark == "?" or "这不" in clause or "那不" in clause:
        return not clause.endswith("么")
    return not mark and not _INSISTS.search(clause)

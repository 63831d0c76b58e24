"""The person who is spoken to. Unless a comma sets them off, 谢谢医生 comes out as thanks for the doctor."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from smt.text.marks import ENGLISH_MARKS
from smt.text.names.titles import TITLES
from smt.text.patterns import regex
from smt.text.tokens import Slot, Token

_FAMILY = "妈妈|爸爸|老妈|老爸|妈|爸|外婆|外公|姥姥|姥爷|哥哥|姐姐|弟弟|妹妹|舅舅|姑姑|老公|老婆|宝贝|亲爱的"
_ROLE = regex("|".join([*TITLES, _FAMILY, "服务员|同学们?|朋友们|孩子们"]))
_GREETINGS = "[你您]好|(?:早上|上午|下午|晚上|新年)好|早安|晚安|再见|拜拜|明天见|(?:生日|新年)快乐"
_GREETING = regex(_GREETINGS)
# These count only before the person: after one, they may be said of them (妈妈知道了).
_THANKS = "(?:谢谢|多谢)[你您]?[了啦啊]?|(?:辛苦|感谢)[你您]了?|辛苦了"
_REPLIES = "对不起|不好意思|抱歉|没关系|不客气|没问题|知道了|是的"
_COURTESY = regex(f"{_GREETINGS}|{_THANKS}|{_REPLIES}")
_YOUR_RELATIVE = regex(f".*(?:谢|苦)[你您](?:{_FAMILY}|爷爷|奶奶|太太|先生|老板)")  # 谢谢你爸爸 thanks someone else
# A person who opens a clause may be its object (孩子我来接), so only these count, and not with a verb that lacks one.
_APPEAL = regex("(?:医生|大夫|护士|服务员|师傅|警官|先生)(?:[我您]|请问)(?!.*(?:认识|看过|见过|找|请|叫|联系).{0,2}$)")


def set_off_addresses(tokens: Sequence[Token], unbroken: Set[int]) -> list[Token]:
    """`unbroken` holds the original offsets where no mark may go."""
    result: list[Token] = []
    for _, group in groupby(tokens, lambda token: token.word in ENGLISH_MARKS):
        clause = list(group)
        at = next((at for at in _pauses(clause) if clause[at - 1].end not in unbroken), None)
        if at:
            clause.insert(at, Token(",", clause[at - 1].end, clause[at - 1].end))
        result += clause
    return result


def has_address(words: Sequence[str]) -> bool:
    """Whether a role stands alone beside a comma."""
    padded = ["。", *words, "。"]
    return any(
        "," in (before, after) and {before, after} <= set(",。?!") and _ROLE.fullmatch(word)
        for before, word, after in zip(padded, padded[1:], padded[2:], strict=False)
    )


def _pauses(clause: Sequence[Token]) -> Iterator[int]:
    """The indices of the words that a comma should come before."""
    words = [token.word for token in clause]
    if len(words) < 2 or _YOUR_RELATIVE.fullmatch("".join(words)):
        return
    first, last = words[0], words[-1]
    before_last, after_first = "".join(words[:-1]), "".join(words[1:])
    if (last == Slot.PERSON or _ROLE.fullmatch(last)) and _COURTESY.fullmatch(before_last):
        yield len(clause) - 1
    if (first == Slot.PERSON or _ROLE.fullmatch(first)) and _GREETING.fullmatch(after_first):
        yield 1
    if _ROLE.fullmatch(first) and _APPEAL.match(first + after_first):
        yield 1

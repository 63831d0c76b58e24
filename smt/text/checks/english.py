"""Finds the negations in English words, and the words that may stand for one."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from smt.text.numbers.context import words as listed

_PLAIN = frozenset(listed("not no never cannot nobody nothing none neither nowhere no-one nope nah"))
_STAND_INS = frozenset(
    listed("""
    nor without hardly barely scarcely seldom rarely unless lest
    impossible impolite impatient improper impractical imperfect immature immoral illegal illogical illiterate
    irregular irrelevant irresponsible irrational irreversible irreplaceable incorrect incomplete inconvenient
    inaccurate inadequate inappropriate incapable inconsistent ineffective inefficient inexpensive inexperienced
    informal insufficient insecure invalid invisible inedible inaudible inaccessible incompatible incomprehensible
    inevitable inseparable incurable indifferent inability ineligible intolerable abnormal
    """)
)
_STAND_IN_SHAPE = re.compile(
    r"un(?!der|til|cle|i[tqvofc]|anim)\w{3,}|non\S{3,}|\w{3,}less(?:ly|ness)?|\w+-free|no-\w+"
    r"|dis(?:agree|lik|satisf|honest|approv|obe|trust|comfort|regard|pleas|respect|abl|allow|contin|connect|belie)\w*"
    r"|(?:fail|lack|refus|avoid|forb[ia]d|prohibit|den[yi]|ignor|neglect|prevent|refrain|declin|reject)\w*|ban(?:s|ned)?"
)
# What a negated word may become in English: 不好 is "bad".
_OPPOSITES = [
    (re.compile(chinese), frozenset(listed(english)))
    for chinese, english in {
        "不[太很大够]?(好|佳|行|灵|顺|怎么)": "bad badly poor poorly hard difficult wrong awful terrible sick ill weak",
        "不[太很大]?(对|正确|准|正常|合适)": "wrong false off mistaken odd strange",
        "不[太很大]?舒服": "sick ill hurts hurt wrong bothering",
        "不[太很大]?(高兴|开心|愉快|快乐)": "sad upset angry annoyed offended",
        "不[太很大]?(喜欢|爱)": "hate hates hated",
        "不[太很大]?(容易|易|方便)": "hard difficult tough trouble",
        "不(够|到|足|满|超过)": "less under fewer short within shy shortage short-staffed",
        "不(在(家|办公室|场|$|\\W)|见)": "out away absent gone missing lost",
        "不(小心|注意|留神)": "accidentally accident mistake",
        "不(远|大|长|高|贵|快|早|小|难)": "near close nearby small short low cheap slow late big easy quite",
        "不(变|动)": "same still constant stay stays remain remains",
        "不(知|清楚|确定|信|相信)": "wonder wondering wondered somehow doubt",
        "不(再|要|用|必|准|许|干|做)|别|勿": "stop stopped quit skip hold",
        "不(上|到|见|着|清|懂|了|住|动|下|出|通|开)|无法": "miss missed missing hard trouble difficulty beyond stuck",
        "没有?(电|油|钱|货|了|胃口)": "out gone lost lose dead dies died empty broke",
        "没有?(赶上|接到|打中|听到)": "miss missed",
        "[不没]有?(太|怎么|那么|多少|几|什么|剩)|几乎[不没]": "little few less",
        "不[太很]?(愿|情愿|肯)": "reluctant",
        "[得太].*[不没无]": "too",
        "[还尚][没未]|趁": "before",
        "不是|而不|不要|宁": "instead rather",
        "不.{1,4}了": "stop stops stopped quit",
        "别动": "stay still freeze",
    }.items()
]
# A positive word that English may say by negating its opposite: 不错 is "not bad".
_UNDERSTATED = {
    "不错": "bad",
    "没错": "wrong",
    "不少": "few",
    "不停": "stop",
    "不断": "stop",
    "不同": "same",
    "不一样": "same",
    "不太一样": "same",
    "不得不": "choice",
    "说不定": "know",
}
_PRONOUNS = frozenset(listed("i you he she it we they there"))
# Negative in form only: the words before the negation, and those after it.
_IDIOM_BEFORE = ("or", "why", "oh")
_IDIOM_AFTER = (
    "only",
    "matter",
    "wonder",
    "doubt",
    "but",
    "sooner had",
    "help but",
    "wait to",
    "long after",
    "long ago",
)


@dataclass(frozen=True, slots=True)
class EnglishNegation:
    index: int
    firm: bool  # if not, it may stand for a Chinese negation, but needs none


def is_plain(word: str) -> bool:
    return word in _PLAIN or word.endswith("n't")


def is_stand_in(word: str) -> bool:
    return word in _STAND_INS or _STAND_IN_SHAPE.fullmatch(word) is not None


def opposites(phrase: str) -> frozenset[str]:
    """The English words that say a negated Chinese phrase without any negation."""
    return frozenset().union(*(english for chinese, english in _OPPOSITES if chinese.search(phrase)))


def understatements(chinese: str) -> frozenset[str]:
    """The English words that may be negated to say something positive in `chinese`."""
    return frozenset(english for word, english in _UNDERSTATED.items() if word in chinese)


def find_negations(words: Sequence[str]) -> Iterator[EnglishNegation]:
    """`words` are in lower case."""
    negated = False
    for index, word in enumerate(words):
        if is_plain(word):
            if word == "no" and "." in words[index + 1 : index + 2] and _is_figure(words, index + 2):
                continue  # No. 5
            yield EnglishNegation(index, not _is_idiom(words, index))
            negated = True
        elif is_stand_in(word) or (negated and word in ("or", "either")):  # "don't smoke or drink"
            yield EnglishNegation(index, False)


def _is_figure(words: Sequence[str], index: int) -> bool:
    return index < len(words) and words[index][:1].isdigit()


def _is_idiom(words: Sequence[str], index: int) -> bool:
    following = [*words[index + 1 : index + 3], "", ""]
    tag = following[0] in _PRONOUNS and following[1] == "?"
    return (
        tag
        or (index > 0 and words[index - 1] in _IDIOM_BEFORE)
        or list(words[max(0, index - 2) : index + 1]) == ["oh", ",", "no"]
        or following[0] in _IDIOM_AFTER
        or " ".join(following[:2]) in _IDIOM_AFTER
        or (words[index] == "neither" and "nor" not in words)
        or not {"until", "till"}.isdisjoint(words[index : index + 9])
    )

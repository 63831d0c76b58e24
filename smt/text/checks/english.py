"""Finds the negations in English words, and the words that may stand for one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from smt.text.numbers.context import words as listed
from smt.text.patterns import regex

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
_STAND_IN_SHAPE = regex(
    r"un(?!der|til|cles?$|i[tqvofc]|anim)\w{3,}|non\S{3,}|\w{3,}less(?:ly|ness)?|\w+-free|no-\w+"
    r"|dis(?:agree|lik|satisf|honest|approv|obe|trust|comfort|regard|pleas|respect|abl|allow|contin|connect|belie)\w*"
    r"|(?:fail|lack|refus|avoid|forb[ia]d|prohibit|den[yi]|ignor|neglect|prevent|refrain|declin|reject)\w*|ban(?:s|ned)?"
)
# What a negated adjective may become: 不好 is "bad". To negate one of these says the reverse.
_ANTONYMS = {
    "好|佳|行|灵|顺": "bad badly poor poorly hard difficult wrong awful terrible sick ill weak",
    "对|正确|准|正常|合适": "wrong false off mistaken odd strange",
    "舒服": "sick ill hurts hurt wrong bothering",
    "高兴|开心|愉快|快乐": "sad upset angry annoyed offended",
    "喜欢|爱": "hate hates hated",
    "容易|易|方便": "hard difficult tough trouble",
    "愿|情愿|肯": "reluctant",
    "敢": "afraid scared",
    "放心": "worried worry",
    "开": "closed",
    "远": "near close nearby",
    "大": "small",
    "小": "big large",
    "长": "short",
    "高": "low short",
    "贵": "cheap",
    "快": "slow",
    "早": "late",
    "难": "easy",
}
_ANTONYM_WORDS = {
    chinese: frozenset(listed(english)) for both, english in _ANTONYMS.items() for chinese in both.split("|")
}
_NEGATED_ADJECTIVE = regex(f"不[太很大够]?({'|'.join(_ANTONYMS)})")
# Other ways round a negation, by the text on either side of it.
_PARAPHRASES = [
    (regex(chinese), frozenset(listed(english)))
    for chinese, english in {
        "不(够|到|足|满|超过)": "less under fewer short within shy shortage short-staffed",
        r"不(在(家|办公室|场|$|\W)|见)": "out away absent gone missing lost",
        "不(小心|注意|留神)": "accidentally accident mistake",
        "不变|(保持|站着|坐着|一动)不动|别动": "same still constant stay stays remain remains freeze",
        "不(知|清楚|确定|信|相信)": "wonder wondering wondered somehow doubt",
        "(不[再要用必准许干做]|别|勿|不(?=.{1,4}了))(?!.{0,2}停)": "stop stops stopped quit skip hold",
        "不(上|到|见|着|清|懂|了|住|动|下|出|通|开)|无法": "miss missed missing hard trouble difficulty beyond stuck",
        "没有?(电|油|钱|货|了|胃口)": "out gone lost lose dead dies died empty broke",
        "没有?(赶上|接到|打中|听到)": "miss missed",
        "没想到|想不到": "surprised surprisingly who",
        "来不及": "late",
        "[不没]有?(太|怎么|那么|多少|几|什么|剩)|几乎[不没]": "little few less",
        r"[得太]\w{0,4}(了?,我?)?(不[能了]|[没无]法)|得\w{0,3}不": "too",
        "[还尚][没未]|趁|没.*[前就]": "before until",
        "非.*[不勿莫]": "only",
        "不如": "less worse inferior rather",
        "多久没": "since",
        "不是|而不|不要|宁": "instead rather",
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


def antonyms(phrase: str) -> frozenset[str]:
    """The English opposites of the adjective that `phrase` begins by negating."""
    match = _NEGATED_ADJECTIVE.match(phrase)
    return _ANTONYM_WORDS[match[1]] if match else frozenset()


def paraphrases(surroundings: str) -> frozenset[str]:
    """The English words that may say a Chinese negation without being one."""
    return frozenset().union(*(english for chinese, english in _PARAPHRASES if chinese.search(surroundings)))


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

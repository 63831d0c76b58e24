"""自己 has no person of its own, so the rules can give "I'll take care of yourself"."""

from collections.abc import Sequence
from itertools import pairwise

from smt.text.patterns import regex

_PRONOUN = regex("[我咱你您他她它]们?")
# A pronoun that opens its clause, then only words of time, mood or action. Any other could bring in another person.
_BETWEEN = "[会要想能得就也都还只不没把给为对]|可以|应该|必须|已经|正在|一定|照顾好?"
_OWN_ACT = regex(rf"(?<!\w){_PRONOUN.pattern}(?:{_BETWEEN})*自己")
_AS_OBJECT = regex("把自己(?!的)")  # "she locked her out" is of someone else
# The English forms, and the Chinese pronouns that each can stand for.
_PERSONS = {
    ("myself", "my own"): "我 咱",
    ("ourselves", "our own"): "我们 咱们 咱",
    ("yourself", "yourselves", "your own"): "你 您 你们",
    ("himself", "his own"): "他",
    ("herself", "her own"): "她 他",  # they sound alike, and a recogniser mostly writes 他
    ("themselves", "their own"): "他们 她们 它们",
}


class ReflexiveCheck:
    """Judges a 自己 only where it plainly stands for a pronoun."""

    def __init__(self, words: Sequence[str]) -> None:
        text = "".join(words)
        pronouns = set(_PRONOUN.findall(text))
        judged = text.count("自己") == 1 and _OWN_ACT.search(text)
        self._wrong = {
            form for forms, own in _PERSONS.items() if judged and pronouns.isdisjoint(own.split()) for form in forms
        }
        self._is_object = bool(judged and _AS_OBJECT.search(text))

    def mismatches(self, english: Sequence[str]) -> int:
        if not self._wrong:
            return 0
        lost = self._is_object and not any(word.endswith(("self", "selves")) for word in english)
        return lost + sum(each in self._wrong for each in (*english, *map(" ".join, pairwise(english))))

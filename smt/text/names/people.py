"""Chinese people's names, and titles after any name."""

import re
from collections.abc import Iterator
from dataclasses import replace

from smt.text.names.evidence import CERTAIN, POSSIBLE, Candidate, Run
from smt.text.names.lexicon import Lexicon
from smt.text.names.surnames import (
    COMPOUND_SURNAMES,
    GRAMMATICAL_SURNAMES,
    MEASURE_SURNAMES,
    MOSTLY_SURNAMES,
    ONLY_SURNAMES,
    SURNAME_COSTS,
    SURNAME_READINGS,
)
from smt.text.pinyin import Pinyin
from smt.text.tokens import Slot

# The first is written; a human translation may have any of the others.
_TITLES = {
    "先生": ("Mr.", "Mr"),
    "老先生": ("Mr.", "Mr"),
    "女士": ("Ms.", "Ms", "Mrs.", "Madam"),
    "小姐": ("Miss", "Ms.", "Ms"),
    "太太": ("Mrs.", "Mrs"),
    "夫人": ("Mrs.", "Mrs", "Madame", "Lady"),
    "医生": ("Dr.", "Dr", "Doctor"),
    "医师": ("Dr.", "Dr", "Doctor"),
    "大夫": ("Dr.", "Dr", "Doctor"),
    "博士": ("Dr.", "Dr", "Doctor"),
    "教授": ("Professor", "Prof."),
    "老师": ("Teacher", "Mr.", "Ms.", "Mrs.", "Miss", "Professor"),
    "师傅": ("Master", "Mr."),
    "老板": ("Boss", "Mr."),
    "总经理": ("General Manager", "Mr."),
    "经理": ("Manager", "Mr.", "Ms."),
    "董事长": ("Chairman",),
    "主任": ("Director",),
    "局长": ("Director",),
    "院长": ("Director", "Dean", "President"),
    "校长": ("Principal", "President"),
    "部长": ("Minister",),
    "市长": ("Mayor",),
    "书记": ("Secretary",),
    "秘书": ("Secretary",),
    "主席": ("Chairman", "President"),
    "总统": ("President",),
    "总理": ("Premier", "Prime Minister"),
    "将军": ("General",),
    "队长": ("Captain",),
    "教练": ("Coach",),
    "警官": ("Officer",),
    "律师": ("Attorney", "Lawyer", "Mr.", "Ms."),
    "护士": ("Nurse",),
    "阿姨": ("Auntie", "Aunt"),
    "大妈": ("Auntie", "Aunt"),
    "叔叔": ("Uncle",),
    "伯伯": ("Uncle",),
    "大爷": ("Uncle", "Grandpa"),
    "爷爷": ("Grandpa",),
    "奶奶": ("Grandma", "Granny"),
    "大哥": ("Brother",),
    "大姐": ("Sister",),
}
# Only a bare surname takes these.
_SHORT_TITLES = {
    "总": ("President", "Mr.", "Ms."),
    "哥": ("Brother",),
    "姐": ("Sister",),
    "叔": ("Uncle",),
    "姨": ("Auntie", "Aunt"),
}
_FAMILIAR = {"小": ("Xiao", "Little"), "老": ("Lao", "Old")}
POLITE_TITLES = ("先生", "女士", "小姐", "太太")
_CHILDREN = frozenset("明丽刚强芳华军伟杰玲莉娟敏婷慧磊")  # after 小, these are names
_TITLE = re.compile("|".join(_TITLES))
_INTRODUCTION = re.compile("(?:[我他她]叫|名叫|叫做|名字[是叫]|姓名是?|这位是|我是)$")
_COUNTED = re.compile("[一二两三四五六七八九十百千几半这那哪每上下本整某]")
_FIRST_CHARACTERS = frozenset(surname[0] for surname in SURNAME_COSTS)

# Negative log probabilities.
_NAME_COST = 7.0
_COMMON_SURNAME_COST = 6.6
_GIVEN_LENGTH_COSTS = {1: 1.2, 2: 0.4}
# Of a surname as an ordinary word, where the corpus's count of it is mostly names.
_STRAY_COSTS = (
    dict.fromkeys(ONLY_SURNAMES, 14.0) | dict.fromkeys(COMPOUND_SURNAMES, 17.0) | dict.fromkeys(MOSTLY_SURNAMES, 11.5)
)
_CUE = 6.0  # what an introduction or a title adds to the margin


def with_title(name: Candidate, run: Run) -> Candidate:
    """The name with the title that follows it, if one does."""
    title = _TITLE.match(run.text, name.end)
    if not title or name.slot is not Slot.PERSON or not run.is_edge(title.end()):
        return name
    return _titled(replace(name, margin=name.margin + _CUE), title.end(), _TITLES[title[0]])


def _titled(name: Candidate, end: int, titles: tuple[str, ...]) -> Candidate:
    english, *variants = (f"{title} {form}" for title in titles for form in (name.english, *name.variants))
    return replace(name, end=end, english=english, variants=tuple(variants))


class ChineseNames:
    def __init__(self, lexicon: Lexicon, pinyin: Pinyin) -> None:
        self._lexicon = lexicon
        self._given = lexicon.given
        self._pinyin = pinyin

    def candidates(self, run: Run) -> Iterator[Candidate]:
        for start, word in run.words.items():
            if word[0] in _FIRST_CHARACTERS:
                for surname in (word[0], run.text[start : start + 2]):
                    if surname in SURNAME_COSTS:
                        yield from self._full_names(run, start, surname)
                        yield from self._surname_alone(run, start, surname)
            elif word[0] in _FAMILIAR and len(word) <= 2:
                yield from self._familiar(run, start)

    def _surname(self, surname: str) -> str:
        return SURNAME_READINGS.get(surname) or self._pinyin.spell(surname)

    def _full_names(self, run: Run, start: int, surname: str) -> Iterator[Candidate]:
        middle = start + len(surname)
        for length, length_cost in _GIVEN_LENGTH_COSTS.items():
            end = middle + length
            if not run.is_edge(end):
                continue
            given = run.text[middle:end]
            margin = run.cost(start, end) - _NAME_COST - SURNAME_COSTS[surname] - length_cost - self._given.cost(given)
            if run.is_one_word(start, end):
                # An ordinary word is a name only before a polite title: 高峰先生, but not 高中老师.
                if not run.text.startswith(POLITE_TITLES, end) or self._lexicon.get_part(run.text[start:end]):
                    continue
                margin = max(margin, POSSIBLE - self._given.cost(given) / 3)
            elif run.is_edge(middle):
                margin += max(0.0, _STRAY_COSTS.get(surname, 0.0) - run.cost(start, middle))
            if margin < POSSIBLE - _CUE or _is_counted(run, start) or not self._pinyin.can_read(given):
                continue
            if _TITLE.match(run.text, middle):
                continue
            if _INTRODUCTION.search(run.text, max(0, start - 3), start):
                margin += _CUE if run.text[start - 1] != "是" else _CUE / 2
            family, personal = self._surname(surname), self._pinyin.spell(given)
            name = Candidate(start, end, Slot.PERSON, f"{family} {personal}", margin, (f"{personal} {family}",))
            yield with_title(name, run)

    def _surname_alone(self, run: Run, start: int, surname: str) -> Iterator[Candidate]:
        end = start + len(surname)
        following = run.text[end : end + 1]
        if title := _TITLE.match(run.text, end):
            end, titles = title.end(), _TITLES[title[0]]
            sure = surname not in GRAMMATICAL_SURNAMES or title[0] in POLITE_TITLES
            if not sure and start and run.text[start - 1] not in "是找给和跟":
                return
        elif following in _SHORT_TITLES and run.is_edge(end) and surname not in GRAMMATICAL_SURNAMES:
            if surname not in _STRAY_COSTS and not run.is_edge(end + 1):
                return
            end, titles = end + 1, _SHORT_TITLES[following]
            sure = (run.is_edge(end) or run.words[end - 1] == "总是") and SURNAME_COSTS[surname] < _COMMON_SURNAME_COST
        else:
            if start and run.text[start - 1] == "姓" and run.is_edge(end):
                yield Candidate(start, end, Slot.PERSON, self._surname(surname), CERTAIN)
            return
        if not _is_counted(run, start) and not run.is_one_word(start, end):
            name = Candidate(start, end, Slot.PERSON, self._surname(surname), CERTAIN + _CUE if sure else POSSIBLE)
            yield _titled(name, end, titles)

    def _familiar(self, run: Run, start: int) -> Iterator[Candidate]:
        """小王 and 老李, and children's names such as 小明."""
        prefix, name, end = run.text[start], run.text[start + 1 : start + 2], start + 2
        if not run.is_edge(end) or _TITLE.match(run.text, end):
            return
        if name in SURNAME_COSTS and name not in GRAMMATICAL_SURNAMES:
            if name in _STRAY_COSTS or name in "周何":
                margin = CERTAIN
            elif run.is_one_word(start, end):
                return
            else:
                margin = run.cost(start, end) - _NAME_COST - SURNAME_COSTS[name]
                margin = min(margin, CERTAIN - 1)
            spelt = self._surname(name)
        elif prefix == "小" and name in _CHILDREN:
            margin, spelt = CERTAIN, self._pinyin.spell(name)
        elif prefix == "小" and name in self._given.costs and not run.is_one_word(start, end):
            margin = run.cost(start, end) - _NAME_COST - self._given.cost(name) - 2
            spelt = self._pinyin.spell(name)
        else:
            return
        usual, translated = _FAMILIAR[prefix]
        variants = (usual + spelt.lower(), f"{translated} {spelt}", spelt)
        yield Candidate(start, end, Slot.PERSON, f"{usual} {spelt}", margin, variants)


def _is_counted(run: Run, start: int) -> bool:
    return start > 0 and run.text[start] in MEASURE_SURNAMES and _COUNTED.match(run.text, start - 1) is not None

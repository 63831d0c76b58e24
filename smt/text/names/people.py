"""Chinese people's names."""

from collections.abc import Iterator

from smt.text.names.evidence import CERTAIN, CUE, POSSIBLE, Candidate, Run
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
from smt.text.names.titles import POLITE_TITLES, SHORT_TITLES, TITLE, TITLES, titled, with_title
from smt.text.patterns import regex
from smt.text.pinyin import Pinyin
from smt.text.tokens import Slot, Span

_FAMILIAR = {"小": ("Xiao", "Little"), "老": ("Lao", "Old")}
_CHILDREN = frozenset("明丽刚强芳华军伟杰玲莉娟敏婷慧磊")  # after 小, these are names
_RARELY_OPENING = "于付万文易安解边商房"  # grammatical surnames that seldom open a phrase as words
_INTRODUCTION = regex("(?:叫|叫做|名字是|姓名是?|这位是)$")
_BEFORE_PERSON = regex("(?:^|[给和跟与找是让请问对向把被替帮等见到]|同事|朋友|同学|告诉|认识|谢谢|联系|通知)$")
_AFTER_PERSON = regex("$|[是的说在和跟与也都就还不没要会让给把来去打吗呢吧啊]|一起|已经|[今明昨]天|现在|刚才|同学")
_COUNTED = regex("[一二两三四五六七八九十百千几半这那哪每上下本整某]")
_FIRST_CHARACTERS = frozenset(surname[0] for surname in SURNAME_COSTS)

# Negative log probabilities.
_NAME_COST = 7.0
_COMMON_SURNAME_COST = 6.6
_GIVEN_LENGTH_COSTS = {1: 1.8, 2: 0.2}
# Of a surname as an ordinary word, where the corpus's count of it is mostly names.
_STRAY_COSTS = (
    dict.fromkeys(ONLY_SURNAMES, 14.0) | dict.fromkeys(COMPOUND_SURNAMES, 17.0) | dict.fromkeys(MOSTLY_SURNAMES, 11.5)
)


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
                # An ordinary word is a name only before a polite title: 高峰先生, but not 高中老师 or 房东太太.
                common = SURNAME_COSTS[surname] < _COMMON_SURNAME_COST
                if not (common and run.text.startswith(POLITE_TITLES, end)) or self._lexicon.get_part(
                    run.text[start:end]
                ):
                    continue
                margin = max(margin, POSSIBLE - self._given.cost(given) / 3)
            elif run.is_edge(middle):
                margin += max(0.0, _STRAY_COSTS.get(surname, 0.0) - run.cost(start, middle))
            if margin < POSSIBLE - CUE or _is_counted(run, start) or not self._pinyin.can_read(given):
                continue
            if TITLE.match(run.text, middle):
                continue
            margin += _context(run, start, end)
            family, personal = self._surname(surname), self._pinyin.spell(given)
            name = Candidate(start, end, Slot.PERSON, f"{family} {personal}", margin, (f"{personal} {family}",))
            yield with_title(name, run)

    def _surname_alone(self, run: Run, start: int, surname: str) -> Iterator[Candidate]:
        end = start + len(surname)
        following = run.text[end : end + 1]
        if title := TITLE.match(run.text, end):
            end, titles = title.end(), TITLES[title[0]]
            if surname not in _STRAY_COSTS and not run.is_edge(end):  # 史书记载
                return
            sure = surname not in GRAMMATICAL_SURNAMES or (title[0] in POLITE_TITLES and surname != "向")
            if not sure and start and run.text[start - 1] not in "是找给和跟":
                return
            sure = sure or surname in _RARELY_OPENING
        elif following in SHORT_TITLES and run.is_edge(end) and surname not in GRAMMATICAL_SURNAMES:
            if surname not in _STRAY_COSTS and not run.is_edge(end + 1):
                return
            end, titles = end + 1, SHORT_TITLES[following]
            sure = (run.is_edge(end) or run.words[end - 1] == "总是") and SURNAME_COSTS[surname] < _COMMON_SURNAME_COST
        else:
            if start and run.text[start - 1] == "姓" and run.is_edge(end):
                yield Candidate(start, end, Slot.PERSON, self._surname(surname), CERTAIN)
            return
        if not _is_counted(run, start) and not run.is_one_word(start, end):
            name = Candidate(start, end, Slot.PERSON, self._surname(surname), CERTAIN + CUE if sure else POSSIBLE)
            yield titled(name, end, titles)

    def _familiar(self, run: Run, start: int) -> Iterator[Candidate]:
        """小王 and 老李, and children's names such as 小明."""
        prefix, name, end = run.text[start], run.text[start + 1 : start + 2], start + 2
        if not run.is_edge(end) or TITLE.match(run.text, end):
            return
        if name in SURNAME_COSTS and name not in GRAMMATICAL_SURNAMES:
            if name in _STRAY_COSTS or name in "周何":
                margin = CERTAIN
            elif run.is_one_word(start, end):
                return
            else:
                margin = min(run.cost(start, end) - _NAME_COST - SURNAME_COSTS[name], CERTAIN - 1)  # 小熊, 老马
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


def inside_a_part(text: str, name: Span) -> Iterator[int]:
    """The offsets in a name that are not between its surname, given names and title."""
    for at in range(name.start + 1, name.end):
        if not (text[name.start : at] in SURNAME_COSTS or TITLE.match(text, at) or "·" in text[at - 1 : at + 1]):
            yield at


def _context(run: Run, start: int, end: int) -> float:
    """What the words on both sides add to the margin. Users speak of people by name more than a corpus does."""
    if not (_AFTER_PERSON.match(run.text, end) or TITLE.match(run.text, end)):
        return 0.0
    before = run.text[max(0, start - 3) : start]
    return CUE if _INTRODUCTION.search(before) else CUE / 2 if _BEFORE_PERSON.search(before) else 0.0


def _is_counted(run: Run, start: int) -> bool:
    return start > 0 and run.text[start] in MEASURE_SURNAMES and _COUNTED.match(run.text, start - 1) is not None

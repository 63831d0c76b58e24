"""Listed names, and foreign names that are written by their sound."""

from collections.abc import Iterator
from dataclasses import replace

from smt.text.names.evidence import CERTAIN, CUE, POSSIBLE, Candidate, Run
from smt.text.names.lexicon import Lexicon, Listed
from smt.text.names.places import AREAS
from smt.text.names.titles import POLITE_TITLES, with_title
from smt.text.pinyin import Pinyin
from smt.text.tokens import Slot

MAX_LENGTH = 8
_UNLISTED_COST = 10.0  # negative log probability that a word is a foreign name that no list has
_COMMON_COST = 14
_SOUND_COST = 8.0  # a character that costs more than this in foreign names is not one of their usual ones
# The lists have no names of one character.
_SHORT_PARTS = {
    "乔": "Joe", "本": "Ben", "丹": "Dan", "唐": "Don", "休": "Hugh", "安": "Ann", "简": "Jane", "琼": "Joan",
    "雷": "Ray", "肯": "Ken", "苏": "Sue", "李": "Lee", "金": "King", "梅": "May", "杨": "Young",
    "德": "de", "范": "van", "冯": "von", "达": "da",
}  # fmt: skip


def _is_common_name(listed: Listed) -> bool:
    return listed.slot is Slot.PERSON and listed.cost <= _COMMON_COST


class ForeignNames:
    def __init__(self, lexicon: Lexicon, pinyin: Pinyin) -> None:
        self._lexicon = lexicon
        self._pinyin = pinyin
        usual = (character for character, cost in lexicon.foreign.costs.items() if cost < _SOUND_COST)
        self._sounds = frozenset(usual) - frozenset("和的是在与等了不有")

    def candidates(self, run: Run) -> Iterator[Candidate]:
        for start, word in run.words.items():
            for listed in self._lexicon.starting(run.text, start):
                if run.is_edge(start + len(listed.chinese)):
                    name = self._listed(run, start, listed)
                    yield from (with_title(each, run) for each in (name, *self._with_surname(run, name, listed)))
            end = start + len(word)
            titled = run.text.startswith(POLITE_TITLES, end) and not run.is_well_known(start, end)
            if titled and (part := self._lexicon.get_part(word)):
                yield with_title(Candidate(start, end, part.slot, part.english, POSSIBLE), run)
            if word[0] in self._sounds:
                yield from self._unlisted(run, start)

    def part(self, run: Run, start: int, end: int) -> Candidate:
        """run.text[start:end] as one part of a name with dots, which leave little doubt that a name is there."""
        if english := _SHORT_PARTS.get(run.text[start:end]):
            return Candidate(start, end, Slot.PERSON, english, POSSIBLE)
        listed = self._lexicon.get_part(run.text[start:end])
        if listed is None:
            spelt = self._spelt(run, start, end)
            return replace(spelt, margin=spelt.margin + CERTAIN)
        # The dictionary gives 马斯克 as Elon Musk.
        english = listed.english.split()[-1] if listed.slot is Slot.PERSON else listed.english
        cost = min(listed.cost, _UNLISTED_COST + self._lexicon.foreign.cost(listed.chinese))
        margin = max(run.cost(start, end) - cost, POSSIBLE) + CERTAIN + (end - start) / 2  # the longer of two is meant
        return Candidate(start, end, Slot.PERSON, english, margin)

    def sounds_foreign(self, chinese: str) -> bool:
        listed = chinese in _SHORT_PARTS or self._lexicon.get_part(chinese) is not None
        return listed or (len(chinese) <= MAX_LENGTH and self._sounds.issuperset(chinese))

    def _listed(self, run: Run, start: int, listed: Listed) -> Candidate:
        end = start + len(listed.chinese)
        if run.is_one_word(start, end):
            # The grammar has this word too, with its other senses and any "the".
            margin = POSSIBLE - 1 if run.is_well_known(start, end) else POSSIBLE
        else:
            margin = run.cost(start, end) - listed.cost
        name, _, kind = listed.english.rpartition(" ")
        variants = (name,) if kind in AREAS.values() else ()
        return Candidate(start, end, listed.slot, listed.english, margin, variants)

    def _with_surname(self, run: Run, first: Candidate, given: Listed) -> Iterator[Candidate]:
        """Speech has no dots: 约翰史密斯. Two rare names in a row are more often one that no list has."""
        for listed in self._lexicon.starting(run.text, first.end) if _is_common_name(given) else ():
            if _is_common_name(listed) and run.is_edge(first.end + len(listed.chinese)):
                last = self._listed(run, first.end, listed)
                if min(first.margin, last.margin) >= POSSIBLE - 1 and last.english != first.english:
                    english = f"{first.english} {last.english.split()[-1]}"
                    yield Candidate(first.start, last.end, Slot.PERSON, english, first.margin + last.margin + CUE)

    def _unlisted(self, run: Run, start: int) -> Iterator[Candidate]:
        for end in range(start + 2, min(start + MAX_LENGTH, len(run.text)) + 1):
            if run.text[end - 1] not in self._sounds:
                return
            if end - start > 2 and run.is_edge(end) and not self._lexicon.get(run.text[start:end]):
                yield with_title(self._spelt(run, start, end), run)

    def _spelt(self, run: Run, start: int, end: int) -> Candidate:
        chinese = run.text[start:end]
        margin = run.cost(start, end) - _UNLISTED_COST - self._lexicon.foreign.cost(chinese)
        english = self._pinyin.spell(chinese)
        doubt = f"{chinese} seems to be a foreign name. It is written by its Chinese sound, as “{english}”."
        return Candidate(start, end, Slot.PERSON, english, margin, doubt=doubt)

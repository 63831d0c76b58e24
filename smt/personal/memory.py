"""Finds a user's terms and corrected sentences in a text."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import replace

from smt.personal.keys import fold_case, without_pauses
from smt.personal.word_classes import plural, singular
from smt.text.numbers.context import words
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span

VERB_MARK = "to "  # begins the English of a learned verb, as in a dictionary
# After these, English has a verb's plain form whatever the tense and person, so only there is a learned one used.
_BEFORE_A_PLAIN_VERB = words("想 要 可以 能 会 请 必须 应该 打算 愿意 帮我 怎么 别 让我")
_COUNTERS = "[个只辆本张件位台把条部]"  # not 杯 or 碗, which count containers
_ONE = regex(f"[一1这那每]{_COUNTERS}$")
_SEVERAL = regex(f"(?<!第)(?:[两几三四五六七八九十百千2-9]|[\\d十][\\d一二]){_COUNTERS}$")
# A term this long is rarely an accident, so it wins even where a word of the segmenter's straddles its edge.
_UNMISTAKABLE_LENGTH = 3
_ONE_NUMBER_OR_CODE = regex("[ -~]{2}|[0-9零〇幺一二两三四五六七八九十百千万亿点]{2}")
_ASKS = regex(r"[吗呢]$|(?<![没不])(?:什么|怎么)(?![都也])|(?:哪[里儿个]?+|谁)(?![都也怕])|多少|多久|几点|(.)[不没]\1")


class TermIndex:
    """Terms by `term_key`. Looking for them costs the same however many there are."""

    def __init__(self, english: Mapping[str, str]) -> None:
        self._english = english
        self._lengths: dict[str, set[int]] = {}
        for key in english:
            self._lengths.setdefault(key[:1], set()).add(len(key))

    def find(self, text: str) -> Iterator[Span]:
        """Every occurrence, overlapping or not."""
        for start, character in enumerate(text):
            for length in self._lengths.get(character, ()):
                if start + length <= len(text) and (english := self._english.get(text[start : start + length])):
                    yield Span(start, start + length, Slot.TERM, english)


class Memory:
    """The `Personal` of the text pipeline. It never changes, so threads may share it."""

    def __init__(self, glossary: Mapping[str, str], learned: Mapping[str, str], sentences: Mapping[str, str]) -> None:
        """The first two are by `term_key`, and `sentences` by `sentence_key`."""
        self._glossary = TermIndex(glossary)
        self._learned = TermIndex(learned)
        self._sentences = sentences

    def terms(self, text: str, word_edges: Set[int]) -> list[Span]:
        """Where terms overlap, the glossary beats what was learned, then the longer wins, then the earlier."""
        text = fold_case(text)
        chosen: list[Span] = []
        taken: set[int] = set()
        for found in (self._glossary.find(text), self._learned_phrases(text)):
            for span in sorted(found, key=lambda span: span.start - span.end):
                covered = range(span.start, span.end)
                if taken.isdisjoint(covered) and _stands_alone(span, text, word_edges):
                    chosen.append(span)
                    taken.update(covered)
        return sorted(chosen, key=lambda span: span.start)

    def sentence(self, text: str) -> str | None:
        if not self._sentences:
            return None
        key = without_pauses(text)
        if key in self._sentences:
            return self._sentences[key]
        # Speech and hasty typing leave out the question mark. It is the same sentence if it is plainly a question.
        if key.endswith("?"):
            english = self._sentences.get(key[:-1], "")
            return english if english.endswith("?") else None
        if _ASKS.search(key) and (key.endswith("吗") or not text.endswith(("。", "."))):
            return self._sentences.get(key + "?")
        return None

    def _learned_phrases(self, text: str) -> Iterator[Span]:
        for span in self._learned.find(text):
            if not span.english.startswith(VERB_MARK):
                yield replace(span, english=_in_number(span, text))
            elif text.endswith(_BEFORE_A_PLAIN_VERB, 0, span.start):
                yield replace(span, english=span.english.removeprefix(VERB_MARK))


def _in_number(noun: Span, text: str) -> str:
    """A learned noun takes the number that its own sentence states, if that states any."""
    start, _, last = noun.english.rpartition(" ")
    before = text[max(0, noun.start - 4) : noun.start]
    if not noun.english.islower():
        return noun.english
    if _SEVERAL.search(before) or text.startswith("们", noun.end):
        last = plural(last)
    elif _ONE.search(before):
        last = singular(last)
    return f"{start} {last}".lstrip()


def _stands_alone(span: Span, text: str, word_edges: Set[int]) -> bool:
    """False for a term inside another word (马 in 马上), or made by chance from the ends of two (京东 in 北京东路)."""
    loose = [edge for edge in (span.start, span.end) if 0 < edge < len(text) and edge not in word_edges]
    if not loose:
        return True
    if any(_ONE_NUMBER_OR_CODE.fullmatch(text, edge - 1, edge + 1) for edge in loose):  # 三号线 in 十三号线
        return False
    cut_up = not word_edges.isdisjoint(range(span.start + 1, span.end))
    return cut_up and span.end - span.start - (len(loose) - 1) >= _UNMISTAKABLE_LENGTH

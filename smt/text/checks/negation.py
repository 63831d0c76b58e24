"""Whether a translation says "not" where its source does, and only there."""

from collections import Counter
from collections.abc import Sequence

from smt.text.checks import chinese, english
from smt.text.checks.chinese import ChineseNegation
from smt.text.checks.english import EnglishNegation
from smt.text.tokens import Token

_CHINESE_BREAKS = frozenset([*",;:。?!", "但", "但是", "可是", "不过"])
_ENGLISH_BREAKS = frozenset([*",;:.?!", "but"])
_RAISING = frozenset({"think", "believe", "suppose", "expect"})  # "I don't think so" negates the next clause
_GOVERNING = frozenset({"nor", "without", "hardly", "barely", "scarcely", "unless"})  # these work as "not" does
_SCOPE = 2  # linked words after an English negation that show which clause it is in
_QUOTED = 6  # words to either side of a negation that a doubt shows
# How much of its score a translation may give up to say a negation with a plain "not", which cannot be misread.
_WORTH_OF_FIRM, _WORTH_OF_OPTIONAL = 3.5, 1.5

Sources = dict[int, set[int]]  # the Chinese words that each English word is linked to


def chinese_negations(words: Sequence[str]) -> int:
    return sum(negation.firm for negation in chinese.find_negations(words))


def english_negations(words: Sequence[str]) -> int:
    """Counts "unable" and "without" along with "not"."""
    lowered = [word.lower() for word in words]
    return sum(n.firm or english.is_stand_in(lowered[n.index]) for n in english.find_negations(lowered))


def changed_negations(chinese_words: Sequence[str], english_words: Sequence[str]) -> int:
    """How many negations a rule loses or adds. Unlike the counts above, it knows that 不好 may be "bad"."""
    check = NegationCheck([Token(word, 0, 0) for word in chinese_words])
    lost, added = check.unmatched([word.lower() for word in english_words], ())
    return len(lost) + len(added)


class NegationCheck:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._clauses: list[int] = []
        clause = 0
        for token in tokens:
            clause += token.word in _CHINESE_BREAKS
            self._clauses.append(clause)
        self._negations = list(chinese.find_negations([token.word for token in tokens]))
        self._understated = english.understatements("".join(token.word for token in tokens))
        self._antonyms = {n.index: english.antonyms(n.phrase) for n in self._negations}
        self._paraphrases = {n.index: english.paraphrases(n.before + n.phrase) for n in self._negations if n.firm}

    def doubts(self, words: Sequence[str], links: Sequence[tuple[int, int]]) -> list[str]:
        """`words` are in lower case, with the fillings of slots blanked."""
        lost, added = self.unmatched(words, links)
        return [f"The Chinese “{self._quote(index)}” is negative, but the English may not be." for index in lost] + [
            f"The English says “{words[index]}”, but the Chinese may not be negative there." for index in added
        ]

    def indirectness(self, words: Sequence[str]) -> float:
        """The cost of the negations that these words say in a roundabout way, or leave unsaid as they may."""
        worths = [_WORTH_OF_FIRM if n.firm else _WORTH_OF_OPTIONAL for n in self._negations if n.cancelled is None]
        return sum(sorted(worths, reverse=True)[sum(english.is_plain(word.lower()) for word in words) :])

    def unmatched(self, words: Sequence[str], links: Sequence[tuple[int, int]]) -> tuple[list[int], list[int]]:
        """The Chinese negations that were lost and the English ones that were added, by index."""
        left = list(english.find_negations(words))
        if not left and not self._paraphrases:
            return [], []
        sources: Sources = {}
        for source, target in links:
            sources.setdefault(target, set()).add(source)

        def claim(negation: ChineseNegation, among: list[EnglishNegation]) -> bool:
            fitting = [other for other in among if self._fits(negation, other.index, words, sources)]
            if fitting:
                left.remove(min(fitting, key=lambda other: (not other.firm, _is_answer(words, other.index))))
            return bool(fitting)

        # First 不但 takes its "not only", so that it cannot pass for a real negation that was lost.
        spare = [n for n in self._negations if not n.firm and not claim(n, [other for other in left if not other.firm])]
        unclaimed = [negation for negation in self._negations if negation.firm and not claim(negation, left)]
        # 不是不想 is said with two negations or with none: one alone says the reverse.
        halves = Counter(negation.cancelled for negation in spare if negation.cancelled is not None)
        lone = len(left) == 1
        for negation in spare:
            if not (lone and negation.cancelled is not None and halves[negation.cancelled] == 2):
                claim(negation, left)
        lost = [negation.index for negation in unclaimed if not self._is_paraphrased(negation, words, sources)]
        return lost, [other.index for other in left if other.firm and not self._is_excused(words, other.index)]

    def _is_excused(self, words: Sequence[str], position: int) -> bool:
        repeats = bool(self._negations) and _is_answer(words, position)
        return repeats or not self._understated.isdisjoint(words[position + 1 : position + 4])

    def _fits(self, negation: ChineseNegation, position: int, words: Sequence[str], sources: Sources) -> bool:
        """Whether the English word at `position` can be this Chinese negation."""
        word, index = words[position], negation.index
        if english.is_stand_in(word) and word not in _GOVERNING:
            # "refused" is no negation where it translates 拒绝.
            return not negation.emphatic and index in sources.get(position, {index})
        if (word == "without" and negation.predicate) or _trails(words, sources, position, index):
            return False
        if not self._antonyms[index].isdisjoint(words[position + 1 : position + 2]):
            return False  # "not bad" for 不好
        clauses = {self._clauses[source] for source in _governed(words, sources, position)}
        return not clauses or self._clauses[index] in clauses

    def _is_paraphrased(self, negation: ChineseNegation, words: Sequence[str], sources: Sources) -> bool:
        index = negation.index
        ways = frozenset() if negation.emphatic else self._antonyms[index] | self._paraphrases[index]
        return any(word in ways and index in sources.get(at, {index}) for at, word in enumerate(words))

    def _quote(self, index: int) -> str:
        """The clause of the word at `index`, or as much of it as is near."""
        return "".join(
            "…" if token.filling else token.word
            for at, token in enumerate(self._tokens)
            if self._clauses[at] == self._clauses[index] and abs(at - index) <= _QUOTED and token.word not in ",;:。?!"
        )


def _is_answer(words: Sequence[str], index: int) -> bool:
    """The "no" of "No, I don't" repeats a negation, and so adds none."""
    return words[index] in ("no", "nope", "nah") and (index + 1 == len(words) or words[index + 1] in _ENGLISH_BREAKS)


def _trails(words: Sequence[str], sources: Sources, position: int, index: int) -> bool:
    """Whether a "not" ends its clause after the very word that it should negate: "allergic to eggs do not"."""
    governs = words[position] in ("not", "no", "never", "without") or words[position].endswith("n't")
    if not governs or (position + 1 < len(words) and words[position + 1] not in _ENGLISH_BREAKS):
        return False
    start = max((at for at in range(position) if words[at] in _ENGLISH_BREAKS), default=-1) + 1
    return any(sources.get(at) == {index + 1} for at in range(start, position - 1))


def _governed(words: Sequence[str], sources: Sources, index: int) -> set[int]:
    """The Chinese words behind those that the negation at `index` governs: empty where the links do not tell."""
    governed: list[set[int]] = []
    for position in range(index + 1, len(words)):
        if words[position] in _RAISING:
            return set()
        if words[position] in _ENGLISH_BREAKS or len(governed) == _SCOPE:
            break
        if position in sources:
            governed.append(sources[position])
    return set().union(*governed) or sources.get(index, set())

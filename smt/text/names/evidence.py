"""How a name is weighed: by how much better it explains its characters than ordinary words do."""

from dataclasses import dataclass

from smt.text.segment import Segmenter
from smt.text.tokens import Slot, Span

# Margins, in nats. benchmarks/names.py measures how often each band is right.
CERTAIN = 4.0
POSSIBLE = 0.0
CUE = 6.0  # what a title or an introduction adds
# A name that the corpus has this often is learned by the grammar, with its articles and its other uses.
WELL_KNOWN_COUNT = 20
_BEFORE_NAMES = "和是在给跟对叫与找"


class Run:
    """Unbroken Chinese characters, read as ordinary words."""

    def __init__(self, text: str, segmenter: Segmenter) -> None:
        self.text = text
        self.words: dict[int, str] = {}  # by where they start
        self._segmenter = segmenter
        position = 0
        for word in segmenter.cut(text):
            if word[0] in _BEFORE_NAMES and len(word) == 2 and segmenter.counts.get(word, 0) < WELL_KNOWN_COUNT:
                self.words[position], self.words[position + 1] = word[0], word[1]  # the rare 和田 in 我和田中
            else:
                self.words[position] = word
            position += len(word)

    def is_edge(self, position: int) -> bool:
        return position in self.words or position == len(self.text)

    def is_one_word(self, start: int, end: int) -> bool:
        return len(self.words.get(start, "")) == end - start

    def is_well_known(self, start: int, end: int) -> bool:
        return self._segmenter.counts.get(self.text[start:end], 0) >= WELL_KNOWN_COUNT

    def cost(self, start: int, end: int) -> float:
        """The negative log probability of the words that start in text[start:end]."""
        return sum([self._segmenter.cost(self.words[at]) for at in range(start, end) if at in self.words])


@dataclass(frozen=True, slots=True)
class Candidate:
    start: int
    end: int
    slot: Slot
    english: str
    margin: float
    variants: tuple[str, ...] = ()
    doubt: str = ""

    def span(self, offset: int) -> Span:
        start, end = offset + self.start, offset + self.end
        return Span(start, end, self.slot, self.english, self.variants, self.margin >= CERTAIN, self.doubt)

"""Translates a line that has inline markup, for Markdown and subtitles."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from kouyi.documents.document import Translate
from kouyi.documents.passages import Passage
from kouyi.errors import KouyiError
from smt.text.normalise import has_chinese

MAX_MARKUP = 2000  # characters in one line: pairing them up takes quadratic time
_STAND_IN = re.compile(r"QZ\d+X")


@dataclass(frozen=True)
class Syntax:
    """Patterns for the three kinds of markup. Where several match, the leftmost wins, and then the first listed."""

    literals: Sequence[re.Pattern[str]]  # kept as they are, and placed like a word: code, addresses
    pairs: Sequence[re.Pattern[str]]  # around a group named `text`: emphasis, links
    singles: Sequence[re.Pattern[str]]  # between words: a change of colour, a footnote's mark
    has_labels: bool = False  # headings and cells, which take no full stop


@dataclass
class _Line:
    text: str = ""
    marks: list[tuple[int, int]] = field(default_factory=list)
    tags: list[tuple[int, int, str]] = field(default_factory=list)  # a mark, 0 for its start or 1 for its end, the tag
    literals: dict[str, str] = field(default_factory=dict)  # by the made-up word that stands for each


def translate_marked_up(source: str, syntax: Syntax, translate: Translate, escape: Callable[[str], str]) -> str:
    """`escape` keeps the English from being read as markup."""
    line = _Line()
    if has_chinese(source):
        if sum(map(source.count, "*_<[{`")) > MAX_MARKUP:
            raise KouyiError(f"The line “{source[:20]}…” has over {MAX_MARKUP:,} marks of markup. Break it up.")
        _parse(source, syntax, line)
    if not has_chinese(line.text):
        return source
    english = translate(Passage(line.text, tuple(line.marks), syntax.has_labels))
    result = _with_tags(english, line.tags, escape)
    lost = [literal for word, literal in line.literals.items() if word not in result]
    return " ".join([_STAND_IN.sub(lambda word: line.literals.get(word[0], word[0]), result), *lost])


def _parse(source: str, syntax: Syntax, line: _Line) -> None:
    patterns = [*syntax.literals, *syntax.pairs, *syntax.singles]
    matches = [match for pattern in patterns if (match := pattern.search(source))]
    position = 0
    while matches:
        match = min(matches, key=lambda match: match.start())
        line.text += source[position : match.start()]
        start, index = len(line.text), len(line.marks)
        if match.re in syntax.literals or (match.re in syntax.pairs and not has_chinese(match["text"])):
            word = f"QZ{len(line.literals)}X"
            line.literals[word] = match[0]
            line.text += word
        elif match.re in syntax.pairs:
            line.marks.append((start, start))
            line.tags.append((index, 0, source[match.start() : match.start("text")]))
            _parse(match["text"], syntax, line)
            line.tags.append((index, 1, source[match.end("text") : match.end()]))
            line.marks[index] = start, len(line.text)
        else:
            line.marks.append((start, start))
            line.tags.append((index, 0, match[0]))
        position = match.end()
        later = (old if old.start() >= position else old.re.search(source, position) for old in matches)
        matches = [match for match in later if match]
    line.text += source[position:]


def _with_tags(english: Passage, tags: list[tuple[int, int, str]], escape: Callable[[str], str]) -> str:
    inserts = [(english.marks[mark][edge], order, tag) for order, (mark, edge, tag) in enumerate(tags)]
    pieces, position = [], 0
    for place, _, tag in sorted(inserts):
        pieces += [escape(english.text[position:place]), tag]
        position = place
    return "".join(pieces) + escape(english.text[position:])

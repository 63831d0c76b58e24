"""Translates styled text in docx and xlsx, where each stretch of one style is an element called a run."""

import copy
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby

from kouyi.documents.document import Translate
from kouyi.documents.office import Element
from kouyi.documents.passages import Passage

_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


@dataclass(frozen=True)
class Run:
    """Text in one style. Runs that look the same have the same `style`."""

    text: str
    style: Hashable
    element: Element


def translate_runs(runs: Sequence[Run], translate: Translate, plain: Sequence[Run] = ()) -> list[Element]:
    """Copies of the runs' elements that hold the English. The commonest style among `plain` fills the gaps."""
    amounts = Counter[Hashable]()
    for run in plain or runs:
        amounts[run.style] += len(run.text)
    base = max(plain or runs, key=lambda run: amounts[run.style])
    text, marks, marked = "", [], []
    for style, group in groupby(runs, key=lambda run: run.style):
        same = list(group)
        start, text = len(text), text + "".join(run.text for run in same)
        if style != base.style and text[start:].strip():
            marks.append((start, len(text)))
            marked.append(same[0])
    english = translate(Passage(text, tuple(marks), may_be_label=True))
    pieces, position = [], 0
    for (start, end), run in sorted(zip(english.marks, marked, strict=True), key=lambda pair: pair[0]):
        pieces += [(base, english.text[position:start]), (run, english.text[start:end])]
        position = end
    pieces.append((base, english.text[position:]))
    return [copy_with_text(run.element, piece) for run, piece in pieces if piece]


def copy_with_text(element: Element, text: str) -> Element:
    result = copy.deepcopy(element)
    first, *others = result.iter("{*}t")
    set_text(first, text)
    for other in others:
        other.getparent().remove(other)
    return result


def set_text(element: Element, text: str) -> None:
    element.text = text
    element.set(_XML_SPACE, "preserve")

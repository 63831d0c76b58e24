"""Sentences with their tags and heads, from the teacher or from a treebank."""

import itertools
import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from smt.errors import InputError
from smt.syntax.labels import TAGS
from smt.syntax.tree import ROOT
from smt.text.marks import ENGLISH_MARKS, MARK_CHARACTERS, usual_form
from smt.text.normalise import has_chinese, normalise
from smt.text.tokens import Slot
from smt.textfiles import open_text

# A treebank's universal tags are coarser than the parser's, so each allows several.
_UNIVERSAL_TAGS = {
    "ADJ": "JJ VA OD",
    "ADP": "P LC BA LB SB",
    "ADV": "AD",
    "AUX": "VV VC AS LB SB",
    "CCONJ": "CC AD",
    "DET": "DT CD",
    "INTJ": "IJ",
    "NOUN": "NN NT M LC",
    "NUM": "CD OD",
    "PART": "DEG DEC DEV DER SP AS MSP ETC NN",
    "PRON": "PN DT",
    "PROPN": "NR NN",
    "PUNCT": "PU",
    "SCONJ": "CS AD P DEC DEV MSP",
    "VERB": "VV VA VC VE P",
}
ALLOWED_TAGS = (
    {tag: [tag] for tag in TAGS}
    | {tag: allowed.split() for tag, allowed in _UNIVERSAL_TAGS.items()}
    | {"_": list(TAGS)}
)


class Example(NamedTuple):
    words: list[str]
    tags: list[str]  # keys of ALLOWED_TAGS
    heads: list[int]

    def is_held_out(self, one_in: int) -> bool:
        return zlib.crc32("".join(self.words).encode()) % one_in == 0

    def without_marks(self) -> "Example":
        """As it is, if that would leave no tree."""
        kept = [at for at, word in enumerate(self.words) if word not in ENGLISH_MARKS]
        places = {old: new for new, old in enumerate(kept)} | {ROOT: ROOT}
        if not kept or any(self.heads[at] not in places for at in kept):
            return self
        heads = [places[self.heads[at]] for at in kept]
        return Example([self.words[at] for at in kept], [self.tags[at] for at in kept], heads)


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    with path.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps(example, ensure_ascii=False) + "\n" for example in examples)


def read_examples(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as lines:
        return [Example(*json.loads(line)) for line in lines]


def read_treebank(path: Path) -> Iterator[Example]:
    """A CoNLL-U file. Its own division into words stays, since its heads refer to that."""
    with open_text(path) as lines:
        for _, block in itertools.groupby(map(str.strip, lines), bool):
            rows = [line.split("\t") for line in block if line and not line.startswith("#")]
            rows = [row for row in rows if not ("-" in row[0] or "." in row[0]) or len(row) < 8]
            if any(len(row) < 8 or not row[6].isdecimal() or int(row[6]) > len(rows) for row in rows):
                raise InputError(f"{path} is not in CoNLL-U form: each word needs a row, with its head in column 7.")
            if rows:
                tags = [row[3] if row[3] in _UNIVERSAL_TAGS else "_" for row in rows]
                yield Example([_as_prepared(row[1]) for row in rows], tags, [int(row[6]) - 1 for row in rows])


def _as_prepared(form: str) -> str:
    word = normalise(form).text
    if has_chinese(word):
        return word
    if word and not word.strip(MARK_CHARACTERS):
        return usual_form(word)
    return Slot.NUMBER.value if word[:1].isdigit() else Slot.VERBATIM.value

"""Has spaCy's Chinese model tag and parse a sample of the corpus, in the decoder's own words."""

import heapq
import os
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from smt.corpus import read_pairs
from smt.errors import InputError
from smt.syntax.labels import TAG_IDS
from smt.syntax.tree import ROOT
from smt.text.normalise import normalise
from smt.text.prepare import Preparer
from smt.text.tokens import Slot
from smt.train.recipe import Source
from smt.train.syntax.examples import Example, write_examples
from smt.train.workshop import progress

LABELLED = "labelled.jsonl"
_MAX_CHARACTERS = 60
_BATCH = 128
# The teacher knows neither slots nor narrow punctuation.
_STAND_INS = {
    Slot.NUMBER: "三",
    Slot.ORDINAL: "第二",
    Slot.AMOUNT: "一半",
    Slot.TIME: "中午",
    Slot.DATE: "昨天",
    Slot.YEAR: "去年",
    Slot.PERSON: "布什",
    Slot.PLACE: "北京",
    Slot.VERBATIM: "微软",
} | dict(zip(",?!:;()", "，？！：；（）", strict=True))


def label_sample(folder: Path, text: Path, parallel: Sequence[Source], sentences: int) -> None:
    from spacy.tokens import Doc

    teacher, preparer = _load_teacher(), Preparer(text)
    prepared = (_words(preparer, line) for line in _sample(parallel, sentences))
    documents = (
        (Doc(teacher.vocab, [_STAND_INS.get(word, word) for word in words], sent_starts=_one_sentence(words)), words)
        for words in prepared
        if words
    )
    parsed = progress(teacher.pipe(documents, as_tuples=True, batch_size=_BATCH), "sentences", sentences)
    examples = (_example(document, words) for document, words in parsed)
    write_examples(folder / LABELLED, (example for example in examples if example.heads.count(ROOT) == 1))


def _load_teacher() -> Any:
    import spacy

    name = os.environ.get("KOUYI_TEACHER", "zh_core_web_sm")
    try:
        # Its own segmenter is not needed, and would want another library.
        return spacy.load(name, exclude=["ner", "tokenizer"], config={"nlp.tokenizer.segmenter": "char"})
    except OSError as error:
        raise InputError(
            f"spaCy cannot find the model {name}. Install it, or set KOUYI_TEACHER to its folder."
        ) from error


def _sample(parallel: Sequence[Source], count: int) -> list[str]:
    """Each line's chance grows with its corpus's weight (Efraimidis and Spirakis 2006)."""
    draw = random.Random(0).expovariate

    def lines() -> Iterator[tuple[float, str]]:
        for source in parallel:
            for chinese, _ in read_pairs(source.path):
                if len(chinese) <= _MAX_CHARACTERS:
                    yield draw(source.weight**2), chinese

    return list(dict.fromkeys(line for _, line in heapq.nsmallest(count, lines())))


def _words(preparer: Preparer, line: str) -> list[str]:
    text = normalise(line)
    return [token.word for token in preparer.tokens(text, [span for span in preparer.spans(text) if span.certain])]


def _one_sentence(words: list[str]) -> list[Any]:
    return [at == 0 for at in range(len(words))]


def _example(document: Any, words: list[str]) -> Example:
    tags = [token.tag_ if token.tag_ in TAG_IDS else "X" for token in document]
    heads = [ROOT if token.head.i == token.i else token.head.i for token in document]
    for particle in (at for at, tag in enumerate(tags) if tag == "SP"):
        # The teacher sometimes hangs a clause on its 吗 or 吧, and sometimes the reverse, as the treebanks always do.
        if before := [at for at in range(particle) if heads[at] == particle and tags[at] != "PU"]:
            clause, above = before[-1], heads[particle]
            heads = [clause if head == particle else head for head in heads]
            heads[particle], heads[clause] = clause, above
    return Example(words, tags, heads)

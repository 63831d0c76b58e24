"""Trains the model that restores punctuation, on the Chinese side of the corpus."""

import random
from array import array
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from smt.text.marks import ENGLISH_MARKS, SENTENCE_ENDS
from smt.text.punctuation_model import (
    PADDING,
    PRIOR,
    PUNCTUATION_FILE,
    STEP,
    TABLE_SIZES,
    Codes,
    encode,
    gap_features,
    question_features,
    table_indices,
)

MAX_LINES = 600_000
_MAX_LINE_WORDS = 40
_RUN_ON_SHARE = 0.35  # of lines that are joined to the next, since few lines hold more than one sentence
_PROSE_SHARE = 0.35  # of the lines unlike speech that are kept, since writers punctuate for themselves
_SPOKEN = frozenset(("我", "你", "您", "我们", "你们", "请", "吧", "?", "!"))
_SHORT_LINE_WORDS = 7
_EPOCHS = 3
_BATCH = 2048
_LEARNING_RATE = 0.15
_NOTHING, _COMMA, _STOP, _QUESTION = range(4)
_LABELS = {",": _COMMA, ":": _COMMA, ";": _COMMA, "。": _STOP, "!": _STOP, "?": _QUESTION}


def train_punctuation(sentences: Iterable[list[str]], folder: Path) -> None:
    """`sentences` are the corpus's lines, as `Preparer.tokens` gives their words."""
    word_ids: dict[str, int] = {}
    ids, labels = _join(_sample(sentences, word_ids))
    codes = np.array([(0, 0, 0), *map(encode, word_ids)], np.uint64)
    text = codes[ids]

    is_word = ids > 0
    gaps = np.flatnonzero(is_word[:-1] & is_word[1:])
    pauses = gaps[labels[gaps] != _NOTHING]
    is_last = labels >= _STOP
    lasts = np.flatnonzero(is_last)
    firsts = np.flatnonzero(is_word[1:] & (is_last | ~is_word)[:-1]) + 1
    tables = (
        _fit(lambda rows: gap_features(text, gaps[rows]), labels[gaps] != _NOTHING, TABLE_SIZES[0]),
        _fit(lambda rows: gap_features(text, pauses[rows]), is_last[pauses], TABLE_SIZES[1]),
        _fit(
            lambda rows: question_features(text, firsts[rows], lasts[rows]), labels[lasts] == _QUESTION, TABLE_SIZES[2]
        ),
    )
    np.save(folder / PUNCTUATION_FILE, np.clip(np.round(np.concatenate(tables) / STEP), -127, 127).astype(np.int8))


def _sample(sentences: Iterable[list[str]], word_ids: dict[str, int]) -> list[bytes]:
    """A fair sample of the fully punctuated lines, shuffled. Each word is packed as 4 * its id + the mark after it."""
    chance = random.Random(0)
    lines: list[bytes] = []
    usable = (words for words in sentences if 1 < len(words) <= _MAX_LINE_WORDS and words[-1] in SENTENCE_ENDS)
    fitting = (words for words in usable if _is_like_speech(words) or chance.random() < _PROSE_SHARE)
    for seen, words in enumerate(fitting):
        line = array("I")
        for word in words:
            if word not in ENGLISH_MARKS:
                line.append(4 * word_ids.setdefault(word, len(word_ids) + 1))
            elif line and word in _LABELS:
                line[-1] = line[-1] // 4 * 4 + _LABELS[word]
        if seen < MAX_LINES:
            lines.append(line.tobytes())
        elif (place := chance.randrange(seen + 1)) < MAX_LINES:
            lines[place] = line.tobytes()
    chance.shuffle(lines)
    return lines


def _is_like_speech(words: list[str]) -> bool:
    return len(words) <= _SHORT_LINE_WORDS or not _SPOKEN.isdisjoint(words)


def _join(lines: list[bytes]) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    chance = random.Random(0)
    margin, between = bytes(4 * PADDING), bytes(4 * PADDING // 2)  # a gap's features reach only half as far
    text = b"".join(line if chance.random() < _RUN_ON_SHARE else line + between for line in lines)
    packed = np.frombuffer(margin + text + margin, np.uint32)
    return packed // 4, (packed % 4).astype(np.uint8)


def _fit(features: Callable[[NDArray[np.intp]], Codes], truth: NDArray[np.bool_], size: int) -> NDArray[np.float64]:
    """Logistic regression by AdaGrad, which suits rare features. They are made a batch at a time, to save memory."""
    weights, squares = np.zeros(size), np.full(size, 0.3)
    generator = np.random.default_rng(0)
    for _ in range(_EPOCHS):
        order = generator.permutation(len(truth))
        for start in range(0, len(order), _BATCH):
            rows = order[start : start + _BATCH]
            indices = table_indices(features(rows), size)
            errors = 0.5 + 0.5 * np.tanh((weights[indices].sum(axis=1) + PRIOR) / 2) - truth[rows]
            used, places = np.unique(indices.ravel(), return_inverse=True)
            gradient = np.bincount(places, np.repeat(errors, indices.shape[1]))
            squares[used] += gradient**2
            weights[used] -= _LEARNING_RATE * gradient / np.sqrt(squares[used])
            weights[0] = 0
    return weights

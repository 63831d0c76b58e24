"""The two language models: a 4-gram model of words, and a 5-gram model of word classes."""

from pathlib import Path

import numpy as np

from smt.pack.language_model import write_language_model
from smt.pack.vocabulary import UNKNOWN, Vocabulary
from smt.text.tokens import Slot
from smt.train.english_text import read_sentences
from smt.train.kneser_ney import estimate
from smt.train.word_classes import cluster_words


def train_word_model(folder: Path, encoded: Path, text: Path, limit: int) -> None:
    vocabulary = Vocabulary.read(encoded / "english.txt")
    _train(folder, text, vocabulary, np.arange(len(vocabulary)), 4, limit)


def train_class_model(folder: Path, encoded: Path, text: Path, limit: int) -> None:
    vocabulary = Vocabulary.read(encoded / "english.txt")
    _train(folder, text, vocabulary, cluster_words((ids for _, ids in read_sentences(text)), vocabulary), 5, limit)


def _train(folder: Path, text: Path, vocabulary: Vocabulary, word_map: np.ndarray, order: int, limit: int) -> None:
    orders = estimate(text / "sentences.tsv", word_map, order, limit, folder)
    word_map[vocabulary.ids[Slot.TERM]] = UNKNOWN  # no training text has terms, but all of it has unknown words
    write_language_model(folder, orders, word_map)

"""The stages that make a pack's `text` folder, which the decoder and the rest of training prepare Chinese with."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from smt.corpus import read_pairs
from smt.train.dictionary import read_dictionary
from smt.train.names import build_names
from smt.train.pairs import DICTIONARY, read_prepared
from smt.train.punctuation import train_punctuation
from smt.train.vocabulary import build_vocabulary


def write_glosses(folder: Path, cedict: Path | None) -> None:
    glosses = read_dictionary(cedict) if cedict else {}
    (folder / "glosses.json").write_text(json.dumps(glosses, ensure_ascii=False), "utf-8")


def write_vocabulary(folder: Path, glosses: Path, parallel: Sequence[Path]) -> None:
    headwords = json.loads((glosses / "glosses.json").read_bytes())
    build_vocabulary(headwords, lambda: (chinese for path in parallel for chinese, _ in read_pairs(path)), folder)


def write_names(folder: Path, words: Path, people: Sequence[Path], places: Sequence[Path], cedict: Path | None) -> None:
    shutil.copytree(words, folder, dirs_exist_ok=True)
    build_names(people, places, cedict, folder)


def write_punctuation(folder: Path, names: Path, prepared: Path) -> None:
    shutil.copytree(names, folder, dirs_exist_ok=True)
    train_punctuation((pair.chinese for pair in read_prepared(prepared) if pair.origin != DICTIONARY), folder)

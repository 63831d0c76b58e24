from pathlib import Path

import pytest

from smt.text.prepare import Preparer


@pytest.fixture(scope="session")
def preparer():
    return Preparer(Path(__file__).resolve().parents[3] / "models" / "zh-en" / "text")


@pytest.fixture(scope="session")
def prepared(preparer):
    """A line as the decoder gets it, with slots as {English}, supplied marks starred, and | between sentences."""

    def show(token):
        return f"{{{token.filling.english}}}" if token.filling else token.word + "*" * (token.start == token.end)

    def prepare(line, personal=None):
        sentences = preparer.sentences(line, personal)
        return "|".join(sentence.english or "".join(map(show, sentence.tokens)) for sentence in sentences)

    return prepare

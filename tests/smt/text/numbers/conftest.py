from pathlib import Path

import pytest

from smt.text.normalise import normalise
from smt.text.numbers import find_quantities
from smt.text.prepare import Preparer


@pytest.fixture(scope="session")
def segmenter():
    return Preparer(Path(__file__).resolve().parents[4] / "models" / "zh-en" / "text").segmenter


@pytest.fixture(scope="session")
def read(segmenter):
    """A text with each certain span replaced by its English in brackets, and each offer in braces."""

    def read(original):
        text = normalise(original).text
        for span in reversed(find_quantities(text, segmenter)):
            english = f"[{span.english}]" if span.certain else f"{{{span.english}}}"
            text = text[: span.start] + english + text[span.end :]
        return text

    return read

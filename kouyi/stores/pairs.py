"""Checks a Chinese text and its English before they are stored."""

import re
import unicodedata

from kouyi.errors import KouyiError
from smt.text.normalise import has_chinese

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


def checked_pair(chinese: str, english: str, max_chinese: int, max_english: int) -> tuple[str, str]:
    """Both texts on one line each, so that a line of input always gives one line of output."""
    chinese, english = " ".join(chinese.split()), " ".join(unicodedata.normalize("NFC", english).split())
    for text, limit in ((chinese, max_chinese), (english, max_english)):
        if _UNPRINTABLE.search(text):
            raise KouyiError(f"{text[:40]!r} has characters that are not text. Type it again.")
        if len(text) > limit:
            raise KouyiError(f"“{text[:20]}…” has {len(text):,} characters, and the limit is {limit:,}.")
    if not has_chinese(chinese):
        raise KouyiError(f"“{chinese}” has no Chinese in it. Give the Chinese first, then its English.")
    if not english:
        raise KouyiError(f"The English for “{chinese}” is empty.")
    if has_chinese(english) and not re.search("[A-Za-z]", english):
        raise KouyiError(f"“{english[:20]}” is Chinese, where the English should be.")
    return chinese, english

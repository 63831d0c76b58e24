"""Tidies what Whisper writes, and recognises the things it makes up."""

import re
from functools import cache

import opencc

_HAN = "\u3007\u3400-\u9fff"
_FULL_WIDTH = str.maketrans(",?!;:", "，？！；：")
_ASCII_MARK = re.compile(r"[?!;]|(?<!\d)[,:]|[,:](?!\d)")
_FULL_STOP = re.compile(rf"(?<=[{_HAN}])\.(?!\.)")
_SPACE_BETWEEN_CLAUSES = re.compile(rf"(?<=[{_HAN}])\s+(?=[{_HAN}])")
_SPACE_BY_MARK = re.compile(r"\s*([，。？！；：、])\s*")
_LOOP = re.compile(r"(\D.{0,39}?)\1{2,}")
_REPEAT = re.compile(r"([^\W\d].{2,}?)\W*\1")
# Whisper learned from subtitled videos, and offers their credits and sound labels for any sound it cannot make out.
_CREDITS = re.compile(
    r"^.{0,4}(字幕(by|志愿者|(制作|提供|组)?人?：)|Amara\.org|请不吝点赞|明镜与点点|优优独播)|^字幕由.*提供$|^you$|"
    r"^\W*(subtitles by|[(（\[【♪].*[)）\]】♪]\W*$)",
    re.IGNORECASE,
)


def has_chinese(text: str) -> bool:
    return re.search(f"[{_HAN}]", text) is not None


def is_invented(text: str) -> bool:
    return not re.search(r"\w", text) or _CREDITS.search(text) is not None


def tidy_chinese(text: str) -> str:
    """Simplified script and Chinese punctuation; marks inside numbers stay as they are."""
    text = _simplifier().convert(text.replace("\ufffd", "").strip())
    text = _ASCII_MARK.sub(lambda mark: mark[0].translate(_FULL_WIDTH), _FULL_STOP.sub("。", text))
    return _SPACE_BY_MARK.sub(r"\1", _SPACE_BETWEEN_CLAUSES.sub("，", text))


def repeats_itself(text: str) -> bool:
    """Whether most of the text is one phrase said twice or more."""
    return any(2 * len(repeat[0]) > len(text) for repeat in _REPEAT.finditer(text))


def without_loops(text: str) -> str:
    """For a transcript that repeated itself until it was cut off: keeps what came before the repeats."""
    loops = list(_LOOP.finditer(text))
    return text[: loops[-1].end(1)] if loops else text


@cache
def _simplifier() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")

"""Turns a user's bytes into text. The locale plays no part."""

import codecs
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, filterfalse
from pathlib import Path
from typing import Any, TextIO

import chardet

from smt.errors import InputError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5")
_SAMPLE_BYTES = 200_000
_MAX_LINE_CHARACTERS = 1_000_000
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
_ASCII = bytes(range(128))
_BOM = "\ufeff"


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """A stream in which every line end reads as "\\n". Files named .gz or .xz are unpacked."""
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as binary:
            blocks = iter(partial(binary.read, _SAMPLE_BYTES), b"")
            encoding = _encoding(next(filterfalse(_is_ascii, blocks), b""), path.name)
            binary.seek(0)
            text = io.TextIOWrapper(binary, encoding)
            if text.read(1) != _BOM:
                text.seek(0)
            yield text
    except UnicodeError as error:
        raise _not_text(path.name) from error
    except (lzma.LZMAError, gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InputError(f"{path.name} is a damaged archive: {error}.") from error


def arriving_lines(stream: io.BufferedIOBase, name: str) -> Iterator[list[str]]:
    """The lines of a pipe or terminal, in the batches in which they arrive, so that none waits for the next."""
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished = ""
    try:
        for text in _decoded(iter(partial(stream.read1, _SAMPLE_BYTES), b""), name):
            *lines, unfinished = (unfinished + line_ends.decode(text)).removeprefix(_BOM).split("\n")
            yield lines
            if len(unfinished) > _MAX_LINE_CHARACTERS:
                raise InputError(f"A line of {name} has over {_MAX_LINE_CHARACTERS:,} characters. Break it up.")
    except UnicodeError as error:
        raise _not_text(name) from error
    if line_ends.decode("", final=True) or unfinished:
        yield [unfinished]


def _decoded(blocks: Iterator[bytes], name: str) -> Iterator[str]:
    for block in blocks:
        if _is_ascii(block):
            yield block.decode()
        else:
            yield from codecs.iterdecode(chain([block], blocks), _encoding(block, name))


def _is_ascii(block: bytes) -> bool:
    """Such a block reads the same in each encoding, and so is no sample of the one in use."""
    return block.isascii() and b"\0" not in block


def _encoding(sample: bytes, name: str) -> str:
    if not sample:
        return "utf-8"
    if b"\0" not in sample:  # chardet gives up on a long opening in ASCII
        sample = sample[max(0, len(sample) - len(sample.lstrip(_ASCII)) - 100) :]
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS, no_match_encoding=None)["encoding"]
    if encoding is None:
        raise _not_text(name)
    return encoding


def _not_text(name: str) -> InputError:
    return InputError(f"{name} is not text in UTF-8, UTF-16, GB18030 or Big5, or is damaged. Save it as UTF-8.")

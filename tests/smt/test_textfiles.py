import gzip
import io
import lzma

import pytest

from smt.errors import InputError
from smt.textfiles import arriving_lines, open_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5"]
TEXT = "請問洗手間在哪裡？\n\nRoom 12\n我想要一杯咖啡。\n"


def read(path):
    with open_text(path) as text:
        return text.read()


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_end_reads_the_same(tmp_path, encoding, line_end):
    data = TEXT.replace("\n", line_end).encode(encoding)
    (path := tmp_path / "a.txt").write_bytes(data)
    assert read(path) == TEXT
    assert [line for batch in arriving_lines(io.BytesIO(data), "input") for line in batch] == TEXT.splitlines()


@pytest.mark.parametrize("encoding", ["gb18030", "big5"])
def test_a_file_of_one_word(tmp_path, encoding):
    (path := tmp_path / "a.txt").write_bytes("你好".encode(encoding))
    assert read(path) == "你好"


def test_a_character_may_straddle_two_blocks():
    lines = ["你好吗"] * 50_001
    batches = list(arriving_lines(io.BytesIO(("a" + "\n".join(lines)).encode()), "input"))
    assert len(batches) > 2
    assert [line for batch in batches for line in batch] == ["a你好吗", *lines[1:]]


@pytest.mark.parametrize(("suffix", "packer"), [(".gz", gzip), (".xz", lzma)])
def test_archives_are_unpacked(tmp_path, suffix, packer):
    (path := tmp_path / f"a{suffix}").write_bytes(packer.compress(TEXT.encode()))
    assert read(path) == TEXT
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="damaged"):
        read(path)


@pytest.mark.parametrize("data", [bytes(range(256)) * 4, TEXT.encode() * 9000 + b"\xff\n"], ids=["binary", "late"])
def test_what_is_not_text_is_refused_by_name(tmp_path, data):
    (path := tmp_path / "photo.txt").write_bytes(data)
    with pytest.raises(InputError, match=r"photo\.txt is not text"):
        read(path)


@pytest.mark.parametrize("text", ["", "\n", "\n\n", " \n", "1\n", "ASCII\n" * 50_000 + TEXT], ids=len)
def test_ascii_says_nothing_of_the_encoding(tmp_path, text):
    data = text.replace("\n", "\r").encode("gb18030")
    (path := tmp_path / "a.txt").write_bytes(data)
    assert read(path) == text
    assert [line for batch in arriving_lines(io.BytesIO(data), "input") for line in batch] == text.splitlines()

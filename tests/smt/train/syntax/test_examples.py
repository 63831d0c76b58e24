import pytest

from smt.errors import InputError
from smt.train.syntax.examples import Example, read_treebank


def conllu(*rows):
    return "".join(f"{number}\t{form}\t_\t{tag}\t_\t_\t{head}\t_\t_\t_\n" for number, form, tag, head in rows)


TREEBANK = (
    "# text = 買3個？\n"
    + conllu(
        (1, "買", "VERB", 0), ("2-3", "3個", "_", "_"), (2, "3", "NUM", 3), (3, "個", "NOUN", 1), (4, "？", "PUNCT", 1)
    )
    + "\n"
    + conllu((1, "OK", "X", 0))
)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_treebank_is_read_in_the_decoders_spelling(tmp_path, encoding, line_end):
    (tmp_path / "a.conllu").write_text(TREEBANK, encoding, newline=line_end)
    assert list(read_treebank(tmp_path / "a.conllu")) == [
        Example(["买", "<number>", "个", "?"], ["VERB", "NUM", "NOUN", "PUNCT"], [-1, 2, 0, 0]),
        Example(["<verbatim>"], ["_"], [-1]),
    ]


@pytest.mark.parametrize("text", ["你好\thello\n", conllu((1, "好", "ADJ", 2)), conllu((1, "好", "ADJ", "_"))])
def test_another_kind_of_file_is_refused(tmp_path, text):
    (tmp_path / "a.conllu").write_text(text, "utf-8")
    with pytest.raises(InputError, match="CoNLL-U"):
        list(read_treebank(tmp_path / "a.conllu"))


def test_dropping_marks_keeps_the_tree():
    example = Example(["好", ",", "我", "去", "。"], ["VA", "PU", "PN", "VV", "PU"], [3, 3, 3, -1, 3])
    assert example.without_marks() == Example(["好", "我", "去"], ["VA", "PN", "VV"], [2, 2, -1])
    headed_by_a_mark = Example(["好", "。"], ["VA", "PU"], [1, -1])
    assert headed_by_a_mark.without_marks() == headed_by_a_mark

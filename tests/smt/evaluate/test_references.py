import pytest

from smt.corpus import read_pairs
from smt.evaluate.references import ReferenceSet


@pytest.mark.parametrize(
    "text", ["你好\tHello\n再见\tBye\n", '"你好"\t"Hello"\n"再见"\t"Bye"\n', "Hello\t你好\nBye\t再见\n"]
)
def test_a_file_reads_the_same_quoted_or_with_its_columns_swapped(tmp_path, text):
    (path := tmp_path / "a.tsv").write_text(text, "utf-8")
    assert list(read_pairs(path)) == [("你好", "Hello"), ("再见", "Bye")]
    assert ReferenceSet.read(path) == ReferenceSet("a", ["你好", "再见"], [["Hello"], ["Bye"]])


def test_a_column_of_remarks_is_no_reference(tmp_path):
    (path := tmp_path / "a.csv").write_text("ID,Chinese,English,Remarks\n1,你好,Hello,checked\n", "utf-8")
    assert ReferenceSet.read(path) == ReferenceSet("a", ["你好"], [["Hello"]])

import openpyxl
import pytest

from kouyi.documents.term_lists import read_terms, save_terms
from kouyi.errors import KouyiError
from kouyi.stores.glossary import Term

TERMS = [Term("老舅", "Uncle Bo"), Term("中文", "Chinese")]
SAVED = {
    "plain.csv": "老舅,Uncle Bo\n中文,Chinese",
    "header.CSV": "Chinese,English\r\n老舅, Uncle Bo \r\n\r\n,\r\n中文,Chinese\r\n",
    "title.csv": "我的术语表;;\n导出于 2024;;\n\n序号;英文;中文\n1;Uncle Bo;老舅\n2;Chinese;中文\n",
    "traditional.tsv": "術語\t備註\t譯文\n老舅\tfamily\tUncle Bo\n中文\t\tChinese\n",
    "swapped.tsv": "Uncle Bo\t老舅\nChinese\t中文\n",
    "pinyin.csv": "我的词表\n,老舅,lǎojiù,Uncle Bo\n,中文,zhōngwén,Chinese\n",
    "toneless.csv": "老舅,laojiu,Uncle Bo\n中文,zhongwen,Chinese\n",
    "bilingual title.csv": "术语表,Glossary\n中文,English\n老舅,Uncle Bo\n中文,Chinese\n",
    "declared.csv": "sep=|\n老舅|Uncle Bo\n中文|Chinese\n",
    "excel.txt": '"老舅"\t"Uncle Bo"\n"中文"\t"Chinese"\n',
}


@pytest.mark.parametrize("name", SAVED)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_term_lists_as_people_save_them(tmp_path, name, encoding):
    (tmp_path / name).write_bytes(SAVED[name].encode(encoding))
    found = read_terms(tmp_path / name)
    assert (found.terms, found.skipped) == (TERMS, [])


def test_every_sheet_of_a_workbook_is_read(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["术语表"], [], [None, "中文", "英文"], [None, "老舅", "Uncle Bo"], [None, "急救电话", 120]):
        workbook.active.append(row)
    workbook.create_sheet().append(["Chinese", "中文"])
    workbook.save(tmp_path / "a.xlsx")
    assert read_terms(tmp_path / "a.xlsx").terms == [TERMS[0], Term("急救电话", "120"), TERMS[1]]


def test_rows_that_are_left_out_are_named(tmp_path):
    (path := tmp_path / "a.csv").write_text("电脑,PC\n老舅,\n,Nobody\n電腦,Computer\n导出人,张三\n", "utf-8")
    found = read_terms(path)
    assert found.terms == [Term("電腦", "Computer")]
    assert [reason.partition(":")[0] for reason in found.skipped] == ["row 2", "row 3", "row 1", "row 5"]


def test_a_file_without_terms_is_refused(tmp_path):
    (path := tmp_path / "a.csv").write_text("老舅\n中文\n", "utf-8")
    with pytest.raises(KouyiError, match="a column of Chinese and one of English"):
        read_terms(path)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_an_export_holds_no_formula_and_imports_unchanged(tmp_path, suffix):
    terms = [*TERMS, Term("妙算", "=SUM(A1)"), Term("引文", "'=x"), Term("零下", '-5, or "cold"; 007')]
    save_terms(terms, path := tmp_path / f"a.{suffix}")
    assert read_terms(path).terms == terms
    if suffix == "xlsx":
        assert openpyxl.load_workbook(path).active["B4"].data_type == "s"
    else:
        assert "'=SUM(A1)" in path.read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    ["猫,cat\n名称,definition\n鱼,fish\n", "猫,cat\n狗,dog\n中文,English\n", "急救电话,120\n七喜,7-Up\n"],
)
def test_no_term_is_taken_for_a_heading_or_a_title(tmp_path, text):
    (path := tmp_path / "a.csv").write_text(text, "utf-8")
    assert read_terms(path).terms == [Term(*line.split(",")) for line in text.splitlines()]

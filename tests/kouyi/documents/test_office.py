"""xlsx and docx, written and read back by other libraries than the code under test uses."""

import base64
import io
import zipfile

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from kouyi.documents import office

PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def parts(path):
    with zipfile.ZipFile(path) as package:
        return {name: package.read(name) for name in package.namelist()}


def changed_parts(outcome):
    before, after = parts(outcome.task.source), parts(outcome.task.target)
    assert list(before) == list(after)
    return {name for name in before if before[name] != after[name]}


def saved(rows, path, prepare=lambda sheet: None):
    workbook = openpyxl.Workbook()
    workbook.active.title = "账目"
    for row in rows:
        workbook.active.append(row)
    prepare(workbook.active)
    workbook.save(path)
    return path


def sheet_of(outcome):
    assert outcome.error is None
    return openpyxl.load_workbook(outcome.task.target, rich_text=True)["账目"]


def test_xlsx_keeps_all_but_its_chinese_cells(run_file, tmp_path):
    def decorate(sheet):
        sheet["A1"].font = Font(bold=True)
        sheet.merge_cells("A3:B3")
        chart = BarChart()
        chart.add_data(Reference(sheet, 2, 1, 2, 2))
        sheet.add_chart(chart)

    path = saved([["老舅", 3, "007"], ["妙算", "=账目!B1*2", '=IF(B1>1,"多","少")']], tmp_path / "a.xlsx", decorate)
    with zipfile.ZipFile(path, "a") as package:
        package.writestr("xl/media/image1.png", PIXEL)
    outcome = run_file(path)
    sheet = sheet_of(outcome)
    assert list(sheet.values)[:2] == [("Uncle Bo", 3, "007"), ("=SUM(A1)", "=账目!B1*2", '=IF(B1>1,"多","少")')]
    assert (sheet["A2"].data_type, sheet["B2"].data_type) == ("s", "f")
    assert sheet["A1"].font.bold and str(sheet.merged_cells) == "A3:B3"
    assert changed_parts(outcome) <= {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"}
    assert outcome.notes == ()


def test_xlsx_with_shared_strings_as_excel_saves_them(run_file, tmp_path):
    strings = '<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>{}</t>{}</si></sst>'
    with zipfile.ZipFile(path := tmp_path / "a.xlsx", "w") as package:
        package.writestr("xl/sharedStrings.xml", strings.format("老舅", '<rPh sb="0" eb="1"><t>lǎo</t></rPh>'))
    result = office.parse(parts(run_file(path).task.target)["xl/sharedStrings.xml"])
    assert "".join(result.itertext()) == "Uncle Bo"


def test_xlsx_rich_text_keeps_its_emphasis(run_file, tmp_path, english):
    text = CellRichText("我喜欢", TextBlock(InlineFont(b=True), "老舅"), "的车。")
    cell = sheet_of(run_file(saved([[text]], tmp_path / "a.xlsx")))["A1"].value
    assert str(cell) == english("我喜欢老舅的车。")
    assert [block.text for block in cell if isinstance(block, TextBlock) and block.font.b] == ["Uncle Bo"]


def test_xlsx_tables_and_their_formulas_follow_their_headers(run_file, tmp_path):
    rows = [["价目", "售价"], [1, 2], [], ["=SUM(T[售价])", "=SUM(T[[#All],[价目]])"]]
    sheet = sheet_of(
        run_file(saved(rows, tmp_path / "a.xlsx", lambda s: s.add_table(Table(displayName="T", ref="A1:B2"))))
    )
    assert sheet.tables["T"].column_names == [cell.value for cell in sheet[1]] == ["Price", "Price_"]
    assert [cell.value for cell in sheet[4]] == ["=SUM(T[Price_])", "=SUM(T[[#All],[Price]])"]


def test_a_formula_that_looks_for_translated_text_is_pointed_out(run_file, tmp_path):
    (note,) = run_file(saved([["老舅", '=COUNTIF(A:A,"老舅")']], tmp_path / "a.xlsx")).notes
    assert "老舅" in note


def test_bilingual_xlsx(run_file, tmp_path):
    assert sheet_of(run_file(saved([["老舅"]], tmp_path / "a.xlsx"), bilingual=True))["A1"].value == "老舅\nUncle Bo"


@pytest.fixture
def letter(tmp_path):
    document = docx.Document()
    document.add_heading("老舅", 1)
    sentence = document.add_paragraph("我明天")
    sentence.add_run("和")._r.insert(0, parse_xml(f'<w:rPr {W}><w:rFonts w:hint="eastAsia"/></w:rPr>'))
    sentence.add_run("老舅").bold = True
    sentence.add_run("一起去看")
    sentence._p.append(parse_xml(f'<w:hyperlink {W} w:anchor="ship"><w:r><w:t>蓝鲸号</w:t></w:r></w:hyperlink>'))
    sentence.add_run("。")
    document.add_paragraph("老舅\t蓝鲸号").runs[0].add_picture(io.BytesIO(PIXEL))
    document.add_paragraph("No Chinese,  here")
    document.add_table(1, 2).cell(0, 1).add_table(1, 1).cell(0, 0).text = "蓝鲸号"
    document.sections[0].header.paragraphs[0].text = "老舅"
    document.save(tmp_path / "a.docx")
    return tmp_path / "a.docx"


def test_docx_keeps_its_paragraphs_tables_styles_and_pictures(run_file, letter, english):
    outcome = run_file(letter)
    document = docx.Document(outcome.task.target)
    heading, sentence, *rest = document.paragraphs
    assert (heading.text, heading.style.name) == ("Uncle Bo", "Heading 1")
    assert sentence.text == english("我明天和老舅一起去看蓝鲸号。")
    assert [run.text for run in sentence.runs if run.bold] == ["Uncle Bo"]
    assert [(link.text, link.fragment) for link in sentence.hyperlinks] == [("Blue Whale", "ship")]
    assert [paragraph.text for paragraph in rest] == ["Uncle Bo\tBlue Whale", "No Chinese,  here"]
    assert document.tables[0].cell(0, 1).tables[0].cell(0, 0).text == "Blue Whale"
    assert document.sections[0].header.paragraphs[0].text == "Uncle Bo"
    assert len(document.inline_shapes) == 1
    assert changed_parts(outcome) == {"word/document.xml", "word/header1.xml"}


def test_bilingual_docx(run_file, letter):
    assert docx.Document(run_file(letter, bilingual=True).task.target).paragraphs[0].text == "老舅\nUncle Bo"


@pytest.mark.parametrize("suffix", ["docx", "xlsx"])
@pytest.mark.parametrize("kind", ["text", "other zip", "bad xml"])
def test_a_damaged_office_file_is_refused(run_file, tmp_path, suffix, kind):
    (path := tmp_path / f"a.{suffix}").write_text("not a zip")
    if kind != "text":
        with zipfile.ZipFile(path, "w") as package:
            for name in ["word/document.xml", "xl/sharedStrings.xml"] if kind == "bad xml" else ["a"]:
                package.writestr(name, "<si><t>")
    assert f"not a readable {suffix}" in run_file(path).error


def test_a_file_that_unpacks_to_too_much_is_refused(run_file, letter, monkeypatch):
    monkeypatch.setattr(office, "MAX_XML_MEGABYTES", 0.01)
    assert "unpacks to more than" in run_file(letter).error

import pypdf
import pytest
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, StreamObject

from kouyi.documents.pdf import paragraphs


def names(**entries):
    return DictionaryObject(
        {
            NameObject(f"/{key}"): NameObject(value) if isinstance(value, str) else value
            for key, value in entries.items()
        }
    )


def write_pdf(path, pages, password=None):
    """Each page is a list of lines, in one of the Chinese fonts that readers supply."""
    writer = pypdf.PdfWriter()
    face = names(Type="/Font", Subtype="/CIDFontType0", BaseFont="/STSong-Light")
    font = names(Type="/Font", Subtype="/Type0", Encoding="/UniGB-UCS2-H", DescendantFonts=ArrayObject([face]))
    for lines in pages:
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = names(Font=names(F=font))
        shown = "".join(f"<{line.encode('utf-16-be').hex()}> Tj 0 -20 Td " for line in lines)
        (content := StreamObject()).set_data(f"BT /F 12 Tf 50 800 Td {shown}ET".encode())
        page.replace_contents(content)
    if password:
        writer.encrypt(password)
    writer.write(path)
    return path


def test_wrapped_lines_are_joined_before_they_are_translated(run_file, tmp_path, english):
    pages = [["老舅", "我们明天早上一起去机场接一位老朋", "1"], ["友。", "谢谢。", "2"], []]
    outcome = run_file(write_pdf(tmp_path / "a.pdf", pages), ".txt")
    expected = ["Uncle Bo", english("我们明天早上一起去机场接一位老朋友。"), english("谢谢。")]
    assert outcome.task.target.read_text("utf-8").splitlines() == expected
    assert outcome.notes == ("These pages are scanned or blank, and were left out: 3.",)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("This line of English is wrapped at\nthe margin.", ["This line of English is wrapped at the margin."]),
        ("一、请带好护照和机票\n二、请提前到达机场", ["一、请带好护照和机票", "二、请提前到达机场"]),
        ("苹果\n香蕉\n葡萄", ["苹果", "香蕉", "葡萄"]),
    ],
)
def test_only_wrapped_lines_are_joined(page, expected):
    assert paragraphs([page]) == expected


def test_scanned_encrypted_and_damaged_files_are_refused(run_file, tmp_path):
    assert "scanned" in run_file(write_pdf(tmp_path / "a.pdf", [[]]), ".txt").error
    assert "encrypted" in run_file(write_pdf(tmp_path / "b.pdf", [["你好"]], "secret"), ".txt").error
    (tmp_path / "c.pdf").write_bytes((tmp_path / "a.pdf").read_bytes()[:200])
    assert "not a readable PDF" in run_file(tmp_path / "c.pdf", ".txt").error

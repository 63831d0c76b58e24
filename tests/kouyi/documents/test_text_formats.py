"""Plain text, Markdown, subtitles, csv and tsv."""

import csv
import io
import re

import pysubs2
import pytest
from markdown_it import MarkdownIt

from smt.text.normalise import has_chinese

SRT = "1\n00:00:01,000 --> 00:00:03,500\n{\\an8}<i>謝謝你。</i>\n\n2\n00:00:04,000 --> 00:00:06,000\n- 老舅\n- OK\n"
VTT = """WEBVTT - 字幕

NOTE 这是注释

STYLE
::cue { font-family: 黑体 }

开场
00:01.000 --> 00:03.500 line:0 align:start
<v 小王>老舅
"""
ASS = """[Script Info]
Title: 电影

[V4+ Styles]
Format: Name, Fontname, Fontsize
Style: 正文,黑体,20

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:00.00,0:00:01.00,正文,,0,0,0,,注释
Dialogue: 0,0:00:01.00,0:00:03.50,正文,小王,0,0,0,,{\\fn黑体\\pos(1,2)}老舅\\N{\\b1}蓝鲸号{\\b0}
"""


def test_text_keeps_its_lines(convert, english):
    result = convert("a.txt", "你好\n\n  Plain   text，kept \n\t谢谢")
    assert result == f"{english('你好')}\n\n  Plain   text，kept \n\t{english('谢谢')}\n"


def test_bilingual_text_repeats_only_what_was_translated(convert):
    assert convert("a.txt", "老舅\nHello\n", bilingual=True) == "老舅\nUncle Bo\nHello\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030", "big5"])
@pytest.mark.parametrize(
    ("suffix", "text"), [("txt", "謝謝你。\n"), ("md", "# 謝謝你\n"), ("srt", SRT), ("csv", "1,謝謝你\n2,老舅\n")]
)
def test_a_file_from_windows_gives_the_same_result(convert, suffix, text, encoding):
    assert convert(f"我的 文件.{suffix.upper()}", text.replace("\n", "\r\n"), encoding) == convert(f"a.{suffix}", text)


@pytest.mark.parametrize("suffix", ["txt", "md", "srt", "csv"])
def test_an_empty_file_stays_empty(convert, suffix):
    assert convert(f"a.{suffix}", "") == ""


def test_markdown_keeps_its_blocks(convert):
    source = (
        "---\ntitle: 标题\n---\n## 老舅 ##\n\n> 1. 老舅  \n- [x] 老舅\n    - 老舅\n\n"
        "```sh\necho 你好\n```\n\n    代码\n\n"
        "| 老舅 | 2 |\n|:--|--:|\n| `代码` | 老舅<br>老舅 |\n\n<!-- 注释\n两行 -->\n\n"
        "[首页]: http://example.org/首页\n\n[^1]: 老舅\n"
    )
    assert convert("a.md", source) == source.replace("老舅", "Uncle Bo")


def test_markdown_emphasis_and_links_follow_their_words(convert, english):
    result = convert("a.md", "我明天和**老舅**一起去看[蓝鲸号](http://example.org/鲸_(1))。\n")
    assert "**Uncle Bo**" in result and "[Blue Whale](http://example.org/鲸_(1))" in result
    html = MarkdownIt().renderInline(result.strip())
    assert re.sub("<.*?>", "", html) == english("我明天和老舅一起去看蓝鲸号。")


def test_markdown_code_and_addresses_inside_a_sentence_are_kept(convert):
    result = convert("a.md", "请打开 `我的 文件.txt`，然后看 <http://example.org/a_b_c> 和[首页]。\n\n[首页]: /\n")
    assert "`我的 文件.txt`" in result and "<http://example.org/a_b_c>" in result
    assert re.search(r"\[[A-Za-z ]+\]\[首页\]", result)


def test_markdown_pictures_and_chinese_addresses_are_kept(convert):
    result = convert(
        "a.md", '老舅 ![老舅](图.png) 请看 https://example.org/地图?a=1 吧\n\n<p>老舅<img src="图.png"></p>\n'
    )
    assert result.startswith("Uncle Bo ![Uncle Bo](图.png) ") and "https://example.org/地图?a=1" in result
    assert result.endswith('<p>Uncle Bo<img src="图.png"></p>\n')


def test_marks_that_the_links_cannot_part_are_all_kept(convert):
    assert re.fullmatch(r"\*\*[\w ]+\*\* \[[\w ]+\]\(a\)\n", convert("a.md", "**蓝**[鲸号](a)\n"))


def test_a_label_is_not_made_a_sentence(convert):
    label, sentence = convert("a.csv", "地址\n这是我的地址。\n").splitlines()
    assert label == "Address" and sentence.endswith("address.")


def test_english_is_not_read_as_markdown(convert):
    html = MarkdownIt().enable("table").render(convert("a.md", "| 竖杠 |\n|---|\n"))
    assert "<th>A|b &lt;i&gt;c&lt;/i&gt;</th>" in html


def test_bilingual_markdown_keeps_its_lines(convert):
    assert convert("a.md", "- **老舅**\n", bilingual=True) == "- **老舅**<br>**Uncle Bo**\n"


def test_srt_keeps_its_times_and_styling(convert, english):
    assert convert("a.srt", SRT) == SRT.replace("謝謝你。", english("謝謝你。")).replace("老舅", "Uncle Bo")


def test_vtt_keeps_its_notes_styles_and_settings(convert):
    assert convert("a.vtt", VTT) == VTT.replace("老舅", "Uncle Bo")


def test_ass_keeps_its_styles_and_tags(convert):
    assert convert("a.ass", ASS) == ASS.replace("老舅", "Uncle Bo").replace("蓝鲸号", "Blue Whale")


def test_karaoke_tags_do_not_cut_a_sentence_up(convert, english):
    result = convert("a.ass", ASS.partition("{")[0] + r"{\k10}我{\k20}喜{\k30}欢{\k40}你" + "\n")
    assert re.findall(r"\{.*?\}", result) == [r"{\k10}", r"{\k20}", r"{\k30}", r"{\k40}"]
    assert re.sub(r"\{.*?\}", "", result).endswith(f",{english('我喜欢你')}\n")


@pytest.mark.parametrize(("name", "text"), [("a.srt", SRT), ("a.ass", ASS)])
def test_bilingual_subtitles_show_both_languages_at_the_same_times(convert, name, text):
    before, after = (pysubs2.SSAFile.from_string(t) for t in (text, convert(name, text, bilingual=True)))
    assert [(cue.start, cue.end) for cue in after] == [(cue.start, cue.end) for cue in before]
    assert {"老舅", "Uncle Bo"} <= {line.strip("- ") for line in after[-1].plaintext.split("\n")}


@pytest.mark.parametrize("suffix", ["srt", "vtt", "ass"])
def test_text_that_is_not_subtitles_is_refused(run_file, tmp_path, suffix):
    (path := tmp_path / f"a.{suffix}").write_text("你好\n", "utf-8")
    outcome = run_file(path)
    assert "It has no" in outcome.error and not outcome.task.target.exists()


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t"), ("a.csv", "\t")])
def test_only_chinese_cells_change(convert, name, separator):
    rows = [["老舅"], [], ["007", "老舅", "-5", "=A1"], ["1,5", "老舅\n老舅", 'a "b"', ""], ["x", "", "", "老舅"]]
    csv.writer(source := io.StringIO(), delimiter=separator).writerows(rows)
    result = csv.reader(io.StringIO(convert(name, source.getvalue())), delimiter=separator)
    assert list(result) == [[cell.replace("老舅", "Uncle Bo") for cell in row] for row in rows]


def test_csv_is_marked_as_utf8_for_excel(convert, tmp_path):
    convert("a.csv", "老舅")
    assert (tmp_path / "out" / "a.csv").read_bytes() == b"\xef\xbb\xbfUncle Bo\n"


def test_cells_keep_their_own_quoting(convert):
    source = '"007"\t5" disk\t"老舅"\t老舅\t""\n'
    assert convert("a.tsv", source) == source.replace("老舅", "Uncle Bo")


def test_a_quotation_mark_may_be_plain_text_in_tsv(convert):
    rows = [
        line.split("\t") for line in convert("a.tsv", "a\tb\n" * 500 + '"你好\t1\n老舅\t5" disk\n').splitlines()[500:]
    ]
    assert not has_chinese(rows[0][0]) and rows[1] == ["Uncle Bo", '5" disk']


def test_a_stray_quotation_mark_in_csv_is_named(run_file, tmp_path):
    (path := tmp_path / "a.csv").write_text('一,1\n"二,2\n三,3\n', "utf-8")
    assert "Row 2" in run_file(path).error


@pytest.mark.parametrize("bilingual", [False, True])
def test_no_translation_becomes_a_formula(convert, bilingual):
    (row,) = csv.reader(io.StringIO(convert("a.csv", "妙算,=你好,@老舅,+86老舅\n", bilingual=bilingual)))
    assert "=SUM(A1)" in row[0]
    assert not any(cell.startswith(tuple("=+-@")) for cell in row)


def test_a_formula_in_a_csv_file_is_kept(convert):
    formula = '"=IF(A1=""老舅"",1,0)"'
    assert convert("a.csv", f"老舅,{formula}\n") == f"Uncle Bo,{formula}\n"


@pytest.mark.parametrize("cue", ["我不想\n去学校。", "<i>我不想\n去学校。</i>", "我\n不想去\n学校。"])
def test_a_sentence_that_runs_over_a_cues_lines_is_translated_whole(convert, english, cue):
    srt = convert("a.srt", f"1\n00:00:01,000 --> 00:00:02,000\n{cue}\n\n")
    ass = convert("a.ass", ASS.partition("{")[0] + re.sub("</?i>", "", cue).replace("\n", r"\N") + "\n")
    for result in (srt, ass):
        (event,) = (event for event in pysubs2.SSAFile.from_string(result) if not event.is_comment)
        assert event.plaintext.split() == english("我不想去学校。").split()
    assert srt.count("\n\n") == 1


def test_two_speakers_in_a_cue_stay_apart(convert, english):
    result = convert("a.srt", "1\n00:00:01,000 --> 00:00:02,000\n老舅：你好\n妈妈：再见\n")
    assert result.splitlines()[2:] == [english("老舅：你好"), english("妈妈：再见")]


def test_a_documents_doubts_are_told(run_file, tmp_path):
    (path := tmp_path / "a.txt").write_text("你好\n" + "我要\U0003fffd\n" * 12, "utf-8")
    *shown, more = run_file(path).notes
    assert len(shown) == 10 and all("no known meaning" in note for note in shown)
    assert more.startswith("More passages to check: 2.")

import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    "piece",
    [
        "https://example.org/a_b?x=1&y=2",
        "https://example.org/wiki/北京",
        "www.example.org/文檔/說明.pdf",
        "https://example.org/a_(b)",
        "C:\\Users\\张三\\notes.txt",
        "li.wei+work@example.com",
        "iPhone 15 Pro",
        "Wi-Fi",
        "CA1234",
        "v1.2.3-rc1",
        "C++",
        ".NET",
        "--force",
        "pip install -U kouyi",
        "f(a,b)",
        "[X,1]",
        "a|||b",
        "<b>",
        '<font face="宋体">',
        "{0}",
        "%1$s",
        "Don’t worry, be happy",
        "Müller",
        "こんにちは",
        "안녕 하세요",
        "Привет",
        "مرحبا",
    ],
)
def test_comes_through_whole(prepared, piece):
    assert prepared(f"请看{piece}这个东西。") == f"请看{{{piece}}}这个东西。"
    assert prepared(f"请看（ {piece} ）。") == f"请看({{{piece}}})。"


@pytest.mark.parametrize("emoji", ["👨‍👩‍👧", "👍🏽", "🇨🇳", "❤️", "1️⃣", "😂😂"])
def test_emoji_sequence_stays_whole(prepared, emoji):
    assert prepared(f"太好了{emoji}我们明天见。").count(f"{{{emoji}}}") == 1


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("我买了ｉＰａｄ。", "我买了{iPad}。"),
        ("有iPhone，iPad。", "有{iPhone},{iPad}。"),
        ("打开https://example.org/然后登录。", "打开{https://example.org/}然后登录。"),
        ("请看https://example.org/a.", "请看{https://example.org/a}。"),
        ("在B1层。", "在{B1}层。"),
        ("买了iPhone,300元。", "买了{iPhone},{300 yuan}。"),
        ("这个iPad 300元。", "这个{iPad}{300 yuan}。"),
        ("我穿t恤去唱卡拉ok。", "我穿T恤去唱卡拉OK。"),
        ("1. 打开文件。", "{1.}|打开文件。"),
        ("• 打开文件。", "{•}|打开文件。"),
        ("这是\ud800。", "这是{\ufffd}。"),
    ],
)
def test_edges(prepared, line, expected):
    assert prepared(line) == expected


@given(st.from_regex(r"[A-Za-z][A-Za-z0-9]{0,6}([-_./@:+=][A-Za-z0-9]{1,6}){0,3}", fullmatch=True))
def test_any_code_comes_through_whole(prepared, code):
    assert prepared(f"密码是{code}，别忘了。") == f"密码是{{{code}}},别忘了。"

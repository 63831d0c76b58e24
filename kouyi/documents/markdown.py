"""Markdown keeps its lines and its markup. Code, addresses and front matter are not translated."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from kouyi.documents.document import TextDocument, Translate
from kouyi.documents.markup import Syntax, translate_marked_up
from smt.text.normalise import HAN, has_chinese
from smt.textfiles import open_text

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n[\w-]+ *[:=].*?\n\1 *\n", re.DOTALL)
_UNTOUCHED_HTML = re.compile(r"\s*(<!--|<(script|style|pre)\b)", re.IGNORECASE)
_LINE = re.compile(r"(?P<before>(?:\s|>|[-*+]\s|\d+[.)]\s|\[[ xX]\]\s|#{1,6}|\[\^[^\]]+\]:)*+)(?P<text>.*)", re.DOTALL)
_LINE_END = re.compile(r"(?<!\s)(\s+#+|\s+\{#[^}]*\}|\\)?\s*$")
_CELL = re.compile(r"(?:\\.|[^|\\])+")
_ADDRESS = r"(?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])"
_CODE = r"(`+)(?!`).+?(?<!`)\1(?!`)"
_IMAGE = rf"!\[[^\[\]]*\]{_ADDRESS}"
_BREAK = re.compile(rf"{_CODE}|(?P<break><br ?/?>| ?(?:\[{_IMAGE}\]{_ADDRESS}|{_IMAGE}) ?)", re.IGNORECASE)
_SYNTAX = Syntax(
    literals=[
        re.compile(_CODE),
        re.compile(rf"\$\$.+?\$\$|\$[^\s${HAN}][^${HAN}]*(?<!\s)\$(?!\d)"),
        re.compile(rf"<\w+:[^\s>]+>|https?://(?:(?<=[/=#])[{HAN}]+|[^\s<>*，。；：！？（）、{HAN}])+"),
        re.compile(r"\\[!-/:-@\[-`{-~]|&#?\w+;|<(code|kbd)\b.*?</\1>|\[\[.*?\]\]"),
    ],
    pairs=[
        re.compile(rf"!?\[(?!\^)(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]{_ADDRESS}"),
        re.compile(r"(\*{1,3}|~~|==)(?![\s*])(?P<text>.+?)(?<![\s*])\1(?!\*)"),
        re.compile(r"(?<![A-Za-z0-9_])(_{1,3})(?![\s_])(?P<text>.+?)(?<![\s_])\1(?![A-Za-z0-9_])"),
        re.compile(r"<([A-Za-z]\w*)\b[^<>]*>(?P<text>.+?)</\1>"),
    ],
    singles=[re.compile(r"\[\^[^\]]+\]|<!--.*?-->|</?[A-Za-z][^<>]*>|\*{2,3}")],
    has_labels=True,
)


class Markdown(TextDocument):
    max_megabytes = 20

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        with open_text(path) as file:
            text = file.read()
        self._lines = text.removesuffix("\n").split("\n") if text else []
        front_matter = _FRONT_MATTER.match(text)
        self._untouched = set(range(front_matter[0].count("\n") if front_matter else 0))
        self._table_rows: set[int] = set()
        environment: dict[str, dict[str, dict[str, list[int]]]] = {"references": {}}
        for block in MarkdownIt().enable("table").disable("inline").parse(text, environment):
            if block.type in ("fence", "code_block") or (
                block.type == "html_block" and _UNTOUCHED_HTML.match(block.content)
            ):
                self._untouched.update(range(*block.map or (0,)))
            elif block.type == "table_open":
                self._table_rows.update(range(*block.map or (0,)))
        self._labels = {label for label in environment["references"] if not label.startswith("^")}
        for label in self._labels:
            self._untouched.update(range(*environment["references"][label]["map"]))

    def rewrite(self, translate: Translate, bilingual: bool) -> Iterator[str]:
        def part_in_english(part: str) -> str:
            return part.replace(part.strip(), translate_marked_up(part.strip(), _SYNTAX, translate, _escape), 1)

        def inline(chinese: str) -> str:
            """A line's or a cell's text. Bilingual text stays on its line, so that lists and tables still hold."""
            stripped = chinese.strip()
            parts = _parts(self._with_labels(stripped))
            english = "".join(map(part_in_english, parts))
            if english == "".join(parts):
                return chinese
            return chinese.replace(stripped, f"{stripped}<br>{english}" if bilingual else english, 1)

        for number, line in enumerate(self._lines):
            if number not in self._untouched and has_chinese(line):
                before, text, after = _split_line(line)
                in_table = number in self._table_rows
                line = before + (_CELL.sub(lambda cell: inline(cell[0]), text) if in_table else inline(text)) + after
            yield line + "\n"

    def _with_labels(self, text: str) -> str:
        """Spells out `[label]` as `[label][label]`, so that the link survives the translation of its text."""
        return re.sub(
            r"(?<!\])\[([^\[\]]+)\](?:\[\])?(?![(\[])",
            lambda link: f"[{link[1]}]" * 2 if link[1].upper() in self._labels and has_chinese(link[1]) else link[0],
            text,
        )


def _split_line(line: str) -> tuple[str, str, str]:
    """The marks of a heading, list or quotation; the text; and the marks after it."""
    start = match.start("text") if (match := _LINE.match(line)) else 0
    end = match.start() if (match := _LINE_END.search(line, start)) else len(line)
    return line[:start], line[start:end], line[end:]


def _parts(text: str) -> list[str]:
    """Cuts at line breaks and pictures, which are no part of a sentence."""
    cuts = [0, *(edge for match in _BREAK.finditer(text) if match["break"] for edge in match.span()), len(text)]
    return [text[start:end] for start, end in pairwise(cuts)]


def _escape(text: str) -> str:
    return re.sub(r"[*`|]|<(?=[A-Za-z/!])|(?<=\])\(", r"\\\g<0>", text)

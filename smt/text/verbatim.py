"""Finds what must come out as it went in: links, markup, codes, other scripts and emoji."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from smt.text.marks import MARK_CHARACTERS
from smt.text.normalise import HAN, Normalised
from smt.text.patterns import regex
from smt.text.tokens import Slot, Span, Token
from smt.text.wording import MIXED_WORD

_CHINESE_MARKS = "，！？；：（）［］＂＇～“”‘’「」『』｡､﹐﹑﹒﹔﹕﹖﹗・‧•〜" + "".join(
    mark for mark in MARK_CHARACTERS if not mark.isascii() and mark not in "–‐‑⁉‼"
)
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in _CHINESE_MARKS}
_UNENCODABLE = dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
_NOT_CHINESE = regex(f"[^{HAN}{re.escape(MARK_CHARACTERS)}]|^[·–-]|[⁉‼]|[:;]-?[()]")

_OTHER = rf"\s{HAN}{_CHINESE_MARKS}"
_IN_LINK = rf'[^{_OTHER}<>"]'
# Chinese is part of a link where more of the link follows it, or where it is the last step of a path or query
# and is not the sentence going on.
_SENTENCE_GOES_ON = "这|這|那|然后|然後|的|里面|裡面|上面|看看|查看|了解|获取|下载|就|可以|谢谢|吧|吗|嗎"
_LINK = (
    rf"(?:[A-Za-z]{{2,10}}://|www\.|(?<![A-Za-z])[A-Za-z]:\\)"
    rf"(?:{_IN_LINK}|(?<=[/\\=#_+.-])[{HAN}]{{1,40}}(?=[0-9A-Za-z]{{0,20}}(?:[/\\&#_+=-]|[.?][0-9A-Za-z])))+"
    rf"(?:(?<=[/\\=#_])(?P<last_step>(?:(?!{_SENTENCE_GOES_ON})[{HAN}])+))?"
)
_HOST_ALONE = regex(r"(?:\w+://)?[^/\\]*/")
_TAG = r"""</?[A-Za-z][\w:-]{0,40}(?: +[\w:-]{1,40}=(?:"[^"<>]{0,500}"|'[^'<>]{0,500}'|[!#-;=?-~]{1,500}))+ */?>"""
_BRACKETED = rf"\([^{_OTHER}()]{{0,80}}\)|\[[^{_OTHER}\[\]]{{0,80}}\]|\{{[^{HAN}{{}}]{{0,80}}\}}"
_EDGE = rf"""[^{_OTHER},.;:!?"'()\[\]~–‐‑-]"""
_INSIDE = r"""(?:[.:'’"~–‐‑-]{1,3}|(?<=\d),(?=\d)|[!?;](?=[A-Za-z=])|(?<=[A-Za-z])[!?](?=\d))"""
_ABBREVIATED = r"(?:(?<=\.[A-Za-z])|(?<=[MD]r|Ms|Co|No|St)|(?<=Mrs|Inc|Ltd|etc))\."
_WORD = (
    rf"(?:(?<![^\s{HAN}])(?:--?|\.)(?=[a-z]|NET)|(?<= )--?(?=[A-Z])|~(?=/))?(?:{_EDGE}|(?!\(){_BRACKETED})"
    rf"(?:{_BRACKETED}|{_EDGE}|{_INSIDE}(?={_EDGE}))*(?:{_ABBREVIATED})?"
)
_LIST_MARKER = r"(?:\d{1,2}[.)](?![\d.])|[•·・●○■◆▪★※①-⑳](?!·)|[*–-](?!\S))"
_SMILEY = r"[:;]-?\)|:-\("
_PIECE = regex(
    rf"(?P<link>{_LINK})|(?P<whole>{_TAG}|^\s*{_LIST_MARKER}|{_SMILEY})|(?P<mixed>{MIXED_WORD})"
    rf"|(?:(?!(?<=[^A-Za-z])[A-Za-z]{{2,10}}://){_WORD})"
)
_FOLDED_AWAY = regex(f"[ {HAN}]+")  # what normalising makes of an invisible character, or of the 1 in 1个
_BETWEEN_WORDS = regex(r"[,.;:!?]?[ \u00a0\u3000]+(?:[-–] )?|")
_DECORATION = regex(rf"{_LIST_MARKER}|(?:{_SMILEY}|[\u2600-\u27bf\u2b50\U0001f000-\U0001faff])[\W\d]*")


def is_decoration(token: Token) -> bool:
    """True of emoji and of a list's bullet or number, which are no part of a sentence's grammar."""
    return token.word == Slot.VERBATIM and bool(token.filling and _DECORATION.fullmatch(token.filling.english))


def as_typed(text: Normalised, start: int, end: int) -> Span:
    """text[start:end] as the user wrote it, but with full-width letters as ordinary ones."""
    first, last = text.locate(start, end)
    return Span(start, end, Slot.VERBATIM, text.original[first:last].translate(_NARROW).translate(_UNENCODABLE))


def add_verbatim(text: Normalised, quantities: Sequence[Span]) -> list[Span]:
    """The verbatim spans, and those of `quantities` that are not just the digits of a code or link."""
    if not _NOT_CHINESE.search(text.text):
        return list(quantities)
    quantities_at: dict[int, list[Span]] = {}
    for quantity in quantities:
        for position in range(quantity.start, quantity.end):
            quantities_at.setdefault(position, []).append(quantity)

    stretches: list[tuple[int, int]] = []
    for start, end, whole in _pieces(text):
        joins = bool(stretches) and _only_space_between(text, stretches[-1][1], start)
        if not whole:
            covering = [quantity for quantity in quantities_at.get(start, ()) if quantity.end >= end]
            after_word = joins and text.text[stretches[-1][1] - 1].isalpha() and text.text[stretches[-1][1]] == " "
            if covering and not (after_word and all(_is_bare(quantity, end) for quantity in covering)):
                continue
            start, end = _without_quantities_at_edges(text.text, start, end, quantities_at)
        if joins and start < end and _only_space_between(text, stretches[-1][1], start):
            stretches[-1] = stretches[-1][0], end
        elif start < end:
            stretches.append((start, end))

    taken = {position for start, end in stretches for position in range(start, end)}
    kept = [quantity for quantity in quantities if taken.isdisjoint(range(quantity.start, quantity.end))]
    return kept + [as_typed(text, start, end) for start, end in stretches]


def _pieces(text: Normalised) -> Iterator[tuple[int, int, bool]]:
    """Each unspaced stretch that is not Chinese, and whether it is verbatim whatever numbers it holds.

    They are sought in the original, where a Chinese comma still differs from the comma inside a code.
    """
    typed = text.original.translate(_NARROW).replace("：//", "://")
    position = 0
    while match := _PIECE.search(typed, position):
        position = _link_end(match) if match["link"] else match.end()
        start, end = bisect_left(text.offsets, match.start()), bisect_left(text.offsets, position)
        whole = bool(match["link"] or match["whole"])
        if start < end and (whole or not _FOLDED_AWAY.fullmatch(text.text, start, end)) and not match["mixed"]:
            yield start, end, whole


def _link_end(match: re.Match[str]) -> int:
    link = match[0]
    if match["last_step"] and _HOST_ALONE.fullmatch(before := link.removesuffix(match["last_step"])):
        link = before
    link = link.rstrip(".,;:!?'")
    for opening, closing in ("()", "[]"):
        if link.count(closing) > link.count(opening):
            link = link.removesuffix(closing)
    return match.start() + len(link)


def _only_space_between(text: Normalised, end: int, start: int) -> bool:
    return _BETWEEN_WORDS.fullmatch(text.original, text.offsets[end - 1] + 1, text.offsets[start]) is not None


def _is_bare(quantity: Span, end: int) -> bool:
    """True of the 15 in "iPhone 15", and not of "iPhone 5000元"."""
    return quantity.end == end and quantity.slot in (Slot.NUMBER, Slot.YEAR)


def _without_quantities_at_edges(
    text: str, start: int, end: int, quantities_at: dict[int, list[Span]]
) -> tuple[int, int]:
    """Gives up digits that belong with the Chinese beside them, as in "VIP:300元", but not in "B1层"."""
    for quantity in quantities_at.get(end - 1, ()):
        if start < quantity.start < end < quantity.end and not text[quantity.start - 1].isalnum():
            end = quantity.start
    for quantity in quantities_at.get(start, ()):
        if quantity.start < start < quantity.end < end and not text[quantity.end].isalnum():
            start = quantity.end
    while start < end and text[end - 1] in ":-~" and end < len(text) and end in quantities_at:
        end -= 1
    return start, end

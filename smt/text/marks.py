"""Punctuation: the few marks that the grammar knows, and the many ways of typing each."""

import re

ENGLISH_MARKS = {"。": ".", "、": ",", "…": "..."} | {mark: mark for mark in ',?!:;"‘’()[]-—~·'}
SENTENCE_ENDS = frozenset("。?!")
PAUSES = frozenset(",、;:—…")

_OTHER_FORMS = {
    "。": ".︒",
    ",": "︐",
    "、": "︑",
    ":": "︰︓",
    ";": "︔",
    "?": "︖⁇⁈⁉",
    "!": "︕‼",
    "…": "⋯‥︙",
    "—": "―─⸺︱",
    "-": "–‐‑﹣",
    '"': "'《》〈〉〝〞〟﹁﹂﹃﹄︽︾｢｣",
    "(": "﹙︵",
    ")": "﹚︶",
    "[": "【〔〖〘〚﹝︻",
    "]": "】〕〗〙〛﹞︼",
}
_USUAL_FORM = {form: mark for mark, forms in _OTHER_FORMS.items() for form in forms} | {
    mark: mark for mark in ENGLISH_MARKS
}
MARK_CHARACTERS = "".join(_USUAL_FORM)  # as they stand in normalised text
MARK = rf"[?!]+|[.。·]{{2,}}|[…⋯]+|[—―─-]+|,+|~+|[{re.escape(MARK_CHARACTERS)}]"


def usual_form(mark: str) -> str:
    """The grammar's word for a match of MARK."""
    if len(mark) > 1:
        if "?" in mark:
            return "?"
        if mark[0] in ".。·":
            return "…"
        if mark[0] == "-":
            return "—"
    return _USUAL_FORM[mark[0]]

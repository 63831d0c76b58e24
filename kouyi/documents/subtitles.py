"""Subtitles are edited line by line, so that times, positions, styles and comments stay exactly as they were."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from kouyi.documents.document import TextDocument, Translate
from kouyi.documents.markup import Syntax, translate_marked_up
from kouyi.documents.transcripts import as_cue_text
from kouyi.errors import KouyiError
from smt.textfiles import open_text

_TIMES = re.compile(r"\s*\d+[:：][\d:：.,， ]+-+>")
_SPEAKER_DASH = re.compile(r"\s*[-–]?\s*")
_ASS_BREAK = re.compile(r"(\\[Nn])")
_SYNTAX = Syntax(
    literals=[re.compile(r"&#?\w+;")],
    pairs=[
        re.compile(r"<([A-Za-z]+)\b[^<>]*>(?P<text>.+?)</\1>"),
        re.compile(r"\{\\[^{}]*\}(?P<text>[^{}]+)\{(?:\\(?:[bius]0?|\d?c|r))+\}"),
    ],
    singles=[re.compile(r"</?[A-Za-z\d][^<>]*>|\{[^{}]*\}|\\h")],
)


class Subtitles(TextDocument):
    def rewrite(self, translate: Translate, bilingual: bool) -> Iterator[str]:
        suffix = self.path.suffix.lower()

        def line_in_english(line: str) -> str:
            dash = match[0] if (match := _SPEAKER_DASH.match(line)) else ""
            return dash + translate_marked_up(
                line[len(dash) :], _SYNTAX, translate, partial(as_cue_text, suffix=suffix)
            )

        with open_text(self.path) as text:
            lines = (line.removesuffix("\n") for line in text)
            if suffix in (".ass", ".ssa"):
                yield from _events(lines, line_in_english, bilingual)
            else:
                yield from _cues(lines, line_in_english, bilingual, has_notes=suffix == ".vtt")


def _cues(lines: Iterable[str], in_english: Callable[[str], str], bilingual: bool, has_notes: bool) -> Iterator[str]:
    """srt and vtt. In vtt, what stands outside a cue is a note, a style or a cue's name."""
    seen_cue = in_cue = seen_text = False
    for line in lines:
        english = line
        if _TIMES.match(line):
            seen_cue = in_cue = True
        elif not line.strip():
            in_cue = in_cue and not has_notes
        elif in_cue:
            english = in_english(line)
        elif not line.startswith("WEBVTT"):
            seen_text = True
        yield f"{line}\n{english}\n" if bilingual and english != line else f"{english}\n"
    if seen_text and not seen_cue:
        raise KouyiError("It has no subtitle times, such as 00:00:01,000 --> 00:00:03,000. For plain text, use .txt.")


def _events(lines: Iterable[str], in_english: Callable[[str], str], bilingual: bool) -> Iterator[str]:
    """ass and ssa. An event's text is its last field."""
    in_events, fields = False, 10
    for number, line in enumerate(lines, 1):
        kind = line.strip().partition(":")[0].lower()
        in_events = in_events or kind == "[events]"
        if in_events and kind == "format":
            fields = line.count(",") + 1
        elif in_events and kind == "dialogue":
            *settings, chinese = line.split(",", fields - 1)
            if len(settings) < fields - 1:
                raise KouyiError(f"Line {number} has {len(settings) + 1} fields, where the Format line has {fields}.")
            english = "".join(map(in_english, _ASS_BREAK.split(chinese)))
            line = ",".join([*settings, rf"{chinese}\N{english}" if bilingual and english != chinese else english])
        yield line + "\n"
    if not in_events:
        raise KouyiError("It has no [Events] section, so it is not an ass subtitle file.")

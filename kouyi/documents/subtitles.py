"""Subtitles are edited in place, so that times, positions, styles and comments stay exactly as they were."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby

from kouyi.documents.document import TextDocument, Translate
from kouyi.documents.markup import Syntax, translate_marked_up
from kouyi.documents.transcripts import as_cue_text
from kouyi.errors import KouyiError
from smt.text.normalise import HAN
from smt.textfiles import open_text

_TIMES = re.compile(r"\s*\d+[:：][\d:：.,， ]+-+>")
_SPEAKER_DASH = re.compile(r"\s*[-–]?\s*")
_TAGS = r"(?:</?[biu]>)*"
# A cue's lines are translated together where a sentence may run on: apart, 我不想 and 去学校 say "Go to school".
_UNFINISHED = re.compile(rf"[{HAN}，、]{_TAGS}$")
_GOES_ON = re.compile(rf"{_TAGS}[{HAN}](?!.{{0,4}}[:：])")  # but not another speaker's name
_LINE_BREAK = re.compile(r"(\n|\\[Nn])")
_SPACED_BREAKS = re.compile(rf"(?: *{_LINE_BREAK.pattern})+ *")
_SYNTAX = Syntax(
    literals=[re.compile(r"&#?\w+;")],
    pairs=[
        re.compile(r"<([A-Za-z]+)\b[^<>]*>(?P<text>.+?)</\1>", re.DOTALL),
        re.compile(r"\{\\[^{}]*\}(?P<text>[^{}]+)\{(?:\\(?:[bius]0?|\d?c|r))+\}"),
    ],
    singles=[re.compile(r"</?[A-Za-z\d][^<>]*>|\{[^{}]*\}|\\[hNn]|\n")],
)


class Subtitles(TextDocument):
    def rewrite(self, translate: Translate, bilingual: bool) -> Iterator[str]:
        suffix = self.path.suffix.lower()

        def in_english(chinese: str) -> str:
            dash = match[0] if (match := _SPEAKER_DASH.match(chinese)) else ""
            escape = partial(as_cue_text, suffix=suffix)
            return dash + translate_marked_up(chinese[len(dash) :], _SYNTAX, translate, escape)

        with open_text(self.path) as text:
            lines = (line.removesuffix("\n") for line in text)
            if suffix in (".ass", ".ssa"):
                yield from _events(lines, in_english, bilingual)
            else:
                yield from _cues(lines, in_english, bilingual, has_notes=suffix == ".vtt")


def _cues(lines: Iterable[str], in_english: Callable[[str], str], bilingual: bool, has_notes: bool) -> Iterator[str]:
    for is_spoken, block in groupby(_marked_as_spoken(lines, has_notes), key=lambda marked: marked[1]):
        if is_spoken:
            yield _cue_in_english("\n".join(line for line, _ in block), in_english, "\n" if bilingual else "") + "\n"
        else:
            yield from (f"{line}\n" for line, _ in block)


def _marked_as_spoken(lines: Iterable[str], has_notes: bool) -> Iterator[tuple[str, bool]]:
    """srt and vtt. In vtt, what stands outside a cue is a note, a style or a cue's name."""
    seen_cue = in_cue = seen_text = False
    for line in lines:
        if is_times := bool(_TIMES.match(line)):
            seen_cue = in_cue = True
        elif not line.strip():
            in_cue = in_cue and not has_notes
        elif not line.startswith("WEBVTT"):
            seen_text = True
        yield line, in_cue and not is_times and bool(line.strip())
    if seen_text and not seen_cue:
        raise KouyiError("It has no subtitle times, such as 00:00:01,000 --> 00:00:03,000. For plain text, use .txt.")


def _cue_in_english(text: str, in_english: Callable[[str], str], bilingual_break: str) -> str:
    """With a `bilingual_break`, that and the English follow the Chinese."""
    parts = _LINE_BREAK.split(text)  # lines, with the breaks between them
    sentences, breaks = [parts[0]], []
    for line_break, line in zip(parts[1::2], parts[2::2], strict=True):
        if _UNFINISHED.search(sentences[-1].rstrip()) and _GOES_ON.match(line.lstrip()):
            sentences[-1] = sentences[-1].rstrip() + line_break + line.lstrip()
        else:
            sentences.append(line)
            breaks.append(line_break)
    result = []
    for chinese, line_break in zip(sentences, [*breaks, ""], strict=True):
        english = in_english(chinese)
        if english != chinese:
            # A break that has moved to an edge, or beside another, would leave an empty line and so end the cue.
            english = _SPACED_BREAKS.sub(r"\1", english).strip("\n")
            english = chinese + bilingual_break + english if bilingual_break else english
        result.append(english + line_break)
    return "".join(result)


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
            line = ",".join([*settings, _cue_in_english(chinese, in_english, r"\N" if bilingual else "")])
        yield line + "\n"
    if not in_events:
        raise KouyiError("It has no [Events] section, so it is not an ass subtitle file.")

"""docx: paragraphs, tables, headers, notes, comments and text boxes are translated where they stand."""

import copy
import re
from collections.abc import Hashable, Iterator

from lxml import etree

from kouyi.documents import office
from kouyi.documents.document import Translate
from kouyi.documents.office import Element, OfficeDocument, Part, local_name
from kouyi.documents.runs import Run, translate_runs
from smt.text.normalise import has_chinese

_TEXT_PARTS = re.compile(r"word/(document|header|footer|footnotes|endnotes|comments)\d*\.xml")
_CONTAINERS = {"hyperlink", "ins", "moveTo", "sdt", "sdtContent", "smartTag", "fldSimple", "customXml"}
_UNSEEN = {"proofErr", "bookmarkStart", "bookmarkEnd", "commentRangeStart", "commentRangeEnd", "permStart", "permEnd"}
_NO_EFFECT_ON_LOOKS = {"lang", "noProof", "hint"}


class WordDocument(OfficeDocument):
    folder = "word/"

    def rewrite(self, translate: Translate, bilingual: bool) -> Iterator[Part]:
        with office.opened_package(self.path, self.folder) as package:
            parts = {
                name: office.parse(package.read(name)) for name in filter(_TEXT_PARTS.fullmatch, package.namelist())
            }
        for name, root in parts.items():
            stretches = [stretch for paragraph in root.findall(".//{*}p") for stretch in _stretches(paragraph)]
            stretches = [stretch for stretch in stretches if any(has_chinese(run.text) for run in stretch)]
            for stretch in stretches:
                _translate_stretch(stretch, translate, bilingual)
            if stretches:
                yield name, root


def _translate_stretch(stretch: list[Run], translate: Translate, bilingual: bool) -> None:
    english = translate_runs(stretch, translate, [run for run in stretch if local_name(run.element) == "r"])
    last = stretch[-1].element
    if bilingual:
        namespace = last.tag.removesuffix(local_name(last))
        line_break = last.makeelement(f"{namespace}r")
        etree.SubElement(line_break, f"{namespace}br")
        english.insert(0, line_break)
    elif english and _follows_a_word(stretch[0].element):
        first = next(english[0].iter("{*}t"))
        first.text = " " + first.text if first.text[0].isalnum() else first.text
    for element in reversed(english):
        last.addnext(element)
    if not bilingual:
        for run in stretch:
            run.element.getparent().remove(run.element)


def _follows_a_word(element: Element) -> bool:
    """Chinese needs no space after a footnote's mark or a field, and English does."""
    for earlier in element.itersiblings(preceding=True):
        for part in reversed(list(earlier.iter("{*}t", "{*}tab", "{*}br", "{*}pPr"))):
            return local_name(part) == "t" and not (part.text or " ")[-1].isspace()
    return False


def _stretches(parent: Element) -> Iterator[list[Run]]:
    """Unbroken text, which is translated as one. A tab, a line break, a picture or a field ends a stretch."""
    for run in parent.findall("{*}r"):
        _split_run(run)
    stretch: list[Run] = []
    for child in list(parent):
        if _is_text(child) or (local_name(child) == "hyperlink" and _is_simple_link(child)):
            text = "".join(t.text or "" for t in child.iter("{*}t"))
            stretch.append(Run(text, _looks(child) if _is_text(child) else child, child))
        elif local_name(child) not in _UNSEEN and not _is_empty(child):
            yield stretch
            stretch = []
            if local_name(child) in _CONTAINERS:
                yield from _stretches(child)
    yield stretch


def _split_run(run: Element) -> None:
    """Gives each text, tab, break and picture a run of its own."""
    if run.find("{*}t") is not None:
        for content in reversed(_contents(run)[1:]):
            separate = run.makeelement(run.tag)
            separate.extend([*map(copy.deepcopy, run.findall("{*}rPr")), content])
            run.addnext(separate)


def _contents(run: Element) -> list[Element]:
    return [child for child in run if local_name(child) not in ("rPr", "lastRenderedPageBreak")]


def _is_text(element: Element) -> bool:
    return local_name(element) == "r" and [local_name(content) for content in _contents(element)] == ["t"]


def _is_empty(element: Element) -> bool:
    return local_name(element) == "r" and not _contents(element)


def _is_simple_link(link: Element) -> bool:
    return len(link) > 0 and all(map(_is_text, link))


def _looks(run: Element) -> Hashable:
    """Word cuts runs wherever the language changes, which is no change of style."""
    settings = []
    for setting in run.iterfind("{*}rPr/*"):
        values = {(key, value) for key, value in setting.items() if key.rpartition("}")[2] not in _NO_EFFECT_ON_LOOKS}
        if local_name(setting) not in _NO_EFFECT_ON_LOOKS and (values or not setting.attrib):
            settings.append((setting.tag, frozenset(values)))
    return frozenset(settings)

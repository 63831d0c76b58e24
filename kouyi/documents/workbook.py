"""xlsx: text cells are translated. They stay text, so a translation can never become a formula."""

import re
from collections.abc import Iterator

from lxml import etree

from kouyi.documents import office
from kouyi.documents.document import Translate
from kouyi.documents.office import Element, OfficeDocument, Part
from kouyi.documents.passages import Passage
from kouyi.documents.runs import Run, copy_with_text, set_text, translate_runs
from smt.text.normalise import has_chinese

_PARTS = re.compile(r"xl/(sharedStrings|workbook|worksheets/[^/]+|tables/[^/]+)\.xml", re.IGNORECASE)
_NEEDS_PARSING = re.compile(rb"<(\w+:)?(si|is|f|formula\d?|definedName|tableColumn)[ >]")
_FORMULAS = ("{*}f", "{*}formula", "{*}formula1", "{*}definedName", "{*}calculatedColumnFormula", "{*}totalsRowFormula")
_QUOTED_OR_COLUMN = re.compile(r'"(?P<quoted>[^"]*)"|(?P<opening>[\[,:] ?)?\[(?P<column>[^\[\]]+)\]')
_ESCAPED_RETURN = "_x000D_"


class Workbook(OfficeDocument):
    folder = "xl/"

    def rewrite(self, translate: Translate, bilingual: bool) -> Iterator[Part]:
        with office.opened_package(self.path, self.folder) as package:
            contents = ((name, package.read(name)) for name in filter(_PARTS.fullmatch, package.namelist()))
            parts = {name: office.parse(xml) for name, xml in contents if _NEEDS_PARSING.search(xml)}
        columns = _rename_table_columns(list(parts.values()), translate, bilingual)
        translated: set[str] = set()
        changed = set()
        for name, root in parts.items():
            for string in list(root.iter("{*}si", "{*}is")):
                if has_chinese(chinese := _text(string)):
                    translated.add(chinese)
                    changed.add(name)
                    _translate_string(string, translate, bilingual, columns.get(chinese))
        for name, root in parts.items():
            for formula in root.iter(*_FORMULAS):
                if self._follow_renaming(formula, columns, translated):
                    changed.add(name)
            if name in changed or (columns and office.local_name(root) == "table"):
                yield name, root

    def _follow_renaming(self, formula: Element, columns: dict[str, str], translated: set[str]) -> bool:
        """Makes `Sales[单价]` follow its column's new name, as Excel does. Nothing else in a formula changes."""

        def renamed(match: re.Match[str]) -> str:
            if match["quoted"] in translated:
                self.notes.add(
                    f"A formula names the text “{match['quoted']}”, which is in English in the cells now. "
                    "Change the formula to match before you rely on its result."
                )
            if match["column"] not in columns:
                return match[0]
            name = "[" + re.sub(r"[\[\]#'@]", r"'\g<0>", columns[match["column"]]) + "]"
            return match["opening"] + name if match["opening"] else name

        before = formula.text or ""
        after = _QUOTED_OR_COLUMN.sub(renamed, before)
        if after != before:
            formula.text = after
        return after != before


def _rename_table_columns(roots: list[Element], translate: Translate, bilingual: bool) -> dict[str, str]:
    """Excel calls a workbook damaged unless each table's column names are distinct, and equal its header cells."""
    columns = [column for root in roots for column in root.iter("{*}tableColumn")]
    taken = {column.get("name").casefold() for column in columns}
    names: dict[str, str] = {}
    for column in columns:
        chinese = column.get("name").replace("_x000a_", "\n")
        if has_chinese(chinese):
            if chinese not in names:
                english = " ".join(translate(Passage(chinese, may_be_label=True)).text.split())
                name = f"{' '.join(chinese.split())} {english}" if bilingual else english
                while name.casefold() in taken:
                    name += "_"
                names[chinese] = name
                taken.add(name.casefold())
            column.set("name", names[chinese])
    return names


def _text(string: Element) -> str:
    return "".join(t.text or "" for t in (*string.iterfind("{*}t"), *string.iterfind("{*}r/{*}t")))


def _translate_string(string: Element, translate: Translate, bilingual: bool, column_name: str | None) -> None:
    old = string.findall("{*}r") or string.findall("{*}t")
    if column_name is not None:
        new, bilingual = [copy_with_text(old[0], column_name)], False
    else:
        new = translate_runs([_run(element) for element in old], translate)
    if bilingual and office.local_name(old[0]) == "t":
        set_text(old[0], f"{old[0].text}\n{new[0].text}")
    elif bilingual:
        for element in reversed([copy_with_text(old[-1], "\n"), *new]):
            old[-1].addnext(element)
    else:
        string[:] = new  # which also drops the reading aids of the Chinese


def _run(element: Element) -> Run:
    text = "".join(t.text or "" for t in element.iter("{*}t")).replace(_ESCAPED_RETURN, "")
    return Run(text, b"".join(map(etree.tostring, element.iterfind("{*}rPr"))), element)

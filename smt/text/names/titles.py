"""Titles, which follow a name in Chinese and come before it in English."""

from dataclasses import replace

from smt.text.names.evidence import CUE, Candidate, Run
from smt.text.patterns import regex
from smt.text.tokens import Slot

# The first is written; a human translation may have any of the others.
TITLES = {
    "先生": ("Mr.", "Mr"),
    "老先生": ("Mr.", "Mr"),
    "女士": ("Ms.", "Ms", "Mrs.", "Madam"),
    "小姐": ("Miss", "Ms.", "Ms"),
    "太太": ("Mrs.", "Mrs"),
    "夫人": ("Mrs.", "Mrs", "Madame", "Lady"),
    "医生": ("Dr.", "Dr", "Doctor"),
    "医师": ("Dr.", "Dr", "Doctor"),
    "大夫": ("Dr.", "Dr", "Doctor"),
    "博士": ("Dr.", "Dr", "Doctor"),
    "教授": ("Professor", "Prof."),
    "老师": ("Teacher", "Mr.", "Ms.", "Mrs.", "Miss", "Professor"),
    "师傅": ("Master", "Mr."),
    "老板": ("Boss", "Mr."),
    "总经理": ("General Manager", "Mr."),
    "经理": ("Manager", "Mr.", "Ms."),
    "董事长": ("Chairman",),
    "主任": ("Director",),
    "局长": ("Director",),
    "院长": ("Director", "Dean", "President"),
    "校长": ("Principal", "President"),
    "部长": ("Minister",),
    "市长": ("Mayor",),
    "书记": ("Secretary",),
    "秘书": ("Secretary",),
    "主席": ("Chairman", "President"),
    "总统": ("President",),
    "总理": ("Premier", "Prime Minister"),
    "将军": ("General",),
    "队长": ("Captain",),
    "教练": ("Coach",),
    "警官": ("Officer",),
    "律师": ("Attorney", "Lawyer", "Mr.", "Ms."),
    "护士": ("Nurse",),
    "阿姨": ("Auntie", "Aunt"),
    "大妈": ("Auntie", "Aunt"),
    "叔叔": ("Uncle",),
    "伯伯": ("Uncle",),
    "大爷": ("Uncle", "Grandpa"),
    "爷爷": ("Grandpa",),
    "奶奶": ("Grandma", "Granny"),
    "大哥": ("Brother",),
    "大姐": ("Sister",),
}
# Only a bare surname takes these.
SHORT_TITLES = {
    "总": ("President", "Mr.", "Ms."),
    "哥": ("Brother",),
    "姐": ("Sister",),
    "叔": ("Uncle",),
    "姨": ("Auntie", "Aunt"),
}
POLITE_TITLES = ("先生", "女士", "小姐", "太太")
TITLE = regex("|".join(TITLES))


def with_title(name: Candidate, run: Run) -> Candidate:
    """The name with the title that follows it, if one does."""
    title = TITLE.match(run.text, name.end)
    if not title or name.slot is not Slot.PERSON or not run.is_edge(title.end()):
        return name
    return titled(replace(name, margin=name.margin + CUE), title.end(), TITLES[title[0]])


def titled(name: Candidate, end: int, titles: tuple[str, ...]) -> Candidate:
    english, *variants = (f"{title} {form}" for title in titles for form in (name.english, *name.variants))
    return replace(name, end=end, english=english, variants=tuple(variants))

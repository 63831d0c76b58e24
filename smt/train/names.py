"""Builds what the text pipeline knows about names: lists, character models and readings."""

import json
import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pypinyin.pinyin_dict import pinyin_dict

from smt.corpus import read_pairs
from smt.text.names.lexicon import CHARACTERS_FILE, NAMES_FILE, ONLY_WITH_DOTS
from smt.text.names.places import AREAS
from smt.text.names.surnames import FAVOURITE_GIVEN, SURNAME_COSTS, USUAL_GIVEN
from smt.text.normalise import HAN_RUN, normalise
from smt.text.pinyin import READINGS_FILE, Pinyin
from smt.train.cedict import Entry, read_entries

_CAPITALISED = r"[A-ZÀ-Þ][\w'’-]*"
_NAME = re.compile(rf"{_CAPITALISED}(?: (?:(?:of|de|van|von|da|del|la|and) )?{_CAPITALISED})*")
_GLOSS = re.compile(
    rf"(?:\((?:sur)?name\) )?({_NAME.pattern})(?=$|[,;]| \(| or | (?:county|district|city|town|prov|muni))"
)
_PERSON_GLOSS = re.compile(r"\bname\)|surname\)|\((?:c\. )?\d{1,4}(?: BC)?-")
_PLACE_GLOSS = re.compile(
    r"(?i)\b(?:city|county|district|town|township|province|prefecture|municipality|capital|state|company)"
)
_CHARACTERS_IN_USE = 6000
_NAME_COST = 6.5  # with the log of its rank, a listed name's negative log probability (Zipf's law)
_DICTIONARY_RANK = 1000  # what a name of the dictionary counts as, since it has no rank
_FAMOUS_RANK = 1500
_MAX_SHORT_RANK = 12_000  # below this, two characters are more often a coincidence than the name


@dataclass(frozen=True)
class _Name:
    kind: str  # a key of lexicon.KINDS, or empty where the dictionary does not say
    rank: int
    english: str


def build_names(people: Sequence[Path], places: Sequence[Path], cedict: Path | None, folder: Path) -> None:
    """`people` and `places` are two-column lists with the best-known names first."""
    entries = list(_read_entries(cedict)) if cedict else []
    _write_json(folder / READINGS_FILE, _readings(entries))
    pinyin = Pinyin(folder)
    listed_people = _borrow_from_homophones(_read_list(people, "p"), pinyin)
    names, name_parts = _choose_names(entries, listed_people, _read_list(places, "l"))
    costs = {chinese: round(_NAME_COST + math.log(name.rank + 10)) for chinese, name in names.items()}
    lines = (
        f"{chinese}\t{name.kind}\t{costs.get(chinese, ONLY_WITH_DOTS)}\t{name.english}\n"
        for chinese, name in sorted((name_parts | names).items())
    )
    (folder / NAMES_FILE).write_text("".join(lines), "utf-8", newline="\n")
    _write_json(folder / CHARACTERS_FILE, _character_models(names, pinyin))


def _choose_names(
    entries: Sequence[Entry], people: dict[str, _Name], places: dict[str, _Name]
) -> tuple[dict[str, _Name], dict[str, _Name]]:
    """The names to trust anywhere, and those that ordinary words explain just as well."""
    glosses = {entry.chinese: _gloss(entry) for entry in entries}
    ordinary = {entry.chinese for entry in entries if not entry.proper}
    known = _dictionary_names(entries)
    names = {}
    for chinese in (known.keys() | people.keys() | places.keys()) - ordinary:
        listed = [source[chinese] for source in (people, places) if chinese in source]
        best = min(listed, key=lambda name: name.rank, default=None)
        if chinese in known and (best or known[chinese].kind):
            names[chinese] = _dictionary_first(known[chinese], best) if best else known[chinese]
        elif best and _is_plausible(chinese, best, glosses):
            names[chinese] = best
    return names, people


def _is_plausible(chinese: str, name: _Name, glosses: dict[str, str]) -> bool:
    if chinese in glosses:
        return name.english in glosses[chinese]
    if chinese[:-1] in glosses and chinese[-1] in "州省语人国":
        return False
    return len(chinese) > 2 or name.rank <= _MAX_SHORT_RANK


def _character_models(names: dict[str, _Name], pinyin: Pinyin) -> dict[str, object]:
    def in_pinyin(chinese: str, english: str) -> bool:
        return _letters(pinyin.spell(chinese)) == _letters(english)

    given = Counter(8 * 5 * FAVOURITE_GIVEN + 8 * USUAL_GIVEN)
    stems: Counter[str] = Counter(USUAL_GIVEN + 4 * FAVOURITE_GIVEN)
    sounds: Counter[str] = Counter()
    for chinese, name in names.items():
        if name.kind == "p" and chinese[0] in SURNAME_COSTS and in_pinyin(chinese, name.english):
            given.update(chinese[1:])
        elif name.kind == "p":
            sounds.update(chinese.replace("·", ""))
        else:
            first_word = name.english.split()[0]
            stems.update(next((stem for stem in (chinese, chinese[:-1]) if in_pinyin(stem, first_word)), ""))
    return {"given": _character_model(given), "foreign": _character_model(sounds), "place": _character_model(stems)}


def _read_entries(cedict: Path) -> Iterator[Entry]:
    return (
        each for each in read_entries(cedict) if each.syllables and HAN_RUN.fullmatch(each.chinese.replace("·", ""))
    )


def _gloss(entry: Entry) -> str:
    return next((sense for sense in entry.senses if sense.endswith("(Japanese surname)")), entry.senses[0])


def _readings(entries: Iterable[Entry]) -> dict[str, str]:
    """The characters of each syllable. One with several readings gets that which it usually has in names."""
    in_names: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        if entry.proper and len(entry.syllables) == len(entry.chinese) > 1:
            for character, syllable in zip(entry.chinese, entry.syllables, strict=True):
                in_names[character][syllable.lower().rstrip("12345").replace("u:", "ü")] += 1
    characters: dict[str, str] = defaultdict(str)
    for code, readings in sorted(pinyin_dict.items()):
        usual = in_names[chr(code)].most_common(1)
        characters[usual[0][0] if usual else _without_tone(readings.split(",")[0])] += chr(code)
    return characters


def _without_tone(syllable: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u0307\u030c]", "", unicodedata.normalize("NFD", syllable)))


def _letters(english: str) -> str:
    return re.sub("[^a-z]", "", _without_tone(english).lower())


def _dictionary_names(entries: Sequence[Entry]) -> dict[str, _Name]:
    names: dict[str, _Name] = {}
    for entry in entries:
        gloss = _gloss(entry)
        if entry.proper and len(entry.chinese) > 1 and (named := _GLOSS.match(gloss)):
            person = "·" in entry.chinese or _PERSON_GLOSS.search(gloss)
            kind = "p" if person else "l" if _PLACE_GLOSS.search(gloss) else ""
            if kind or named[0] == gloss:
                names.setdefault(entry.chinese, _Name(kind, _DICTIONARY_RANK, _with_area(entry.chinese, named[1])))
    for entry in entries:  # 泰兴 only refers to 泰兴市
        gloss = _gloss(entry)
        longer = re.match(rf"see (?:\S+\|)?({entry.chinese}.)\[", gloss) if gloss[:4] == "see " else None
        if entry.proper and longer and (name := names.get(longer[1])):
            names.setdefault(entry.chinese, replace(name, english=_with_area(entry.chinese, name.english)))
    return {chinese: name for chinese, name in names.items() if name.kind or " " not in name.english}


def _with_area(chinese: str, english: str) -> str:
    """The English says "County" and the like just where the Chinese does. A city goes by its name alone."""
    if chinese[-1] in "省县区镇乡" and len(chinese) > 2 and " " not in english:
        return f"{english} {AREAS[chinese[-1]]}"
    if chinese[-1] in "省县区镇乡州府":
        return english
    return re.sub(r" (?:Province|County|District|Prefecture|(?:Special )?Metropolitan City)\b.*", "", english)


def _dictionary_first(known: _Name, listed: _Name) -> _Name:
    # The dictionary has 墨索里尼 as Benito Mussolini, and any one of a first name's spellings.
    shorter = known.kind != "l" and listed.english in known.english.split()
    if listed.kind == "p" and (shorter or listed.rank <= _FAMOUS_RANK):
        return replace(listed, rank=min(known.rank, listed.rank))
    return _Name(known.kind or listed.kind, min(known.rank, listed.rank), known.english)


def _read_list(paths: Iterable[Path], kind: str) -> dict[str, _Name]:
    spellings: dict[str, list[_Name]] = defaultdict(list)
    best_ranks: dict[str, int] = {}
    for path in paths:
        for rank, (chinese, english) in enumerate(read_pairs(path), 1):
            if len(chinese) > 1 and HAN_RUN.fullmatch(chinese) and _NAME.fullmatch(english):
                english = english.replace("’", "'")
                spellings[normalise(chinese).text].append(_Name(kind, rank, english))
                best_ranks.setdefault(english, rank)
    # A spelling that is common under any Chinese form is likelier than its own rank says: 戴维 is David, not Davide.
    return {
        chinese: replace(min(names, key=lambda name: name.rank**2 * best_ranks[name.english]), rank=names[0].rank)
        for chinese, names in spellings.items()
    }


def _borrow_from_homophones(names: dict[str, _Name], pinyin: Pinyin) -> dict[str, _Name]:
    """An obscure entry takes the English of a far commoner one that sounds the same: 艾米丽 that of 艾米莉."""
    sounds = {chinese: pinyin.spell(chinese) for chinese in names}
    commonest: dict[str, _Name] = {}
    for chinese, name in sorted(names.items(), key=lambda item: item[1].rank):
        commonest.setdefault(sounds[chinese], name)
    return {
        chinese: replace(name, english=usual.english)
        if name.rank > max(_FAMOUS_RANK, 5 * (usual := commonest[sounds[chinese]]).rank)
        else name
        for chinese, name in names.items()
    }


def _character_model(counts: Counter[str]) -> dict[str, object]:
    """A character seen only once is given no more than an unseen one, as the lists are noisy."""
    total = counts.total() + _CHARACTERS_IN_USE / 5
    costs = {character: round(math.log(total / count), 1) for character, count in counts.most_common() if count > 1}
    return {"costs": costs, "unseen": round(math.log(total * 5), 1)}


def _write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False, separators=(",", ":")), "utf-8")

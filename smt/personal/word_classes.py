"""The words that belong to their own sentence, and how English words are inflected."""

import re
from collections.abc import Sequence

from smt.text.patterns import regex
from smt.text.tokens import Slot


def _listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


PERSONS = _listed("i you he she it we they me him her us them my your his its our their")
PAST_AUXILIARIES = _listed("was were did had wasn't weren't didn't hadn't")
FUTURE = _listed("will 'll won't shall going gonna")
MODALS = _listed("can could may might must shall should will would 'll 'd do does did cannot")
BE_AND_HAVE = _listed("am is are was were be been being 'm 're 's have has had having 've")
DETERMINERS = _listed("a an the this that these those my your his her its our their some any each every another no")
OBJECTS = _listed("me you him her it us them")
_NEGATIONS = _listed("not no never nobody nothing none neither nor nowhere without hardly barely cannot")
_PRONOUNS = _listed("""
    mine yours hers ours theirs myself yourself himself herself itself ourselves yourselves themselves who whom whose
    someone somebody something anyone anybody anything everyone everybody everything
    """)
_TIMES = _listed(
    "now today tomorrow yesterday tonight ago already yet still just going gonna last next later earlier soon once ever"
)
DATES = _listed("""
    monday tuesday wednesday thursday friday saturday sunday
    january february march april june july august september october november december
    """)
NUMBERS = _listed("""
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion first
    second third fourth fifth sixth seventh eighth ninth tenth half dozen twice both all few several many much couple
    pair ones
    """)
_LINKING = _listed("""
    to of in on at for from by with about as into over under up down out off through between after before until than
    and or but so if because when where what which why how while then there here too very also please let yes ok okay '
    """)
_BOUND = PERSONS | MODALS | BE_AND_HAVE | OBJECTS | _NEGATIONS | _PRONOUNS | _TIMES | DATES | NUMBERS | DETERMINERS
ARTICLES = _listed("a an the")
_IRREGULAR_VERBS = """
    become:became begin:began,begun bite:bit,bitten blow:blew,blown break:broke,broken bring:brought build:built
    buy:bought catch:caught choose:chose,chosen come:came deal:dealt dig:dug draw:drew,drawn drink:drank,drunk
    drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found flee:fled
    fly:flew,flown forbid:forbade,forbidden forget:forgot,forgotten forgive:forgave,forgiven freeze:froze,frozen
    get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held
    keep:kept know:knew,known lay:laid lead:led learn:learnt leave:left lend:lent light:lit lose:lost make:made
    mean:meant meet:met pay:paid ride:rode,ridden ring:rang,rung rise:risen run:ran say:said see:saw,seen seek:sought
    sell:sold send:sent shake:shook,shaken shoot:shot show:shown sing:sang,sung sink:sank,sunk sit:sat sleep:slept
    speak:spoke,spoken spend:spent stand:stood steal:stole,stolen stick:stuck strike:struck sweep:swept swim:swam,swum
    take:took,taken teach:taught tear:tore,torn tell:told think:thought throw:threw,thrown understand:understood
    wake:woke,woken wear:wore,worn win:won write:wrote,written do:done use:used die:died,dying
    """
_VERB_OF = {form: verb for verb, forms in re.findall(r"(\w+):(\S+)", _IRREGULAR_VERBS) for form in forms.split(",")}
_IRREGULAR_NOUNS = """
    child:children person:people man:men woman:women foot:feet tooth:teeth mouse:mice goose:geese knife:knives
    wife:wives shelf:shelves potato:potatoes tomato:tomatoes bus:buses lens:lenses cookie:cookies movie:movies
    """
_PLURAL_OF = dict(re.findall(r"(\w+):(\w+)", _IRREGULAR_NOUNS))
_SINGULAR_OF = {form: noun for noun, forms in _PLURAL_OF.items() for form in (noun, forms)}

# Pronouns, negations, marks of time and aspect, and counts.
_BOUND_CHINESE = regex(
    "[我你您他她它咱]们?|自己|大家|[这那哪][个些里儿样么种]?|[不没别未无]|不[要用是会能]|没有|[了过着]|已经|曾经|正在|将要?"
    "|[今明昨前后][天晚早年]|现在|刚[才刚]?|们|[一两几半][个些点下]?儿?|[零〇一二两三四五六七八九十百千万]+"
)
_BEFORE_A_MEASURE_WORD = regex(f"{Slot.NUMBER}|{Slot.ORDINAL}|[这那哪每半几两一二三四五六七八九十]+")
_RELATIVE = regex("[二三四五六七八九][叔姨舅伯姑哥姐弟妹爷奶婶嫂].?")  # the numeral is part of the title
_LINKING_CHINESE = _listed(
    "的 地 得 是 在 有 和 跟 与 或 把 被 给 对 从 到 向 就 才 都 也 还 又 再 很 太 吗 呢 吧 啊 呀 请 要 会 能 可以 个 "
    "什么 怎么 怎么了 谁 多少 但 但是 因为 所以 如果"
)


def is_bound(word: str) -> bool:
    """Whether a lower-case word carries person, tense, negation or number, which no other sentence may inherit."""
    return (word in _BOUND and word not in ARTICLES) or word.endswith("n't") or word[0].isdigit()


def is_content(word: str) -> bool:
    return any(map(str.isalpha, word)) and not (is_bound(word) or word in _LINKING or word in ARTICLES)


def is_content_chinese(word: str, previous: str, following: str) -> bool:
    if word in (Slot.PERSON, Slot.PLACE, Slot.TERM) or any(
        map(_RELATIVE.fullmatch, (previous + word, word + following))
    ):
        return True
    if len(word) == 1 and _BEFORE_A_MEASURE_WORD.fullmatch(previous):
        return False
    return word.isalnum() and not (_BOUND_CHINESE.fullmatch(word) or word in _LINKING_CHINESE)


def is_past(word: str) -> bool:
    return word in _VERB_OF or (len(word) > 4 and word.endswith("ed") and not word.endswith("eed"))


def tense(words: Sequence[str]) -> tuple[bool, bool]:
    """Whether lower-case words speak of the past, and whether of the future."""
    return any(word in PAST_AUXILIARIES or is_past(word) for word in words), not FUTURE.isdisjoint(words)


def is_irregular_verb(word: str) -> bool:
    return word in _VERB_OF or word in _VERB_OF.values()


def is_participle(word: str) -> bool:
    return re.search("[aeiouy].*ing$", word) is not None


def singular(word: str) -> str:
    """Also the plain form of a verb that ends in -s."""
    if word in _SINGULAR_OF:
        return _SINGULAR_OF[word]
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return re.sub(r"(?:(?<=ss|ch|sh|.x)es|(?<=..[^sui])s)$", "", word)


def plural(word: str) -> str:
    word = singular(word)
    if word in _PLURAL_OF:
        return _PLURAL_OF[word]
    return re.sub("(?<=[^aeiou])y$", "ie", word) + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")


def stem(word: str) -> str:
    """The same for every form of a word."""
    word = singular(_VERB_OF.get(word, word))
    if is_participle(word) or is_past(word):
        word = re.sub("(ing|ed)$", "", word)
    return re.sub(r"(.)\1$", r"\1", re.sub("(?<=..)e$", "", word)).replace("y", "i")

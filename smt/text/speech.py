"""Text as people speak it: fillers, stutters, and spaces for pauses. Whatever could be meant is kept."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from smt.text.marks import ENGLISH_MARKS, PAUSES, SENTENCE_ENDS
from smt.text.normalise import HAN
from smt.text.patterns import regex
from smt.text.tokens import Token

_FILLER = regex("[嗯呃唔]+")
_OPENING_FILLER = regex("[啊额]")  # elsewhere they are a particle and a noun
_PRONOUN = regex("[我你您他她它咱]们?")
_LINK = regex("然后|但是|可是|不过|所以|因为|如果|而且|其实|就是|那么|那|请问")
_NEVER_DOUBLED = regex(f"这个|那个|可以|能不能|有没有|应该|已经|(?!那$)(?:{_LINK.pattern})")
_DRAWN_OUT = regex("[哈呵嘿嘻啊哦噢嗯呃呜哇喂等对是好行不别快来走谢拜我你他她这那请]")
_DOUBLED_WORDS = "哈呵嘿嘻呜谢拜等"
# After these, an opening 那个 cannot be the topic: "那个，请问…" but "那个我不要".
_NEW_START = regex("请问|你好|您好|不好意思|对不起|打扰|麻烦[你您问]|我想(?:请?问|打听|咨询|知道)")
_WISHES = ("想", "要", "想要", "需要", "觉得", "叫", "能", "能不能", "可以")
_MIN_OWN_CLAUSE = 5  # words; in a shorter clause after 那个, it is likely the object
_SPACE = regex(rf"(?<=[{HAN}])\s+(?=[{HAN}])")
_LONGEST_WORD = 4


def meaningful_spaces(original: str) -> set[int]:
    """Where a space parts two phrases, as in chat and subtitles. Spaces between all words say nothing."""
    spaces = {space.start() for space in _SPACE.finditer(original)}
    lengths = [len(piece) for piece in original.split()]
    phrases = spaces and (sum(lengths) >= 3 * len(lengths) and max(lengths) >= _LONGEST_WORD)
    return spaces if phrases else set()


def drop_disfluencies(tokens: Sequence[Token]) -> list[Token]:
    tokens = _shorten_drawn_out(tokens)
    words = [token.word for token in tokens]
    kept: list[Token] = []
    hesitated = False
    index = 0
    while index < len(tokens):
        before = kept[-1].word if kept else "。"
        opening = before in PAUSES or before in SENTENCE_ENDS or before == '"'
        if length := _disfluency(words, index, opening, bool(_LINK.fullmatch(before)), hesitated):
            index = _after_pause(words, index + length) if opening else index + length
            hesitated = True
        else:
            kept.append(tokens[index])
            index, hesitated = index + 1, False
    return kept


def _shorten_drawn_out(tokens: Sequence[Token]) -> list[Token]:
    """对对对 is 对, and 哈哈哈哈 is 哈哈, however the segmenter has cut them."""
    shortened: list[Token] = []
    for character, group in groupby(tokens, lambda token: "" if token.word.strip(token.word[0]) else token.word[0]):
        run = list(group)
        if _DRAWN_OUT.fullmatch(character) and sum(len(token.word) for token in run) > 2:
            word = character * 2 if character in _DOUBLED_WORDS else character
            if character == "等" and (not shortened or shortened[-1].word in ENGLISH_MARKS):
                word = "等一下"  # "wait, wait"; after a list it is "and so on"
            run = [replace(run[0], word=word, end=run[-1].end)]
        shortened += run
    return shortened


def _after_pause(words: Sequence[str], index: int) -> int:
    return index + 1 if index < len(words) and words[index] in (",", "、", "…", "—", "~") else index


def _disfluency(words: Sequence[str], index: int, opening: bool, linked: bool, hesitated: bool) -> int:
    """How many words from `index` on say nothing. `opening` is true at the start of a clause."""
    word = words[index]
    rest = _after_pause(words, index + 1)
    following = words[rest] if rest < len(words) else "。"
    if _FILLER.fullmatch(word):
        return not opening or following not in ENGLISH_MARKS  # alone, it is an answer
    if following in ENGLISH_MARKS:
        return 0
    if opening and _OPENING_FILLER.fullmatch(word):
        return bool(_PRONOUN.fullmatch(following) or following in ("那个", "这个")) and (
            word == "额" or rest == index + 1
        )
    if word == following and _NEVER_DOUBLED.fullmatch(word) and (opening or rest == index + 1):
        return 1
    if (opening or linked) and (_PRONOUN.fullmatch(word) or word in ("这", "那", "请", "不")):
        # Elsewhere the first may be an object: 告诉他他错了.
        if following.startswith(word) and (rest == index + 1 or (word == following and word != "不")):
            return rest - index
        if _PRONOUN.fullmatch(word) and words[index : index + 2] == words[index + 2 : index + 4]:
            return 2
    if opening and word == "那个":
        return _is_hesitation(words[index + 1 : index + 12], hesitated)
    return 0


def _is_hesitation(after: Sequence[str], hesitated: bool) -> bool:
    """Whether an opening 那个 only plays for time, given the words after it."""
    spoken = [word for word in after if word not in PAUSES and not _FILLER.fullmatch(word)]
    if _NEW_START.match("".join(spoken)):
        return True
    clause = next((count for count, word in enumerate(spoken) if word in SENTENCE_ENDS), len(spoken))
    if clause < _MIN_OWN_CLAUSE or not _PRONOUN.fullmatch(spoken[0]) or "的" in spoken[:4]:
        return False
    stutters = spoken[0] == spoken[1]
    return (hesitated or stutters or after[0] != spoken[0]) and spoken[1 + stutters] in _WISHES

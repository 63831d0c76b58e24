"""The text round a number, as the rules look at it."""

import re
from dataclasses import dataclass
from enum import Enum, auto

# The first characters of the words that count things.
CLASSIFIERS = (
    "个位名人张本件条只台辆间家份杯瓶碗盘盒包箱套双次遍天年周岁页种项片粒颗块元米斤克吨层栋座所把支根段场节首篇"
    "门部架袋倍分秒小公毫厘平美欧英日港"
)
_PARTICLES = "吧吗呢啊呀了的就左"
_NEAR = 14  # characters to either side in which a cue counts


class Verdict(Enum):
    """Whether an ambiguous word has its numerical sense."""

    YES = auto()
    MAYBE = auto()  # the decoder is offered the reading, and chooses
    NO = auto()


def words(listing: str) -> tuple[str, ...]:
    """A space-separated list, longest first, so that the first match is the best."""
    return tuple(sorted(listing.split(), key=len, reverse=True))


@dataclass(slots=True)
class Context:
    text: str
    floor: int = 0  # where the last span ended: no rule may take text before it

    def before(self, position: int, choices: tuple[str, ...]) -> str:
        """Which of `choices` ends at `position` and is still free to be taken, if any."""
        if position < 0 or not self.text.endswith(choices, self.floor, position):
            return ""
        return next(choice for choice in choices if self.text.endswith(choice, self.floor, position))

    def follows(self, position: int, cues: tuple[str, ...]) -> bool:
        """Whether one of `cues` ends at `position`, even inside the last span."""
        return self.text.endswith(cues, 0, position)

    def after(self, position: int, choices: tuple[str, ...]) -> str:
        """Which of `choices` begins at `position`, if any."""
        if not self.text.startswith(choices, position):
            return ""
        return next(choice for choice in choices if self.text.startswith(choice, position))

    def near(self, position: int, cue: re.Pattern[str]) -> bool:
        return cue.search(self.text, max(0, position - _NEAR), position + _NEAR) is not None

    def at(self, position: int, characters: str) -> bool:
        """Whether one of `characters` stands at `position`."""
        return 0 <= position < len(self.text) and self.text[position] in characters

    def ends_phrase(self, position: int) -> bool:
        """Whether no noun can follow at `position`."""
        return not self.text[position : position + 1].isalpha() or self.at(position, _PARTICLES)

    def minus(self, position: int) -> str:
        """The minus sign of the number at `position`, if it has one."""
        sign = self.before(position, ("零下", "负", "-"))
        if sign == "-":  # and not a dash: 3天-15天, 伊尔-76
            return sign if position == 1 or self.at(position - 2, "是为到至温于约有在达低高(,:=。、") else ""
        return "" if sign == "负" and self.at(position - 2, "胜欺辜担肩背抱") else sign

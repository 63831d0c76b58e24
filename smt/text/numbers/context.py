"""The text round a number, as the rules look at it."""

import re
from dataclasses import dataclass

_NEAR = 14  # characters to either side in which a cue counts


def words(listing: str) -> tuple[str, ...]:
    """A space-separated list, longest first, so that the first match is the best."""
    return tuple(sorted(listing.split(), key=len, reverse=True))


@dataclass(slots=True)
class Context:
    text: str
    floor: int = 0  # where the last span ended: no rule may take text before it

    def before(self, position: int, choices: tuple[str, ...]) -> str:
        """Which of `choices` ends at `position`, if any."""
        if not self.text.endswith(choices, self.floor, position):
            return ""
        return next(choice for choice in choices if self.text.endswith(choice, self.floor, position))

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
        return not self.text[position : position + 1].isalpha() or self.at(position, "吧吗呢啊呀了的就左")


CLASSIFIERS = (
    "个位名人张本件条只台辆间家份杯瓶碗盘盒包箱套双次遍天年周岁页种项片粒颗块元米斤克吨层栋座所把支根段场节首篇门部架袋"
    "倍分秒小公毫厘平美欧英日港"
)

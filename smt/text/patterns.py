"""Regular expressions that are compiled on first use. A sentence needs few of them, and all would take 60 ms."""

import re
from typing import Any, cast


class _Lazy:
    def __init__(self, source: str, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = getattr(re.compile(self._source, self._flags), name)
        return value


def regex(source: str, flags: int = 0) -> re.Pattern[str]:
    """Use it through its methods: the functions of `re` do not take it."""
    return cast(re.Pattern[str], _Lazy(source, flags))

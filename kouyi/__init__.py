"""Kouyi without its window. `Translator().translate("你好").english` is the whole public API."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kouyi.translator import Translator

__all__ = ["Translator"]


def __getattr__(name: str) -> object:
    # Late, so that the speech process and `kouyi --help` do not load the decoder.
    if name == "Translator":
        from kouyi.translator import Translator

        return Translator
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

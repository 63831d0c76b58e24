"""What one user has taught the translator, as the text pipeline asks for it."""

from collections.abc import Set
from typing import Protocol

from smt.text.tokens import Span


class Personal(Protocol):
    def terms(self, text: str, word_edges: Set[int]) -> list[Span]:
        """The user's terms in normalised `text`, not overlapping. They win over every other span.

        `word_edges` holds the offsets at which words would begin or end without them.
        """

    def sentence(self, text: str) -> str | None:
        """The user's own English for exactly this normalised text, which may be one sentence or several."""

"""From a user's text to the sentences that the decoder translates."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from smt.text.normalise import HAN, HAN_RUN, Normalised, normalise
from smt.text.personal import Personal
from smt.text.segment import Segmenter
from smt.text.tokens import Sentence, Slot, Span, Token

MAX_SENTENCE_WORDS = 60
_PIECE = re.compile(rf"[{HAN}]+|[^\W{HAN}]+|\S")


class Preparer:
    def __init__(self, folder: Path) -> None:
        """`folder` is a pack's `text` folder, as `smt.train.text_model` writes it."""
        self.segmenter = Segmenter(json.loads((folder / "words.json").read_bytes()))

    def spans(self, text: Normalised) -> list[Span]:
        """All that is known by rule, in order. Certain spans overlap nothing."""
        return [
            Span(match.start(), match.end(), Slot.NUMBER if match[0].isdigit() else Slot.VERBATIM, match[0])
            for match in re.finditer(rf"[^\W{HAN}]+", text.text)
        ]

    def tokens(self, text: Normalised, slots: Sequence[Span]) -> list[Token]:
        """The words of `text`, with each of `slots` (in order, not overlapping) as one token."""
        tokens: list[Token] = []
        position = 0
        for span in slots:
            tokens += self._words(text, position, span.start)
            tokens.append(Token(span.slot.value, *text.locate(span.start, span.end), span))
            position = span.end
        return tokens + self._words(text, position, len(text.text))

    def sentences(self, original: str, personal: Personal | None = None) -> list[Sentence]:
        """One line of a user's text, ready to be translated."""
        text = normalise(original)
        sentences: list[Sentence] = []
        pending: list[Token] = []
        tokens = self.tokens(text, [span for span in self.spans(text) if span.certain])
        for token in tokens:
            pending.append(token)
            if token.word in "。?!" or len(pending) == MAX_SENTENCE_WORDS or token is tokens[-1]:
                sentences.append(Sentence(tuple(pending), question=token.word == "?"))
                pending = []
        return sentences

    def spell(self, word: str) -> Span:
        """The last resort for a word or mark that the grammar has no rule for. The offsets are not used."""
        return Span(0, len(word), Slot.TERM, word)

    def _words(self, text: Normalised, start: int, end: int) -> list[Token]:
        tokens = []
        for piece in _PIECE.finditer(text.text, start, end):
            position = piece.start()
            for word in self.segmenter.cut(piece[0]) if HAN_RUN.match(piece[0]) else [piece[0]]:
                tokens.append(Token(word, *text.locate(position, position + len(word))))
                position += len(word)
        return tokens

"""The public translator: the decoder together with what this user has taught it."""

from pathlib import Path

from kouyi.paths import SHIPPED_PACK
from smt.engine import DEFAULT_SYSTEM, Engine
from smt.pack.folder import Pack
from smt.result import Translation


class Translator:
    """Translates Mandarin into English. One translator is safe to share between threads."""

    def __init__(self, pack: str | Path | None = None, system: str = DEFAULT_SYSTEM) -> None:
        self._engine = Engine(Pack(Path(pack) if pack else SHIPPED_PACK), system)

    @property
    def weights(self) -> dict[str, float]:
        return self._engine.weights

    def translate(self, text: str, *, quick: bool = False) -> Translation:
        """`quick` gives up a little quality for speed, for text that is still changing."""
        return self._engine.translate(text, quick=quick)

    def alternatives(self, text: str, count: int) -> list[Translation]:
        """Up to `count` different translations, the best first."""
        return self._engine.alternatives(text, count)

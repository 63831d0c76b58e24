"""The translator and the user's stores, each loaded by the first worker that asks for it."""

import threading
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kouyi.stores.corrections import Corrections
    from kouyi.stores.glossary import Glossary
    from kouyi.stores.history import History
    from kouyi.translator import Translator


class Library:
    """Imports and disk access happen here, so none of it is for the interface's thread."""

    def __init__(self) -> None:
        self._translator: Translator | None = None
        self._loading = threading.Lock()

    @property
    def translator(self) -> "Translator":
        with self._loading:
            if self._translator is None:
                from kouyi.translator import Translator

                self._translator = Translator()
            return self._translator

    @cached_property
    def history(self) -> "History":
        from kouyi.stores.history import History

        return History()

    @cached_property
    def glossary(self) -> "Glossary":
        from kouyi.stores.glossary import Glossary

        return Glossary()

    @cached_property
    def corrections(self) -> "Corrections":
        from kouyi.stores.corrections import Corrections

        return Corrections()

"""Spreads translation over the cores. Much of the decoder is Python, so that takes processes and not threads."""

import atexit
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from pathlib import Path
from typing import Self, TypeVar

from kouyi.documents.passages import Passage
from kouyi.errors import KouyiError
from kouyi.processes import follow_parent, interrupts_held
from kouyi.translator import Translator

T = TypeVar("T")
Work = Callable[[Translator, Passage], T]

_CHUNK_CHARACTERS = 100
_CHARACTERS_PER_PROCESS = 1500  # about as long to translate as a process takes to start, twice over
_CHUNKS_AHEAD = 64
_MOST_HELPERS = 61  # all that Windows can wait for


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """The calling thread is one of the workers, so a small job starts no process and a large one begins at once."""

    def __init__(self, translator: Translator, count: int) -> None:
        self._translator = translator
        self._helpers = min(count - 1, _MOST_HELPERS)
        self._pool: Executor | None = None
        self._characters = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def map(self, work: Work[T], passages: Iterable[Passage], characters: int) -> Iterator[T]:
        """The results in order, reading only a little ahead. `characters` is how many the passages hold."""
        self._characters += characters
        helpers = min(self._helpers, self._characters // _CHARACTERS_PER_PROCESS)
        pending: deque[Future[list[T]]] = deque()
        try:
            for chunk in _chunks(passages):
                if sum(not future.done() for future in pending) < 2 * helpers:
                    pool = self._started_pool()
                    with interrupts_held():
                        pending.append(pool.submit(_work_in_helper, work, chunk))
                else:
                    pending.append(Future())
                    pending[-1].set_result([work(self._translator, passage) for passage in chunk])
                while pending and (pending[0].done() or len(pending) > _CHUNKS_AHEAD + 2 * helpers):
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenExecutor as error:
            self._close()
            raise KouyiError("A worker was ended, perhaps for lack of memory. Try fewer --threads.") from error
        finally:
            for future in pending:
                future.cancel()

    def _started_pool(self) -> Executor:
        if self._pool is None:
            import multiprocessing
            from concurrent.futures import ProcessPoolExecutor

            # Always spawned: a fork of a process with threads, or with Qt, can hang.
            context = multiprocessing.get_context("spawn")
            settings = self._translator.pack, self._translator.system, self._translator.home
            self._pool = ProcessPoolExecutor(self._helpers, context, _start_helper, settings)
        return self._pool

    def _close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _chunks(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    chunk, size = [], 0
    for passage in passages:
        chunk.append(passage)
        size += len(passage.text) + 1
        if size >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


_helper_translator: Translator  # exists only in a helper process, which the pool gives no other place for state


def _start_helper(pack: Path, system: str | None, home: Path) -> None:
    global _helper_translator
    follow_parent()
    atexit.register(os._exit, 0)  # it has nothing to save, and tearing the decoder down would keep the parent waiting
    _helper_translator = Translator(pack, system, home=home)


def _work_in_helper(work: Work[T], chunk: list[Passage]) -> list[T]:
    return [work(_helper_translator, passage) for passage in chunk]

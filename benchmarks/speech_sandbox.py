"""Where the live benchmarks run, and the processes that they count."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from unittest.mock import patch

import psutil

from tests.support.sound import SoundServer

WARM_UP_SECONDS = 2  # for the voice, which loads in the background


@contextmanager
def sandbox() -> Iterator[SoundServer]:
    """A sound server and a data folder of the benchmark's own."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(SoundServer(folder)) as server,
        patch.dict(os.environ, server.environment, KOUYI_HOME=folder),
    ):
        yield server


def processes() -> list[psutil.Process]:
    ours = [psutil.Process(), *psutil.Process().children()]
    return [process for process in ours if process.name() not in ("pulseaudio", "pacat", "parec")]


def processor_seconds() -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes())

"""Interprets a recording, an utterance at a time."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path

from asr.audio_file import read_recording
from asr.errors import RecordingError
from asr.recogniser import Heard, Recogniser
from asr.segmenter import Segmenter, Speech, Stage
from kouyi.downloads.store import ModelStore
from kouyi.live.events import Utterance
from kouyi.live.interpret import hints, interpret
from kouyi.live.recogniser_process import RecogniserProcess
from kouyi.settings import load_settings
from kouyi.translator import Translator

Progress = Callable[[float], object]


def interpret_recording(
    path: Path, translator: Translator, *, progress: Progress | None = None, recogniser: Recogniser | None = None
) -> Generator[Utterance, None, None]:
    """`progress` gets the fraction done, in silence too, and may raise to cancel. The user's model is the default."""
    if recogniser is None:
        settings = load_settings()
        model = ModelStore.chosen(settings).require_recogniser(settings.model)
        with closing(RecogniserProcess(model)) as own:
            yield from interpret_recording(path, translator, progress=progress, recogniser=own)
        return
    for speech, heard in transcribe(path, recogniser, hints(translator), progress):
        yield interpret(heard, speech.start, speech.end, translator)


def transcribe(
    path: Path, recogniser: Recogniser, terms: list[str], progress: Progress | None = None
) -> Iterator[tuple[Speech, Heard]]:
    for speech in _speeches(path, progress):
        if speech.stage is Stage.ENDED and (heard := recogniser.hear(speech.samples, "", terms)).text:
            yield speech, heard


def _speeches(path: Path, progress: Progress | None) -> Iterator[Speech]:
    segmenter = Segmenter()
    try:
        with closing(read_recording(path)) as blocks:
            for samples, fraction in blocks:
                yield from segmenter.feed(samples)
                if progress:
                    progress(fraction)
    except RecordingError:
        yield from segmenter.finish()  # the words just before the damage
        raise
    yield from segmenter.finish()

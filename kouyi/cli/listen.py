"""`kouyi listen`: interpret from a microphone until Ctrl-C, or from recordings."""

import argparse
import json
import queue
import signal
import sys
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from asr import devices
from asr.capture import Playback
from asr.errors import RecordingError
from kouyi.cli.arguments import add_force, expand_wildcards, text
from kouyi.cli.downloading import ensure_recogniser
from kouyi.documents.output import whole_file
from kouyi.documents.transcripts import SUBTITLE_SUFFIXES, write_transcript
from kouyi.downloads.catalogue import RECOGNISERS, Kind
from kouyi.downloads.store import Installed
from kouyi.errors import KouyiError
from kouyi.live.events import Event, Final, Level, Problem, Trouble, Utterance
from kouyi.live.interpret import as_spoken
from kouyi.live.recogniser_process import RecogniserProcess
from kouyi.live.recording import interpret_recording
from kouyi.live.session import Session
from kouyi.settings import Settings, load_settings
from kouyi.stores import history as stored
from kouyi.translator import Translator
from kouyi.voice.speaker import Speaker

_FAILURES = (Trouble.NO_DEVICE, Trouble.UNPLUGGED, Trouble.NO_MODEL, Trouble.RECOGNISER)

Line = tuple[Path | None, Utterance]  # with the recording that it came from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--input", type=Path, nargs="+", action="extend", metavar="AUDIO", help="recordings or videos")
    source.add_argument("--device", type=text, metavar="NAME", help="part of the name of a source of sound")
    source.add_argument("--list-devices", action="store_true", help="list the sources of sound, and stop")
    parser.add_argument("--engine", choices=[kind.value for kind in RECOGNISERS], help="the recogniser to use")
    parser.add_argument("--speak", action="store_true", help="say the English aloud")
    parser.add_argument("--json", action="store_true", help="print JSON Lines")
    parser.add_argument("-o", "--output", type=Path, metavar="PATH", help="a file; .srt, .vtt and .ass are subtitles")
    add_force(parser)


def run(args: argparse.Namespace) -> int:
    if args.list_devices:
        if not (sources := devices.sources()):
            raise KouyiError(devices.NO_MICROPHONE)
        for device in sources:
            print(device.name + ("  (the computer's own sound)" if device.loopback else ""))
        return 0
    args.input = expand_wildcards(args.input or ())
    suffix = args.output.suffix.lower() if args.output else ""
    if suffix in SUBTITLE_SUFFIXES and (args.json or len(args.input or ()) > 1):
        args.parser.error("subtitles are for one recording, without --json; for several, use `kouyi translate`")
    if args.output and args.output.exists() and any(_same_file(args.output, path) for path in args.input or ()):
        args.parser.error(f"{args.output} is one of the recordings")

    model = ensure_recogniser(Kind(args.engine) if args.engine else None)
    settings = replace(load_settings(), model=model.name, speak=args.speak)
    if args.device:
        settings = replace(settings, source=devices.source_named(args.device).id)
    listener = _Listener(settings)
    with ExitStack() as stack:
        out = stack.enter_context(whole_file(args.output, overwrite=args.force)) if args.output else sys.stdout.buffer
        lines = stack.enter_context(closing(listener.recordings(args.input, model) if args.input else listener.live()))
        if args.json:
            count = _write_json(lines, out)
        else:
            count = write_transcript(_telling_doubts(lines), out, suffix, bilingual=True)
        if listener.failed and not count and args.output:
            raise KouyiError(f"{args.output} was not written.")
    return int(listener.failed)


class _Listener:
    """Reports failures as they come and carries on, so that what was heard before one is still written."""

    def __init__(self, settings: Settings) -> None:
        self.failed = False
        self._settings = settings
        self._translator = Translator()
        self._history = stored.History()

    def live(self) -> Generator[Line, None, None]:
        events: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
        session = Session(self._translator, events.put, self._settings, self._history, drafts=False)

        def stop(*_: object) -> None:
            signal.signal(signal.SIGINT, signal.default_int_handler)  # a second Ctrl-C does not wait
            events.put(None)

        with closing(session):
            for request in (signal.SIGINT, signal.SIGTERM):
                signal.signal(request, stop)
            session.start()
            announced = False
            while not (session.wait(0) and events.empty()):
                try:
                    event = events.get(timeout=0.2)
                except queue.Empty:
                    continue
                match event:
                    case None:
                        session.stop()
                    case Final(utterance=utterance):
                        yield None, utterance
                    case Problem(kind, message):
                        self._report(message, failure=kind in _FAILURES)
                    case Level() if not announced and not self.failed:
                        announced = True
                        print("Listening. Press Ctrl-C to stop.", file=sys.stderr)

    def recordings(self, paths: list[Path], model: Installed) -> Generator[Line, None, None]:
        speaker = Speaker(self._settings, Playback(), lambda: None, self._report)
        with closing(RecogniserProcess(model)) as recogniser, closing(speaker):
            for path in paths:
                conversation = stored.Session(source=path.name)
                heard = False
                try:
                    for utterance in interpret_recording(path, self._translator, recogniser=recogniser):
                        heard = True
                        self._save(conversation, utterance)
                        yield path, utterance
                        if self._settings.speak and utterance.chinese:
                            speaker.say(as_spoken(utterance.english, bool(utterance.doubts)))
                            while speaker.speaking:
                                time.sleep(0.05)
                    if not heard:
                        self._report(f"No speech was found in {path}.")
                except RecordingError as error:
                    self._report(str(error), failure=True)

    def _save(self, conversation: stored.Session, line: Utterance) -> None:
        if self._settings.keep_history:
            try:
                self._history.add(
                    conversation, line.chinese, line.english, start=line.start, end=line.end, doubts=line.doubts
                )
            except KouyiError as error:
                self._report(f"This line is not in the history. {error}")

    def _report(self, message: str, failure: bool = False) -> None:
        self.failed |= failure
        print(f"kouyi: {message}", file=sys.stderr)


def _write_json(lines: Iterable[Line], out: BinaryIO) -> int:
    count = 0
    for path, line in lines:
        fields = {name: getattr(line, name) for name in ("start", "end", "chinese", "english", "doubts")}
        record = json.dumps({"file": path and str(path), **fields}, ensure_ascii=False)
        out.write(f"{record}\n".encode(errors="replace"))
        out.flush()
        count += 1
    return count


def _telling_doubts(lines: Iterable[Line]) -> Iterator[Utterance]:
    for _, utterance in lines:
        yield utterance
        for doubt in utterance.doubts:
            print(f"  check: {doubt}", file=sys.stderr)


def _same_file(one: Path, other: Path) -> bool:
    return other.exists() and one.samefile(other)

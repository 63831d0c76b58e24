"""The part of `kouyi translate` that deals with files and folders."""

import argparse
import os
import sys
from pathlib import Path

from tqdm import tqdm

from kouyi.cli.arguments import expand_wildcards
from kouyi.documents import formats, planning
from kouyi.documents.batch import Batch
from kouyi.documents.planning import Plan, Task
from kouyi.documents.reports import Report
from kouyi.errors import KouyiError
from kouyi.translator import Translator

_BAR = "{desc} {percentage:3.0f}% {bar} {elapsed}, {remaining} left"


def translate_files(translator: Translator, report: Report | None, args: argparse.Namespace) -> int:
    plan = _plan(report, args)
    for skipped in plan.skipped:
        print(f"Skipped {skipped.path}: {skipped.reason}.", file=sys.stderr)
    if not plan.tasks:
        raise KouyiError("There is no file there that Kouyi can translate.")
    if not report and sys.stdin and sys.stdin.isatty() and any(map(_is_recording, plan.tasks)):
        from kouyi.cli.downloading import ensure_recogniser

        ensure_recogniser()
    stream = None if args.output else sys.stdout.buffer
    batch = Batch(
        translator, bilingual=args.bilingual, overwrite=args.force, threads=args.threads, report=report, stream=stream
    )
    finished = failed = 0
    quiet = not sys.stderr.isatty() or (stream is not None and stream.isatty())
    with tqdm(total=len(plan.tasks), bar_format=_BAR, disable=quiet, leave=False, miniters=0) as bar:

        def show(task: Task, fraction: float) -> None:
            bar.set_description_str(task.source.name, refresh=False)
            bar.update(finished + fraction - bar.n)

        for outcome in batch.run(plan.tasks, show):
            finished += 1
            source, target = outcome.task.source, outcome.task.target
            sys.stdout.flush()
            if outcome.error:
                failed += 1
                bar.write(f"kouyi: {source}: {outcome.error}", file=sys.stderr)
            elif args.output:
                bar.write(f"{source} -> {target}", file=sys.stderr)
            for note in outcome.notes:
                bar.write(f"Note on {source}: {note}", file=sys.stderr)
    if finished > 1:
        print(f"{finished - failed} translated, {failed} failed, {len(plan.skipped)} skipped.", file=sys.stderr)
    return 1 if failed else 0


def _plan(report: Report | None, args: argparse.Namespace) -> Plan:
    output = Path(args.output) if args.output else None
    source, *others = files = expand_wildcards(args.files)
    if output and not (others or source.is_dir() or output.is_dir() or args.output.endswith(("/", os.sep))):
        return Plan([Task(source, output) if report else planning.single_task(source, output)], [])
    suffix = None if report is None else ".jsonl" if report.as_json else ".txt"
    return planning.plan(files, output, subtitles=args.subtitles, suffix=suffix)


def _is_recording(task: Task) -> bool:
    return task.source.suffix.lower() in formats.RECORDINGS

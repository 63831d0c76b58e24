"""`kouyi translate`: text, standard input, files and folders."""

import argparse
import io
import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import cast

from kouyi.cli import arguments
from kouyi.documents.output import whole_file
from kouyi.documents.passages import Passage, output_lines, translate_passage
from kouyi.documents.reports import Report
from kouyi.documents.workers import Workers, all_cores
from kouyi.errors import KouyiError
from kouyi.translator import Translator
from smt.systems import SYSTEMS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="files or folders; with none, standard input is read")
    add("-t", "--text", type=arguments.text, help="translate this text")
    add("-o", "--output", metavar="PATH", help="a file, or for several inputs a folder (default: standard output)")
    arguments.add_force(parser)
    add("--bilingual", action="store_true", help="keep the Chinese above its English")
    add("--subtitles", action="store_true", help="make srt subtitles of recordings, not transcripts")
    add("--json", action="store_true", help="print JSON Lines, with doubts and derivations")
    add("--nbest", type=arguments.count, metavar="N", help="give up to N translations of each line")
    add("--system", choices=SYSTEMS, metavar="NAME", help="the rules and features to use (default: full)")
    add("--pack", type=Path, metavar="DIR", help="a trained pack (default: the one that Kouyi comes with)")
    add("--threads", type=arguments.count, default=all_cores(), metavar="N", help="cores to use (default: all)")


def run(args: argparse.Namespace) -> int:
    if args.files and args.text is not None:
        args.parser.error("give either files or -t, not both")
    translator = Translator(args.pack, args.system)
    one_line = args.text is not None and len(_lines_of(args.text)) == 1
    report = Report(args.json, args.nbest, spaced=not one_line) if args.json or args.nbest else None
    if args.files and args.files != [Path("-")]:
        from kouyi.cli.translate_files import translate_files  # so that -t loads nothing that documents need

        return translate_files(translator, report, args)
    batches = _standard_input(args.output) if args.text is None else [_lines_of(args.text)]
    output = whole_file(Path(args.output), overwrite=args.force) if args.output else nullcontext(sys.stdout.buffer)
    number = 0
    with output as out, Workers(translator, args.threads) as workers:
        for lines in batches:
            passages, characters = map(Passage, lines), sum(map(len, lines))
            if report:
                out.writelines(text.encode() for text in workers.map(report, passages, characters))
            else:
                for line, english in zip(lines, workers.map(translate_passage, passages, characters), strict=True):
                    out.write(output_lines(line, english.text, args.bilingual).encode())
                    number += 1
                    for doubt in english.doubts:
                        out.flush()
                        print(f"Check: {doubt}" if one_line else f"Check line {number}: {doubt}", file=sys.stderr)
            out.flush()
    return 0


def _lines_of(text: str) -> list[str]:
    return [line.removesuffix("\n") for line in io.StringIO(text, newline=None)] or [""]


def _standard_input(output: str | None) -> Iterable[list[str]]:
    from smt.textfiles import arriving_lines

    if sys.stdin is None:
        raise KouyiError("There is nothing to translate. Name a file, or give text with -t.")
    if output and Path(output).is_file() and os.path.samestat(os.fstat(sys.stdin.fileno()), Path(output).stat()):
        raise KouyiError(f"The result would replace the input {output}. Choose another output.")
    if sys.stdin.isatty():
        print("Type Chinese and press Enter. Ctrl-C stops.", file=sys.stderr)
    return arriving_lines(cast(io.BufferedIOBase, sys.stdin.buffer), "The input")

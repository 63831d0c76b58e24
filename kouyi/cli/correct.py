"""`kouyi correct`: remember a better translation, and list or undo what was learned."""

import argparse
import sys

from kouyi.cli import arguments
from kouyi.errors import KouyiError
from kouyi.stores.corrections import Corrections


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s CHINESE ENGLISH | --list | --undo [CHINESE]"
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("chinese", nargs="?", type=arguments.text, metavar="CHINESE", help="the sentence")
    parser.add_argument("english", nargs="?", type=arguments.text, metavar="ENGLISH", help="how it should come out")
    choice.add_argument("--list", action="store_true", help="print each correction, and the phrases learned from it")
    choice.add_argument(
        "--undo",
        nargs="?",
        const=True,
        type=arguments.text,
        metavar="CHINESE",
        help="forget a corrected sentence or a learned phrase (default: the last correction)",
    )


def run(args: argparse.Namespace) -> int:
    if args.list:
        _list(Corrections())
    elif args.undo is not None:
        _undo(Corrections(), None if args.undo is True else args.undo)
    elif args.english is None:
        args.parser.error("give the English after the Chinese")
    else:
        _correct(args.chinese, args.english)
    return 0


def _correct(chinese: str, english: str) -> None:
    from kouyi.translator import Translator  # listing and undoing need no decoder

    correction = Translator().correct(chinese, english)
    print(f"Remembered: {correction.chinese} -> {correction.english}")
    for phrase in correction.phrases:
        print(f"Learned for other sentences: {phrase.chinese} -> {phrase.english}")


def _list(corrections: Corrections) -> None:
    for correction in corrections.all():
        print(correction.chinese, correction.english, sep="\t")
        for phrase in correction.phrases:
            print(f"  {phrase.chinese}", phrase.english, sep="\t")


def _undo(corrections: Corrections, chinese: str | None) -> None:
    if chinese is None:
        if not (made := corrections.all()):
            raise KouyiError("There is no correction to undo.")
        chinese = made[-1].chinese
    if not (corrections.remove(chinese) or corrections.remove_phrase(chinese)):
        raise KouyiError(f"Nothing was learned for {chinese}. `kouyi correct --list` shows what was.")
    print(f"Forgot {chinese}", file=sys.stderr)

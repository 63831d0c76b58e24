"""`kouyi history`: what was said."""

import argparse
import sys
from pathlib import Path

from kouyi.cli import arguments
from kouyi.documents.history_export import local_time, save_history
from kouyi.errors import KouyiError
from kouyi.settings import change_settings
from kouyi.stores.history import Entry, History


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    show = arguments.add_action(actions, "list", _list, "print each line: number, session, time, Chinese, English")
    export = arguments.add_action(actions, "export", _export, "save as txt, csv or srt")
    export.add_argument("file", type=Path, metavar="FILE")
    arguments.add_force(export)
    for action in (show, export):
        action.add_argument("--search", default="", type=arguments.text, metavar="TEXT", help="only lines with this")
        action.add_argument("--session", metavar="ID", help="only this session")
    delete = arguments.add_action(actions, "delete", _delete, "delete lines, or a whole session")
    what = delete.add_mutually_exclusive_group(required=True)
    what.add_argument("numbers", nargs="*", default=[], type=int, metavar="NUMBER")
    what.add_argument("--session", metavar="ID")
    arguments.add_action(actions, "clear", _clear, "delete everything")
    arguments.add_action(actions, "off", _switch, "stop keeping history").set_defaults(keep=False)
    arguments.add_action(actions, "on", _switch, "keep history again").set_defaults(keep=True)


def run(args: argparse.Namespace) -> int:
    args.action(History(), args)
    return 0


def _chosen(history: History, args: argparse.Namespace) -> list[Entry]:
    return history.entries(session=args.session, search=args.search)


def _list(history: History, args: argparse.Namespace) -> None:
    for entry in _chosen(history, args):
        texts = (" ".join(text.split()) for text in (entry.chinese, entry.english))
        print(entry.id, entry.session, local_time(entry), *texts, sep="\t")


def _export(history: History, args: argparse.Namespace) -> None:
    entries = _chosen(history, args)
    save_history(entries, args.file, overwrite=args.force)
    print(f"Lines saved in {args.file}: {len(entries):,}.", file=sys.stderr)


def _delete(history: History, args: argparse.Namespace) -> None:
    count = history.delete_session(args.session) if args.session else history.delete(*args.numbers)
    if not count:
        raise KouyiError("There is no such line or session. `kouyi history list` shows them.")
    print(f"Lines deleted: {count:,}.", file=sys.stderr)


def _clear(history: History, args: argparse.Namespace) -> None:
    print(f"Lines deleted: {history.clear():,}.", file=sys.stderr)
    for path in history.damaged_copies():
        print(f"The damaged copy {path} may still hold text. Delete it if you do not want it.", file=sys.stderr)


def _switch(history: History, args: argparse.Namespace) -> None:
    change_settings(keep_history=args.keep)
    off = "History is off. `kouyi history clear` deletes what was kept before."
    print("History is on." if args.keep else off, file=sys.stderr)

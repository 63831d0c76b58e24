"""`kouyi glossary`: the user's own terms."""

import argparse
import sys
from pathlib import Path

from kouyi.cli import arguments
from kouyi.errors import KouyiError
from kouyi.stores.glossary import Glossary

_SKIPPED_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    add = arguments.add_action(actions, "add", _add, "add a term, or change its English")
    add.add_argument("chinese", type=arguments.text, metavar="CHINESE")
    add.add_argument("english", type=arguments.text, metavar="ENGLISH")
    remove = arguments.add_action(actions, "remove", _remove, "remove a term")
    remove.add_argument("chinese", type=arguments.text, metavar="CHINESE")
    arguments.add_action(actions, "list", _list, "print every term")
    load = arguments.add_action(actions, "import", _import, "add the terms of a csv, tsv or xlsx file")
    load.add_argument("file", type=Path, metavar="FILE")
    export = arguments.add_action(actions, "export", _export, "save every term as csv, tsv or xlsx")
    export.add_argument("file", type=Path, metavar="FILE")
    arguments.add_force(export)


def run(args: argparse.Namespace) -> int:
    args.action(Glossary(), args)
    return 0


def _add(glossary: Glossary, args: argparse.Namespace) -> None:
    glossary.add(args.chinese, args.english)
    print(f"{args.chinese} is now {args.english}.", file=sys.stderr)


def _remove(glossary: Glossary, args: argparse.Namespace) -> None:
    if not glossary.remove(args.chinese):
        raise KouyiError(f"{args.chinese} is not in the glossary. `kouyi glossary list` shows what is.")
    print(f"Removed {args.chinese}.", file=sys.stderr)


def _list(glossary: Glossary, args: argparse.Namespace) -> None:
    for term in glossary.terms():
        print(term.chinese, term.english, sep="\t")


def _import(glossary: Glossary, args: argparse.Namespace) -> None:
    from kouyi.documents.term_lists import read_terms

    found = read_terms(args.file)
    glossary.add_all(found.terms)
    for reason in found.skipped[:_SKIPPED_SHOWN]:
        print(f"Skipped {reason}", file=sys.stderr)
    print(f"Terms imported: {len(found.terms):,}. Rows skipped: {len(found.skipped):,}.", file=sys.stderr)


def _export(glossary: Glossary, args: argparse.Namespace) -> None:
    from kouyi.documents.term_lists import save_terms

    terms = glossary.terms()
    save_terms(terms, args.file, overwrite=args.force)
    print(f"Terms saved in {args.file}: {len(terms):,}.", file=sys.stderr)

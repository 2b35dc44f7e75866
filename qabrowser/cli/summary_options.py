"""The options that choose exchanges and say how to quote them."""

import argparse

from qabrowser.cli.values import iso_date
from qabrowser.meeting import QuestionType
from qabrowser.summary import Filter, Style
from qabrowser.summary.links import web_address


def add_summary_options(parser: argparse.ArgumentParser) -> None:
    which = parser.add_argument_group("which exchanges")
    which.add_argument("--all", action="store_true", help="include procedural questions")
    which.add_argument("--open", action="store_true", help="only those with no answer found")
    which.add_argument("--asked-by", metavar="NAME", help="only this person's questions")
    which.add_argument("--answered-by", metavar="NAME", help="only this person's answers")
    types = [str(question_type) for question_type in QuestionType]
    which.add_argument("--type", type=str.lower, choices=types, metavar="TYPE", help=", ".join(types))
    which.add_argument("--words", default="", help='only those with these words or "this phrase"')
    which.add_argument(
        "--since", type=iso_date, metavar="DATE", help="only meetings from this day (2026-03-01)"
    )
    which.add_argument("--until", type=iso_date, metavar="DATE", help="only meetings up to and on this day")
    how = parser.add_argument_group("how to quote")
    how.add_argument("--full", action="store_true", help="keep long answers whole")
    how.add_argument("--tidy", action="store_true", help="drop fillers and stutters")
    how.add_argument(
        "--anonymize", action="store_true", help="replace speakers' names with Speaker 1, 2, ..."
    )
    how.add_argument(
        "--rename",
        type=_renaming,
        action="append",
        default=[],
        metavar="OLD=NEW",
        help="replace a name wherever it occurs (may be repeated)",
    )
    how.add_argument("--link", default="", metavar="URL", help="link each time to the recording on the web")


def filter_of(args: argparse.Namespace) -> Filter:
    return Filter(
        open=args.open,
        asked_by=args.asked_by,
        answered_by=args.answered_by,
        type=QuestionType(args.type) if args.type else None,
        include_procedural=args.all,
        words=args.words,
    )


def style_of(args: argparse.Namespace) -> Style:
    return Style(
        full=args.full,
        tidy=args.tidy,
        rename=dict(args.rename),
        anonymize=args.anonymize,
        link=web_address(args.link),
    )


def _renaming(text: str) -> tuple[str, str]:
    old, _, new = (part.strip() for part in text.partition("="))
    if not old or not new:
        raise argparse.ArgumentTypeError(f"“{text}” is not of the form OLD=NEW")
    return old, new

"""`qabrowser search FOLDER WORDS`: the exchanges of a folder of meetings that hold these words."""

import argparse
from dataclasses import replace
from pathlib import Path

from qabrowser.analysis import METHODS
from qabrowser.cli.terminal import progress_bar, warn
from qabrowser.cli.values import iso_date, positive
from qabrowser.document import Options
from qabrowser.errors import QABrowserError
from qabrowser.library.database import IndexLost
from qabrowser.library.library import Library
from qabrowser.library.query import Query
from qabrowser.library.records import Hit, Meeting, State
from qabrowser.library.results import as_json, as_markdown
from qabrowser.summary import Outcome
from qabrowser.summary.filter import name_parts


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="its new and changed meetings are analysed first")
    add("words", nargs="+", metavar="WORDS", help="""all must occur; a phrase is written '"like this"'""")
    add(
        "--format",
        type=str.lower,
        choices=("md", "json"),
        default="md",
        help="Markdown (the default) or JSON",
    )
    add("--person", metavar="NAME", help="only exchanges in which this person asked or answered")
    add("--since", type=iso_date, metavar="DATE", help="only meetings on or after this day (YYYY-MM-DD)")
    add("--until", type=iso_date, metavar="DATE", help="only meetings on or before this day")
    add("--open", action="store_true", help="only questions with no answer found")
    add("--limit", type=positive, metavar="N", help="print only the best N")
    add("--method", choices=METHODS, metavar="NAME", help="as for `qabrowser analyze`")


def run(args: argparse.Namespace) -> None:
    if not args.folder.is_dir():
        raise QABrowserError(
            f"{args.folder} {'is not a folder' if args.folder.exists() else 'does not exist'}."
        )
    if args.since and args.until and args.since > args.until:
        raise QABrowserError(f"--since {args.since} is later than --until {args.until}.")
    library = Library(args.folder, Options(method=args.method))
    outcomes = (Outcome.OPEN,) if args.open else ()
    query = Query(" ".join(args.words), since=args.since, until=args.until, outcomes=outcomes)
    try:
        meetings, hits = _search(library, query, args)
    except IndexLost:
        meetings, hits = _search(library, query, args)
    for meeting in meetings:
        if meeting.state in (State.UNREADABLE, State.UNTRANSCRIBED):
            where = meeting.path.relative_to(library.folder)
            warn(f"qabrowser: {where} was not searched: {meeting.problem or 'it has no transcript.'}")
    if args.format == "json":
        print(as_json(hits, library.folder), end="")
    else:
        print(as_markdown(hits, library.folder, query.text, complete=len(hits) != args.limit), end="")


def _search(library: Library, query: Query, args: argparse.Namespace) -> tuple[list[Meeting], list[Hit]]:
    with progress_bar() as progress:
        library.refresh(progress)
    if not (meetings := library.meetings()):
        raise QABrowserError(f"{args.folder} holds no meetings.")
    if args.person:
        query = replace(query, people=_labels_of(args.person, meetings))
    return meetings, library.search(query, args.limit)


def _labels_of(typed: str, meetings: list[Meeting]) -> tuple[str, ...]:
    """Every name with these parts: over many meetings, one person goes by several."""

    names = {name for meeting in meetings for name in meeting.people}
    if labels := tuple(name for name in names if name_parts(typed) <= name_parts(name)):
        return labels
    raise QABrowserError(f"Nobody called “{typed}” speaks in these meetings.")

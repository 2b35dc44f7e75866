"""`qabrowser analyze`: from transcripts, recordings and folders to summaries or labels."""

import argparse
import datetime
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from qabrowser import document, faults, summary
from qabrowser.analysis import DEFAULT_METHOD, METHODS
from qabrowser.cli import terminal
from qabrowser.cli.batch import Input, Journal, Sources, Tally, gather, numbered_names, output_names
from qabrowser.cli.folders import require_folder
from qabrowser.cli.summary_options import add_summary_options, filter_of, style_of
from qabrowser.cli.transcribe import add_speech_options
from qabrowser.cli.values import output_path
from qabrowser.errors import QABrowserError
from qabrowser.meeting import Analysis, Transcript
from qabrowser.progress import Progress, stage
from qabrowser.summary.exporting import check_options
from qabrowser.summary.summarizing import styled, verbatim

Use = Callable[[Input, Analysis, document.Document], None]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE... [options]"
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a transcript, a recording, or a folder of them"
    )
    output = parser.add_argument_group("output")
    output.add_argument(
        "--format",
        type=str.lower,
        choices=summary.FORMATS,
        metavar="FORMAT",
        help="a summary as md (the default), html, docx or csv; all labels as json, table, eaf or textgrid",
    )
    output.add_argument(
        "--output",
        "-o",
        type=output_path,
        metavar="PATH",
        help="a folder for one file a meeting, or a file such as notes.docx for them all (default: print)",
    )
    output.add_argument("--overwrite", action="store_true", help="replace earlier exports without asking")
    analysis = parser.add_argument_group("analysis")
    analysis.add_argument("--audio", type=Path, metavar="FILE", help="the recording, if it is not found")
    analysis.add_argument(
        "--method", choices=METHODS, metavar="NAME", help=f"{', '.join(METHODS)} (default: {DEFAULT_METHOD})"
    )
    analysis.add_argument(
        "--keep-segments", action="store_true", help="take each row or cue as one utterance"
    )
    analysis.add_argument(
        "--fresh", action="store_true", help="ignore labels, corrections and stored results"
    )
    analysis.add_argument("--annotator", metavar="NAME", help="use this annotator's corrections")
    add_summary_options(parser)
    add_speech_options(parser)


def run(args: argparse.Namespace) -> int:
    to_file = _names_a_file(args.output, args.format)
    args.format = args.format or (summary.format_of(args.output) if to_file else "md")
    check_options(args.format, filter_of(args), style_of(args))
    job = _Job(args, to_file)
    if args.output and not to_file:
        job.write_each()
    elif job.several:
        job.write_digest()
    else:
        job.write_one()
    if job.several:
        terminal.warn(job.tally.sentence(args.output))
    return 1 if job.tally.failed else 0


def _names_a_file(output: Path | None, format: str | None) -> bool:
    if output is None or output.is_dir():
        return False
    if format and output.suffix.lower() == summary.FORMATS[format].suffix.lower():
        return True
    if named := summary.format_of(output):
        if format:
            raise QABrowserError(f"{output} is named as a {named} file, but the format is {format}.")
        return True
    suffixes = [summary.FORMATS[format].suffix] if format else [".md", ".html", ".docx", ".csv"]
    require_folder(output, f"a name that ends in {' or '.join(suffixes)}")
    return False


class _Job:
    def __init__(self, args: argparse.Namespace, to_file: bool) -> None:
        self._args = args
        self._inputs = gather(args.files, None if to_file else args.output)
        self.several = len(self._inputs) > 1 or any(item.found for item in self._inputs)
        self.tally = Tally()
        if self.several and (args.audio or args.link):
            raise QABrowserError(
                f"{'--audio' if args.audio else '--link'} belongs to one meeting, not several."
            )
        if not args.output and args.format == "docx" and sys.stdout.isatty():
            raise QABrowserError("A Word document cannot be printed: give --output a folder or a file name.")
        self._options = document.Options(
            method=args.method,
            keep_segments=args.keep_segments,
            fresh=args.fresh,
            annotator=args.annotator,
            recordings=(args.audio,) if args.audio else None,
            speech_model=args.speech_model,
            download=args.download,
        )
        self._sources = Sources(self._inputs)

    def write_one(self) -> None:
        exports: list[bytes] = []
        self._each(self._inputs, lambda _, analysis, opened: exports.append(self._export(analysis, opened)))
        if not exports:
            raise QABrowserError(f"{self._inputs[0].path} is not dated within --since and --until.")
        self._deliver(exports[0], self._args.output)

    def write_digest(self) -> None:
        args, quoted = self._args, []
        if not summary.FORMATS[args.format].summary:
            raise QABrowserError(
                f"A {args.format} file holds one meeting: give --output a folder for several."
            )

        def add(item: Input, analysis: Analysis, opened: document.Document) -> None:
            quoted.append(verbatim(analysis, filter_of(args), args.full))

        self._each(self._inputs, add)
        if quoted:
            self._deliver(summary.render(styled(quoted, style_of(args)), args.format), args.output)

    def write_each(self) -> None:
        args = self._args
        names = output_names(self._inputs, summary.FORMATS[args.format].suffix)
        targets = {item.path: args.output / name for item, name in zip(self._inputs, names, strict=True)}
        # For a meeting whose file would give away a name that is replaced inside it.
        unnamed = dict(zip(targets, (args.output / name for name in numbered_names(names)), strict=True))
        settings = {name: value for name, value in vars(args).items() if name != "overwrite"}
        journal = Journal(f"{Path.cwd()} {settings} {document.analysis_version(args.method)}", args.annotator)
        left = [
            item
            for item in self._inputs
            if not any(journal.has(item.path, choice[item.path]) for choice in (targets, unnamed))
        ]
        self.tally.done_before = len(self._inputs) - len(left)

        def write(item: Input, analysis: Analysis, opened: document.Document) -> None:
            target = targets[item.path]
            name = str(target.relative_to(args.output).with_suffix(""))
            if style_of(args).hides_names_in(name, analysis.transcript.people):
                target = unnamed[item.path]
            self._deliver(self._export(analysis, opened), target)
            journal.add(item.path, target)

        self._each(left, write)
        journal.finish()

    def _each(self, inputs: Sequence[Input], use: Use) -> None:
        with terminal.progress_bar() as progress:
            for number, item in enumerate(inputs):
                share = stage(progress, number / len(inputs), (number + 1) / len(inputs))
                label = f"{number + 1} of {len(inputs)}, {item.path.name}" if self.several else ""
                try:
                    self._analyse(item, use, _labelled(share, label))
                except Exception as error:
                    # Not even a fault of ours with one file may cost the rest of a long batch.
                    if not self.several:
                        raise
                    self.tally.failed += 1
                    foreseen = isinstance(error, QABrowserError | OSError)
                    message = str(error) if foreseen else faults.report(error)
                    terminal.warn(f"qabrowser: {item.located(message)}")

    def _analyse(self, item: Input, use: Use, progress: Progress) -> None:
        args = self._args
        progress(0.0, "Reading")
        if item.found and item.found.date and not self._in_range(item.found.date):
            self.tally.other_days += 1
            return
        opening = item.read(lambda path: document.read_meeting(path, self._options, stage(progress, 0, 0.05)))
        if opening is None:
            self.tally.not_transcripts += 1
            return
        date = opening.transcript.date or (item.found.date if item.found else None)
        if not opening.needs_transcription and not self._in_range(date):
            self.tally.other_days += 1
            return
        # A folder may hold many hours of sound: that is transcribed only on request.
        if opening.needs_transcription and item.found and not (args.speech_model or args.download):
            self.tally.recordings += 1
            return
        opening.require_recording()
        with closing(opening), opening.analyse(stage(progress, 0.05, 1)) as opened:
            notices = list(opened.notices)
            if args.annotator and not (args.fresh or opened.corrections):
                notices.append(f"{item.path.name} has no corrections by “{args.annotator}”.")
            if args.anonymize and not opened.analysis.transcript.people:
                notices.append(f"{item.path.name} names no speakers, so --anonymize replaced no name.")
            if args.rename and not self.several:
                for name in style_of(args).unused_renames(opened.transcript):
                    notices.append(
                        f"Nobody called “{name}” is in {item.path.name}, so that --rename did nothing."
                    )
            for notice in notices:
                terminal.warn(f"qabrowser: {item.located(notice) if self.several else notice}")
            self._sources.add(opened.sources)
            use(item, item.titled(opened.analysis), opened)
        self.tally.done += 1

    def _in_range(self, date: datetime.date | None) -> bool:
        since, until = self._args.since, self._args.until
        if date is None:
            return not (since or until)
        return (since or date) <= date <= (until or date)

    def _require_speakers(self, transcript: Transcript) -> None:
        chosen = filter_of(self._args).among(transcript.speakers)
        for name in (chosen.asked_by, chosen.answered_by):
            if name and name not in transcript.speakers:
                known = (
                    f"its speakers are {', '.join(transcript.people)}"
                    if transcript.people
                    else "it has no names"
                )
                raise QABrowserError(f"Nobody called “{name}” speaks in {self._inputs[0].path}: {known}.")

    def _export(self, analysis: Analysis, opened: document.Document) -> bytes:
        args, media = self._args, opened.recordings[0] if opened.recordings else None
        if not self.several:
            self._require_speakers(analysis.transcript)
        return summary.export(analysis, args.format, filter_of(args), style_of(args), media=media)

    def _deliver(self, data: bytes, path: Path | None) -> None:
        if path is None:
            terminal.output(data)
            return
        sources = self._sources.to_keep_from(path)
        try:
            summary.write_export(path, data, sources=sources, overwrite=self._args.overwrite)
        except summary.ExportExists:
            if not terminal.confirm(f"{path} already exists. Replace it?"):
                raise QABrowserError(
                    f"{path} already exists and was kept: --overwrite replaces it."
                ) from None
            summary.write_export(path, data, sources=sources, overwrite=True)


def _labelled(progress: Progress, label: str) -> Progress:
    return (lambda share, activity: progress(share, label)) if label else progress

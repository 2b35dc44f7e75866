"""`qabrowser transcribe`: from a recording to WebVTT."""

import argparse
from contextlib import closing
from pathlib import Path

from qabrowser import audio, formats, transcribe
from qabrowser.cli import terminal
from qabrowser.cli.folders import require_folder
from qabrowser.cli.values import output_path
from qabrowser.errors import QABrowserError
from qabrowser.meeting import Analysis
from qabrowser.summary import ExportExists, write_export
from qabrowser.summary.exporting import check_destination


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s RECORDING... [options]"
    parser.add_argument(
        "recordings", nargs="*", type=Path, metavar="RECORDING", help="an audio or video file"
    )
    parser.add_argument(
        "--tracks", action="store_true", help="the files are one meeting, each named for its speaker"
    )
    parser.add_argument(
        "--transcript",
        type=Path,
        metavar="FILE",
        help="keep this transcript's text, and add the exact times or the speakers that it lacks",
    )
    parser.add_argument(
        "--output", "-o", type=output_path, metavar="PATH", help="a .vtt file, or a folder (default: print)"
    )
    parser.add_argument("--overwrite", action="store_true", help="replace an existing file")
    # The child process comes in here, since a frozen app has no other program to start.
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    add_speech_options(parser)


def add_speech_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("transcription")
    group.add_argument(
        "--speech-model",
        metavar="NAME",
        help=f"{', '.join(transcribe.SPEECH_MODELS)}, or a folder (default: {transcribe.DEFAULT_MODEL})",
    )
    group.add_argument("--download", action="store_true", help="fetch missing models from Hugging Face")


def run(args: argparse.Namespace) -> int:
    if args.worker:
        from qabrowser.transcribe.worker import serve

        serve()
        return 0
    if not args.recordings:
        raise QABrowserError("Name a recording to transcribe (see `qabrowser transcribe --help`).")
    meetings = [args.recordings] if args.tracks else [[path] for path in args.recordings]
    targets = _targets(meetings, args)
    if len(meetings) == 1:
        _write(meetings[0], targets[0], args)
        return 0
    failed = False
    for paths, target in zip(meetings, targets, strict=True):
        try:
            _write(paths, target, args)
        except (transcribe.DownloadNeeded, transcribe.NotInstalled):
            raise
        except QABrowserError as error:
            terminal.warn(f"qabrowser: {error}")
            failed = True
    return int(failed)


def _targets(meetings: list[list[Path]], args: argparse.Namespace) -> list[Path | None]:
    """Where each meeting goes. Mistakes are refused now, and not after an hour's work."""
    output: Path | None = args.output
    one_file = output is None or (output.suffix.lower() == ".vtt" and not output.is_dir())
    if len(meetings) > 1 and (one_file or args.transcript):
        raise QABrowserError(
            "Several recordings need --tracks if they are one meeting, or else a folder as --output."
        )
    if output is None:
        return [None]
    if not one_file:
        require_folder(output, "a name that ends in .vtt")
    targets = [output if one_file else output / f"{paths[0].stem}.vtt" for paths in meetings]
    if len({target.name.casefold() for target in targets}) < len(targets):
        raise QABrowserError(f"Two of the recordings have the same name, so both cannot go to {output}.")
    for target in targets:
        check_destination(target, filter(None, [*args.recordings, args.transcript]))
    return list(targets)


def _write(paths: list[Path], target: Path | None, args: argparse.Namespace) -> None:
    written = formats.read(args.transcript).transcript if args.transcript else None
    recording = audio.open_recording(paths if args.tracks else audio.find_tracks(paths[0]) or paths)
    for notice in recording.notices:
        terminal.warn(f"qabrowser: {notice}")
    with closing(recording), terminal.progress_bar(paths[0].name) as progress:
        model, download = args.speech_model, args.download
        if written is None:
            result = transcribe.transcribe(recording, model, download=download, progress=progress)
        else:
            improve = transcribe.add_speakers if transcribe.lacks_speakers(written) else transcribe.align
            result = improve(written, recording, model, download=download, progress=progress)
    data = formats.write(Analysis.unlabelled(result), "vtt")
    if target is None:
        terminal.output(data)
        return
    try:
        write_export(target, data, overwrite=args.overwrite)
    except ExportExists:
        raise QABrowserError(f"{target} already exists and was kept: --overwrite replaces it.") from None

"""The formats on offer, and saving an export without destroying anything."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from qabrowser.errors import QABrowserError
from qabrowser.meeting import Analysis
from qabrowser.meeting.exchange import Exchange
from qabrowser.storage import atomic_write, is_corrections_file
from qabrowser.summary.filter import Filter
from qabrowser.summary.page import page
from qabrowser.summary.summarizing import Digest, Style, Summary, summaries_in, summarize
from qabrowser.summary.writers.markdown import markdown_text
from qabrowser.summary.writers.web import html_page


class Format(NamedTuple):
    label: str
    suffix: str
    summary: bool
    """Whether it holds quoted exchanges. The others hold the whole transcript with its labels."""


FORMATS = {
    "md": Format("Markdown", ".md", True),
    "html": Format("Web page", ".html", True),
    "docx": Format("Word document", ".docx", True),
    "csv": Format("Spreadsheet (CSV)", ".csv", True),
    "json": Format("JSON", ".json", False),
    "table": Format("Labelled table", ".csv", False),
    "eaf": Format("ELAN", ".eaf", False),
    "textgrid": Format("Praat TextGrid", ".TextGrid", False),
}


class ExportExists(QABrowserError):
    """Another file is in the way, and may be replaced if the user agrees."""


def format_of(path: Path) -> str | None:
    """The first format with a file's suffix."""
    suffix = path.suffix.lower()
    return next((name for name, entry in FORMATS.items() if entry.suffix.lower() == suffix), None)


def markdown(content: Summary | Digest) -> str:
    return markdown_text(page(content))


def render(content: Summary | Digest, format: str = "md") -> bytes:
    match format:
        case "md":
            return markdown(content).encode()
        case "html":
            return html_page(page(content)).encode()
        case "docx":
            from qabrowser.summary.writers.word import word_document

            return word_document(page(content))
        case "csv":
            from qabrowser.summary.writers.spreadsheet import csv_file

            return csv_file(summaries_in(content))
    choices = ", ".join(name for name, entry in FORMATS.items() if entry.summary)
    raise QABrowserError(f"A summary cannot be written as “{format}”: choose from {choices}.")


def export(
    analysis: Analysis,
    format: str = "md",
    filter: Filter | None = None,
    style: Style | None = None,
    *,
    chosen: Iterable[Exchange] | None = None,
    media: Path | None = None,
) -> bytes:
    """A meeting in any of `FORMATS`. `media` is its recording, to which an ELAN file links."""
    check_options(format, filter or Filter(), style or Style())
    if FORMATS[format].summary:
        return render(summarize(analysis, filter, style, chosen=chosen), format)
    from qabrowser import formats

    return formats.write(analysis, format, media=media)


def check_options(format: str, filter: Filter, style: Style) -> None:
    """Refuses what a format would ignore, since someone would then share what they meant to leave out."""
    if format not in FORMATS:
        raise QABrowserError(f"There is no format called “{format}”: choose from {', '.join(FORMATS)}.")
    if not FORMATS[format].summary and (filter.description or style != Style(full=style.full)):
        raise QABrowserError(
            f"The {format} format holds the whole transcript as it is: to filter, tidy, rename or link, "
            "choose md, html, docx or csv."
        )


def check_destination(path: Path, sources: Iterable[Path] = ()) -> None:
    """Refuses a source file or a file of corrections, by whatever name or link it is reached."""
    if is_corrections_file(path) or is_corrections_file(path.resolve()):
        raise QABrowserError(f"{path} is a name kept for corrections: export under another one.")
    if path.is_dir():
        raise QABrowserError(f"{path} is a folder: export under another name.")
    if path.exists() and _is_source(path, [source for source in sources if source.exists()]):
        raise QABrowserError(
            f"{path} is a source file, which an export never replaces: choose another place."
        )


def _is_source(path: Path, sources: list[Path]) -> bool:
    """A transcript beside them is one too: Teams' `Weekly.docx` has the name of `Weekly.vtt`'s summary."""
    if any(map(path.samefile, sources)):
        return True
    if not format_of(path) or not any(path.parent.samefile(source.parent) for source in sources):
        return False
    from qabrowser import formats

    try:
        reading = formats.read(path)
    except QABrowserError:
        return False
    # An earlier export has labels, and any prose would pass for a transcript without names or times.
    return reading.analysis is None and bool(reading.transcript.speakers or reading.transcript.end)


def write_export(path: Path, data: bytes, *, sources: Iterable[Path] = (), overwrite: bool = False) -> None:
    """Writes the whole file or nothing. A file that already holds exactly this is left alone."""
    try:
        if path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data:
            return
        check_destination(path, sources)
        if path.exists() and not path.is_file():
            raise QABrowserError(f"{path} is not an ordinary file: export under another name.")
        if path.exists() and not overwrite:
            raise ExportExists(f"{path} already exists.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            file.write(data)
    except OSError as error:
        raise QABrowserError(f"{path} cannot be written: {error.strerror or error}.") from error

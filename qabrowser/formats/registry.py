"""The layouts that are read and written, and the one way into them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from qabrowser.formats import limits
from qabrowser.formats.language import is_english
from qabrowser.formats.native import JSON_LAYOUT
from qabrowser.formats.reading import Reading
from qabrowser.formats.source import Source
from qabrowser.formats.titles import title_and_date
from qabrowser.meeting import Analysis

SUFFIXES = (
    *(".vtt", ".srt", ".sbv", ".docx", ".txt", ".md", ".json"),
    *(".csv", ".tsv", ".xlsx", ".eaf", ".textgrid", ".stm"),
)


class Reader(NamedTuple):
    module: str
    """Has a `read(source) -> Reading | None`, where None passes the file on to the next reader."""
    sign: str = ""
    """A pattern that the text must hold, so that a module is imported only for files that may be its own."""


READERS = (
    Reader("recognisers", r'\A\s*((```|//).*\s+)?(\{\s*["}]|\[\s*[{\["\]])'),
    Reader("tiered.elan", r"(?i)\A\s*<(\?xml|!|annotation_document|html)"),
    Reader("tiered.textgrid", r'(?i)\A\s*.{0,40}"ooTextFile'),
    Reader("table.delimited", r"\A(?!\s*WEBVTT)"),
    Reader("text.captions"),
    Reader("text.stm"),
    Reader("text.turns"),
    Reader("text.prose"),
)

_OTHER_KINDS = {
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
_OUR_SUMMARY = (
    r"\s*(# )?Questions and answers(: .*)?(\n+.+){0,2}\n+(\d[\d,]* exchanges?\b|No exchanges were found)"
    r"|\s*# Search:.*\n+(\d[\d,]* exchanges?, best first|The best [\d,]+ exchanges?|No exchange matches)"
)


class Writer(NamedTuple):
    suffix: str
    module: str
    """Has a `write(analysis, media) -> bytes`."""


WRITERS = {
    "json": Writer(".json", "native"),
    "table": Writer(".csv", "table.writing"),
    "eaf": Writer(".eaf", "tiered.elan_writing"),
    "textgrid": Writer(".TextGrid", "tiered.textgrid"),
    "vtt": Writer(".vtt", "text.webvtt"),
}


def write(analysis: Analysis, name: str, *, media: Path | None = None) -> bytes:
    """A file in one of the `WRITERS`. `media` is the recording, for the layouts that link to it."""
    return import_module(f"{__package__}.{WRITERS[name].module}").write(analysis, media)


def load_bytes(path: Path | str) -> bytes:
    path = Path(path)
    source = Source(path.name or str(path))
    try:
        if path.exists() and not path.is_file():
            raise source.other_kind(f"is {'a folder' if path.is_dir() else 'a device'}, not a transcript")
        source.limit_size(path.stat().st_size)
        return path.read_bytes()
    except FileNotFoundError:
        raise Source(str(path)).unreadable("does not exist") from None
    except OSError as error:
        raise source.unreadable(f"cannot be opened: {(error.strerror or 'unknown error').lower()}") from None


def read(path: Path | str, *, tiers: Sequence[str] = ()) -> Reading:
    """The transcript in a file, whatever its extension. `tiers` chooses among `Reading.tiers`."""
    return read_bytes(load_bytes(path), path, tiers=tiers)


def read_bytes(data: bytes, name: Path | str, *, tiers: Sequence[str] = ()) -> Reading:
    """The transcript in a file's bytes. Its name or path gives messages, the title and the date."""
    source = Source(Path(name).name, data, tiers)
    source.limit_size(len(data))
    for magic, kind in _OTHER_KINDS.items():
        if data.startswith(magic):
            raise source.other_kind(f"is {kind}, which is not read: save it as .docx, .xlsx or plain text")
    reading = None
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from qabrowser.formats import office

        reading = office.read(source)
    return _finished(reading or _read_layout(source), source, name)


def read_text(text: str, title: str = "Pasted text") -> Reading:
    source = Source(title)
    source.limit_size(len(text))
    source.set_text(text.encode(errors="replace").decode())
    return _finished(_read_layout(source), source, title)


def _read_layout(source: Source) -> Reading:
    if not source.text.strip():
        raise source.other_kind("is empty")
    if re.match(_OUR_SUMMARY, source.text[:4096]):
        raise source.other_kind("is a summary exported from a meeting, not a transcript")
    for module, sign in READERS:
        if re.match(sign, source.text[:4096]) and (
            reading := import_module(f"{__package__}.{module}").read(source)
        ):
            return reading
    raise source.other_kind("is not a transcript in any layout that qabrowser knows")


def _finished(reading: Reading, source: Source, name: Path | str) -> Reading:
    transcript = reading.transcript
    source.limit(len(transcript), limits.UTTERANCES, "utterances")
    if reading.layout != JSON_LAYOUT:
        if not any(word.text for utterance in transcript for word in utterance.words):
            raise source.other_kind("holds no speech")
        title, date = title_and_date(name)
        transcript = replace(transcript, title=transcript.title or title, date=transcript.date or date)
    if not is_english(transcript):
        source.notice("does not seem to be in English, and question detection is for English only")
    analysis = reading.analysis and replace(reading.analysis, transcript=transcript)
    return replace(reading, transcript=transcript, analysis=analysis, notices=source.notices)

"""The Python API, which `qabrowser` exports. See docs/python-api.md."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from os.path import expanduser
from pathlib import Path

from qabrowser import summary
from qabrowser.document import Options, Pasted, read_meeting
from qabrowser.errors import QABrowserError
from qabrowser.meeting import Analysis, Transcript
from qabrowser.progress import Progress, unreported

AnyPath = str | PathLike[str]


@dataclass(frozen=True)
class Meeting:
    """An analysed meeting, with any corrections that were saved for it."""

    analysis: Analysis = field(repr=False)
    recordings: tuple[Path, ...]
    notices: tuple[str, ...]
    """What a person should be told, such as lines that could not be read."""
    _sources: tuple[Path, ...] = field(repr=False)

    @property
    def transcript(self) -> Transcript:
        return self.analysis.transcript

    @cached_property
    def exchanges(self) -> tuple[summary.Exchange, ...]:
        """Every question with its answer, procedural ones too, in spoken order."""
        return summary.exchanges(self.analysis)

    def markdown(self, filter: summary.Filter | None = None, style: "summary.Style | None" = None) -> str:
        return summary.export(self.analysis, "md", filter, style).decode()

    def export(
        self,
        path: AnyPath,
        format: str | None = None,
        filter: summary.Filter | None = None,
        style: "summary.Style | None" = None,
        *,
        overwrite: bool = False,
    ) -> None:
        """Write a file, by default in the format that its suffix names. A source file is never replaced."""
        path = _path(path)
        format = format or summary.format_of(path)
        if format is None:
            raise QABrowserError(
                f"The suffix of {path} names no format: give one of {', '.join(summary.FORMATS)}."
            )
        data = summary.export(self.analysis, format, filter, style, media=next(iter(self.recordings), None))
        summary.write_export(path, data, sources=self._sources, overwrite=overwrite)


def analyze(
    path: AnyPath | None = None,
    *,
    text: str | None = None,
    audio: AnyPath | Iterable[AnyPath] | None = None,
    offset: float | None = None,
    method: str | None = None,
    keep_segments: bool = False,
    fresh: bool = False,
    annotator: str | None = None,
    speech_model: str | None = None,
    download: bool = False,
    progress: Progress = unreported,
) -> Meeting:
    """Find the questions and answers in a transcript, a recording or a corrections file, or else in `text`.

    Raises `QABrowserError`, with one sentence that names the file and the cause.
    """
    if (path is None) == (text is None):
        raise TypeError("analyze() takes either a path or text=")
    tracks = [audio] if isinstance(audio, str | PathLike) else audio
    options = Options(
        method=method,
        keep_segments=keep_segments,
        fresh=fresh,
        recordings=None if tracks is None else tuple(map(_path, tracks)),
        offset=offset,
        annotator=annotator,
        speech_model=speech_model,
        download=download,
    )
    source = Pasted(text or "") if path is None else _path(path)
    with closing(read_meeting(source, options, progress)) as opening:
        opening.require_recording()
        with opening.analyse(progress) as document:
            return Meeting(document.analysis, document.recordings, document.notices, document.sources)


def _path(given: AnyPath) -> Path:
    """`Path.expanduser` would fail on a name that only begins with a tilde, like Word's `~$call.docx`."""
    return Path(expanduser(given))  # noqa: PTH111

"""The first phase of opening: reading the transcript and finding its recording. No model is loaded."""

import math
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from qabrowser import audio, formats
from qabrowser.audio.names import Name, parse_name
from qabrowser.document.attachments import Attachment, attached
from qabrowser.document.fingerprints import digest
from qabrowser.document.opening import Opening
from qabrowser.document.options import Options, Pasted
from qabrowser.document.origin import Origin, read_origin
from qabrowser.document.paths import corrections_path, kept_folder
from qabrowser.document.shelf import Shelf
from qabrowser.errors import QABrowserError
from qabrowser.formats.limits import HOURS
from qabrowser.meeting import Transcript
from qabrowser.progress import Progress, unreported
from qabrowser.storage import is_corrections_file


class SeveralTranscripts(QABrowserError):
    """Ask which one is meant, and pass it as `Options.transcript`."""

    def __init__(self, recording: Path, candidates: list[Path]) -> None:
        super().__init__(
            f"{recording.name} could go with {_either(candidates)}: open the transcript you mean."
        )
        self.candidates = tuple(candidates)


def read_meeting(
    source: Path | Pasted,
    options: Options | None = None,
    progress: Progress = unreported,
    read: Callable[..., formats.Reading] = formats.read,
) -> Opening:
    """Read a transcript, a recording, a corrections file or pasted text. `read` may have a file ready."""
    options = options or Options()
    progress(0.0, "Reading the transcript")
    if isinstance(source, Pasted):
        reading = formats.read_text(source.text, source.title)
        stand_in = kept_folder("meetings") / f"pasted-{digest(source.text)}"
        return replace(_opening(stand_in, reading, options, beside=False), path=None)
    if is_corrections_file(source):
        return _saved_file(source, options)
    if audio.is_recording(source):
        return replace(_recording(source, options), opened=source)
    options = _with_tiers(source, options)
    return _opening(source, read(source, tiers=options.tiers or ()), options)


def _with_tiers(transcript: Path, options: Options) -> Options:
    """Corrections anchor to the words of the tiers that they were made on."""
    if options.tiers is not None or not transcript.name:
        return options
    origin = read_origin(corrections_path(transcript, options.annotator))
    return replace(options, tiers=origin.tiers) if origin else options


def _saved_file(path: Path, options: Options) -> Opening:
    shelf = Shelf(path)
    saved = shelf.read()
    origin = saved.origin
    transcript = path.parent / (PureWindowsPath(origin.transcript).name or path.name)
    if origin.annotator and options.annotator and origin.annotator.casefold() != options.annotator.casefold():
        shelf = Shelf(corrections_path(transcript, options.annotator))
        own = shelf.path.name
        advice = (
            f"open {own} to go on with your own edits" if shelf.path.exists() else f"your edits go to {own}"
        )
        shelf.notices.append(f"{path.name} is {origin.annotator}'s file: {advice}.")
    elif not options.fresh:
        saved = shelf.resume() or saved
    remembered = attached(path) or _saved_attachment(path, origin)
    reading = formats.Reading(saved.analysis.transcript, saved.analysis)
    opening = _with_recording(Opening(path, options, reading, shelf, saved=saved), transcript, remembered)
    return replace(opening, shift=opening.offset - origin.offset)


def _recording(path: Path, options: Options) -> Opening:
    if not path.is_file():
        raise QABrowserError(f"{path} does not exist.")
    found = [options.transcript] if options.transcript else audio.find_transcripts(path)
    if len(found) > 1:
        raise SeveralTranscripts(path, found)
    tracks = tuple(audio.find_tracks(path))
    notices: tuple[str, ...] = ()
    if found:
        options = _with_tiers(found[0], options)
        try:
            reading = formats.read(found[0], tiers=options.tiers or ())
        except formats.NotATranscript as error:
            if options.transcript:
                raise
            notices = (str(error),)
        else:
            recordings = options.recordings or (tracks if path in tracks else (path,))
            return _opening(found[0], reading, replace(options, recordings=recordings))
    return _lone_recording(path, options.recordings or tracks or (path,), options, notices)


def _lone_recording(
    path: Path, tracks: tuple[Path, ...], options: Options, notices: tuple[str, ...]
) -> Opening:
    from qabrowser import transcribe

    with closing(audio.open_recording(tracks)) as recording:
        kept = None if options.speech_model else transcribe.kept_transcript(recording)
    reading = formats.Reading(kept or Transcript((), *formats.title_and_date(path)))
    return Opening(
        path,
        options,
        reading,
        Shelf(corrections_path(path, options.annotator)),
        tracks,
        notices=notices,
        needs_transcription=kept is None,
    )


def _opening(path: Path, reading: formats.Reading, options: Options, beside: bool = True) -> Opening:
    shelf = Shelf(corrections_path(path, options.annotator))
    remembered = attached(path) or _saved_attachment(path, read_origin(shelf.path))
    opening = Opening(path, options, reading, shelf, notices=reading.notices)
    opening = _with_recording(opening, path if beside else None, remembered)
    return replace(opening, shift=opening.offset)


def _saved_attachment(path: Path, origin: Origin | None) -> Attachment:
    if origin is None:
        return Attachment()
    # A file from someone else must not make this machine reach for another's disk.
    names = [name for name in origin.recordings if not PureWindowsPath(name).anchor and "\0" not in name]
    recordings = tuple(path.parent / name for name in names)
    return Attachment(recordings if all(map(audio.is_recording, recordings)) else (), origin.offset)


def _with_recording(opening: Opening, transcript: Path | None, remembered: Attachment) -> Opening:
    """The options come first, then what a person once chose, then what lies beside the transcript."""
    options = opening.options
    chosen, earlier = (
        set(map(_identity, paths or ())) for paths in (options.recordings, remembered.recordings)
    )
    if chosen and earlier and chosen != earlier:
        remembered = Attachment()
    offset = remembered.offset if options.offset is None else options.offset
    if not math.isfinite(offset) or abs(offset) > HOURS * 3600:
        raise QABrowserError(f"A transcript cannot be shifted by more than {HOURS} hours.")
    opening = replace(opening, offset=offset)
    if options.recordings is not None:
        return replace(opening, recordings=options.recordings)
    missing = [recording for recording in remembered.recordings if not recording.is_file()]
    if remembered.recordings and not missing:
        return replace(opening, recordings=remembered.recordings)
    found = audio.find_recordings(transcript, next(iter(opening.reading.media), None)) if transcript else []
    notices = list(opening.notices)
    if missing and not found:
        notices.append(f"The recording {missing[0].name} is no longer where it was.")
    if len(found) > 1:
        notices.append(f"The recording could be {_either(found)}, so none is used until you choose.")
        return replace(opening, recording_candidates=tuple(found), notices=tuple(notices))
    return replace(opening, recordings=tuple(found), notices=tuple(notices))


def _identity(recording: Path) -> tuple[Path, Name]:
    """The same for the audio and the video of one recording, which need the same offset."""
    return recording.resolve().parent, parse_name(recording.resolve().name)


def _either(paths: list[Path]) -> str:
    return f"{', '.join(path.name for path in paths[:-1])} or {paths[-1].name}"

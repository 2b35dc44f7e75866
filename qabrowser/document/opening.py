"""The second phase of opening: from a transcript that has been read to a document."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from qabrowser import audio, formats
from qabrowser.document.fingerprints import (
    analysis_version,
    digest,
    method_name,
    transcript_digest,
    words_digest,
)
from qabrowser.document.options import Options
from qabrowser.document.origin import Origin
from qabrowser.document.paths import relative
from qabrowser.document.shelf import Shelf
from qabrowser.errors import QABrowserError
from qabrowser.meeting import Analysis, Transcript
from qabrowser.progress import Progress, stage, unreported

if TYPE_CHECKING:
    from qabrowser.document.document import Document
    from qabrowser.document.proposer import Proposer
    from qabrowser.document.saved import Saved

_LISTED = 3


@dataclass(frozen=True)
class Opening:
    """A meeting that can be shown, but is not analysed yet.

    It holds no file until its recording is used or it is analysed. From then on it must be closed.
    """

    path: Path | None
    """The transcript, or else the corrections file or the lone recording. None for pasted text."""
    options: Options
    reading: formats.Reading
    shelf: Shelf
    recordings: tuple[Path, ...] = ()
    recording_candidates: tuple[Path, ...] = ()
    """Where several could be the recording, and none was taken."""
    offset: float = 0.0
    shift: float = 0.0
    """The part of the offset that is not yet in the times of `reading`."""
    notices: tuple[str, ...] = ()
    needs_transcription: bool = False
    """The transcript is empty, and `analyse` would run speech recognition."""
    saved: "Saved | None" = None
    """A corrections file that is opened on its own."""
    opened: Path | None = None
    """The recording that was asked for, where it was not the transcript."""
    _closed: Event = field(default_factory=Event, init=False, repr=False, compare=False)

    @cached_property
    def transcript(self) -> Transcript:
        """As it was read, on the recording's clock."""
        return self._titled(self.reading.transcript.shifted(self.shift))

    @property
    def recording(self) -> "audio.Recording | None":
        """Opened on first use, which takes a moment. None if there is none or it cannot be read."""
        recording = self._recording
        if self._closed.is_set():  # A job may be opening it just as the meeting closes.
            self.close()
        return None if isinstance(recording, QABrowserError) else recording

    @cached_property
    def _recording(self) -> "audio.Recording | QABrowserError | None":
        try:
            return audio.open_recording(self.recordings) if self.recordings else None
        except QABrowserError as error:
            return error

    def require_recording(self) -> None:
        """Raise why a recording that was named, or is all there is, cannot be read."""
        is_needed = self.options.recordings or self.needs_transcription
        if is_needed and isinstance(self._recording, QABrowserError):
            raise self._recording

    def close(self) -> None:
        """Let go of the recording's files, now or once they are opened. It can still be read."""
        self._closed.set()
        recording = vars(self).get("_recording")
        if recording is not None and not isinstance(recording, QABrowserError):
            recording.close()

    def analyse(self, progress: Progress = unreported) -> "Document":
        # The window shows the transcript before any of these has loaded.
        from qabrowser.document.basis import Basis
        from qabrowser.document.document import Document
        from qabrowser.document.overlay import Overlay
        from qabrowser.document.restoring import restore, without_proposals
        from qabrowser.document.saved import Encoder
        from qabrowser.document.saver import Saver

        options = self.options
        if self.needs_transcription:
            transcript = self._titled(self._transcribed(stage(progress, 0.0, 0.95)))
            progress = stage(progress, 0.95, 1.0)
        else:
            transcript = self.transcript
        analysis, proposer = self._analysis(transcript, progress)
        progress(0.97, "Restoring corrections")
        saved = None if options.fresh else self.saved or self.shelf.load()
        origin = self._origin(analysis.transcript)
        overlay = Overlay(Basis(without_proposals(analysis) if options.blind else analysis))
        helper = None if options.blind else proposer
        notices = [*self.notices, *self._recording_notices(analysis.transcript), *self.shelf.notices]
        lost = restore(overlay, saved, origin, helper) if saved else []
        if lost:
            notices.append(self._lost_notice(lost))
        if self.saved and origin.proposer != analysis_version(options.method):
            origin = replace(origin, proposer="")
        saver = Saver(self.shelf, Encoder(overlay.basis, origin), overlay.analysis, overlay.corrections)
        return Document(self, origin, overlay, helper, saver, notices, lost)

    def _titled(self, transcript: Transcript) -> Transcript:
        return replace(
            transcript,
            title=self.options.title or transcript.title,
            date=self.options.date or transcript.date,
        )

    def _transcribed(self, progress: Progress) -> Transcript:
        from qabrowser import transcribe

        self.require_recording()
        assert self.recording
        model, download = self.options.speech_model, self.options.download
        return transcribe.transcribe(self.recording, model, download=download, progress=progress)

    def _analysis(self, transcript: Transcript, progress: Progress) -> tuple[Analysis, "Proposer"]:
        from qabrowser.document.proposer import Proposer

        method = method_name(self.options.method)
        if self.saved and not self.options.fresh:
            brought: Analysis | None = self.saved.basis()
        else:
            brought = None if self.options.fresh else self.reading.analysis
        if brought is None:
            return self._detected(self._improved(transcript), method, progress)
        shown = self._titled(brought.transcript.shifted(self.shift)) if self.saved else transcript
        return replace(brought, transcript=shown), Proposer(method, shown)

    def _improved(self, transcript: Transcript) -> Transcript:
        """With the times or speakers that were found in the recording earlier, if any were."""
        if self.recording is None or self.options.keep_segments:
            return transcript
        from qabrowser import transcribe

        return transcribe.with_kept(transcript, self.recording)

    def _detected(
        self, transcript: Transcript, method: str, progress: Progress
    ) -> tuple[Analysis, "Proposer"]:
        from qabrowser.analysis import analyze
        from qabrowser.document import cache
        from qabrowser.document.proposer import Proposer

        exact = transcript.end is not None and not any(utterance.approximate for utterance in transcript)
        heard = self.recording if exact else None
        keep, key = self.options.keep_segments, None
        if not self.options.fresh:
            key = digest(
                transcript_digest(transcript), heard and heard.fingerprint, keep, analysis_version(method)
            )
            if cached := cache.load_analysis(key, transcript):
                return cached, Proposer(method, cached.transcript, partial(cache.load_scores, key))
        final_rise = partial(_final_rise, heard) if heard else None
        analysis, scores = analyze(
            transcript, method, keep_segments=keep, final_rise=final_rise, progress=progress
        )
        if key:
            cache.store(key, transcript, analysis, scores)
        return analysis, Proposer(method, analysis.transcript, lambda: scores)

    def _origin(self, transcript: Transcript) -> Origin:
        options, folder = self.options, self.shelf.path.parent
        proposer = "blind" if options.blind else analysis_version(options.method)
        recordings = tuple(relative(recording, folder) for recording in self.recordings)
        if self.saved and not options.fresh:
            # On its own, the file is shown as it was saved, whichever model made its proposals.
            own = self.saved.origin
            return replace(
                own,
                recordings=recordings,
                offset=self.offset,
                # A shared file does not become the file of whoever edits it.
                annotator=own.annotator and (options.annotator or own.annotator),
                blind=options.blind,
                proposer=proposer if options.blind else own.proposer,
            )
        name = self.path.name if self.path else ""
        return Origin(
            name,
            words_digest(transcript),
            recordings,
            self.offset,
            options.annotator,
            options.blind,
            proposer,
            options.tiers or (),
        )

    def _recording_notices(self, transcript: Transcript) -> list[str]:
        if (recording := self.recording) is None:
            return [str(self._recording)] if self.recordings else []
        return list(filter(None, (*recording.notices, recording.overrun_notice(transcript.end))))

    def _lost_notice(self, lost: list[str]) -> str:
        listed = "; ".join(lost[:_LISTED]) + (f"; and {len(lost) - _LISTED} more" if lost[_LISTED:] else "")
        return (
            f"The transcript has changed, and these corrections could not be placed: {listed}. "
            f"They are still in {self.shelf.path.name}, which the next edit first copies to "
            f"{self.shelf.keep_earlier()}."
        )


def _final_rise(recording: "audio.Recording", start: float, end: float) -> bool | None:
    from qabrowser.audio.pitch import final_rise

    return final_rise(recording, start, end)

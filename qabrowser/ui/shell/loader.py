"""Opens meetings: the transcript at once, then the recording and the analysis in the background."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from qabrowser import audio, document
from qabrowser.document import Opening, Options, Pasted
from qabrowser.errors import QABrowserError
from qabrowser.ui import ahead, history
from qabrowser.ui.jobs import Job
from qabrowser.ui.options import preferred
from qabrowser.ui.positions import locate
from qabrowser.ui.shell.top_bar import meeting_title

if TYPE_CHECKING:
    from qabrowser.audio import Recording
    from qabrowser.document import Document
    from qabrowser.ui.window import MainWindow

Source = Path | Pasted
AS_FOUND = Options()
LONGEST_PAINT = 1.0
"""How many seconds heavy work waits for a paint, which a window out of sight never gets."""
LATE_PAINT = 0.08
"""The timeline paints after the lists, and would take twice as long if it had to share the interpreter."""


def _remember_pairing(opening: Opening) -> None:
    """A recording or a shift that the user chose holds whenever this transcript is opened."""
    options = opening.options
    is_chosen = options.recordings is not None or options.offset is not None
    is_playable = opening.recording is not None or not opening.recordings
    if is_chosen and is_playable and opening.path is not None and opening.path not in opening.recordings:
        # It is only a convenience: a full disk must not stop the analysis.
        with suppress(QABrowserError):
            document.attach(opening.path, opening.recordings, opening.offset)


class Loader(QObject):
    read = Signal()
    """The first step is over: there is a transcript to read, or there will be none."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.source: Source | None = None
        self.opening: Opening | None = None
        self._reading: Job | None = None
        self._resume_at: float | None = None

    def open(self, source: Source, options: Options = AS_FOUND, at: int | None = None) -> None:
        """Read a meeting. The one on show stays if that fails."""
        if self._reading:
            self._reading.cancel()
        options = preferred(options)
        name = source.name if isinstance(source, Path) else "the pasted text"

        def failed(error: QABrowserError) -> None:
            self.read.emit()
            if isinstance(error, document.SeveralTranscripts):
                message = f"Several transcripts could belong to “{name}”. Which one is it?"
                self.choose_file(
                    "Choose a transcript",
                    message,
                    error.candidates,
                    lambda path: self.open(source, replace(options, transcript=path), at),
                )
            else:
                self._window.show_error(str(error))

        self._reading = self._window.jobs.start(
            lambda progress: document.read_meeting(source, options, progress, ahead.read),
            lambda opening: self._show(source, opening, at),
            title=f"Opening {name}",
            failed=failed,
            cancelled=self.read.emit,
        )

    def reload(self) -> None:
        if self.source is not None and self.opening is not None:
            self.open(self.source, self.opening.options)

    def attach(self, recordings: Sequence[Path], offset: float) -> None:
        """Pair the transcript with recordings, its times moved by `offset`, now and whenever it is opened."""
        source, opening = self.source, self.opening
        if source is None or opening is None:
            return
        options = replace(opening.options, recordings=tuple(recordings), offset=offset)

        def check(progress: Job) -> None:
            """A file that cannot be played must not take the place of one that can."""
            if recordings:
                audio.open_recording(recordings).close()

        self._window.jobs.start(check, lambda _: self.open(source, options), meeting=True)

    def choose_file(
        self, title: str, message: str, paths: Sequence[Path], chosen: Callable[[Path], object]
    ) -> None:
        from qabrowser.ui import dialogs

        names = [path.name for path in paths]
        names = names if len(set(names)) == len(names) else [str(path) for path in paths]
        dialogs.choose(self._window, title, message, names, lambda index: chosen(paths[index]))

    def close(self) -> bool:
        """Close the meeting, unless a feature must first ask the user something."""
        if not self.release():
            return False
        self.source = self.opening = None
        self._session.begin(None, None)
        self._window.show_meeting()
        return True

    def release(self) -> bool:
        """Stop the meeting's jobs, save its last edits and remember the place in it."""
        if self.source is None:
            return True
        if not all(may_close() for may_close in self._window.before_close):
            return False
        self._window.jobs.cancel_meeting_jobs()
        if self.opening is not None:
            self.opening.close()
        path, opened = self._session.path, self._session.document
        if opened is not None:
            opened.close()
            # Pasted text has no file to come back to until it has been corrected.
            if path is None and opened.saver.state.path.exists():
                path = opened.saver.state.path
        if path is not None:
            history.remember(self._visit(path))
        self._window.notices.clear()
        return True

    def _visit(self, path: Path) -> history.Visit:
        session = self._session
        transcript, current = session.transcript, session.selection.current
        selected = transcript[current].anchor if transcript and current is not None else None
        playhead = self._resume_at if session.playhead is None else session.playhead
        top, tiers = self._window.transcript_view.place, self.opening and self.opening.options.tiers
        return history.Visit(path, meeting_title(session), top, selected, playhead, tiers or ())

    def _show(self, source: Source, opening: Opening, at: int | None) -> None:
        session, window = self._session, self._window
        is_same = source == self.source
        here, wanted = self._visit(Path()), session.filter
        if not self.release():
            return
        self.source, self.opening = source, opening
        path = opening.path and opening.path.absolute()
        session.begin(path, None if opening.needs_transcription else opening.transcript)
        visit = (here if is_same else history.last_visit(path)) or history.Visit(Path(), "")
        if path is not None:
            history.remember(visit._replace(path=path, title=meeting_title(session)))
        if is_same:
            session.set_filter(replace(wanted, words=""))
        window.show_meeting()
        self._resume_at = visit.playhead if at is None else None
        self._select(visit.selected_word if at is None else at)
        if at is None and visit.top_word is not None:
            window.transcript_view.go_to_place(visit.top_word)
        self._tell(opening.notices)
        self.read.emit()
        self._analyse(opening, visit.selected_word if at is None else at, go_there=at is not None)
        if opening.recording_candidates:
            message = "Several recordings could belong to this transcript. Which one is it?"
            self.choose_file(
                "Choose a recording",
                message,
                opening.recording_candidates,
                lambda path: self.attach([path], opening.offset),
            )

    def _analyse(self, opening: Opening, selected_word: int | None, go_there: bool) -> None:
        session, window = self._session, self._window
        first_selection, painted = session.selection, window.next_paint()

        def work(progress: Job) -> "Document | None":
            # Loading numpy, the decoder and the model would hold up the transcript's first paint.
            painted.wait(LONGEST_PAINT)
            if recording := opening.recording:
                recording.prepare()
            progress.publish(recording)
            _remember_pairing(opening)
            return None if opening.needs_transcription else opening.analyse(progress)

        def show_recording(recording: "Recording | None") -> None:
            session.set_recording(recording)
            if recording is not None and self._resume_at and not session.playing:
                session.set_following(False)
                session.set_playhead(min(self._resume_at, recording.duration))

        def done(opened: "Document | None") -> None:
            if opened is None:
                return
            is_untouched = session.selection == first_selection
            top_word = window.transcript_view.place
            session.set_document(opened)
            if is_untouched:
                self._select(selected_word)
            if go_there and is_untouched and (exchange := session.selected_exchange):
                if exchange.procedural:
                    session.set_filter(replace(session.filter, include_procedural=True))
                session.select_exchange(exchange)
            elif top_word is not None and not go_there:
                window.transcript_view.go_to_place(top_word)
            self._tell([notice for notice in opened.notices if notice not in opening.notices])
            shown = window.next_paint()

            def warm(progress: Job) -> None:
                shown.wait(LONGEST_PAINT)
                time.sleep(LATE_PAINT)
                session.prepare_search()
                opened.warm(progress)

            window.jobs.start(warm, failed=lambda error: self._tell([str(error)]), meeting=True)

        window.jobs.start(work, done, title="Finding the questions", partial=show_recording, meeting=True)

    def _select(self, word_id: int | None) -> None:
        transcript = self._session.transcript
        if transcript and word_id is not None and (position := locate(transcript, word_id)) is not None:
            self._session.select([position])

    def _tell(self, notices: Sequence[str]) -> None:
        has_tiers = self.opening is not None and len(self.opening.reading.tiers) > 1
        choose = {"Choose…": lambda: self._window.commands["meeting.tiers"].trigger()}
        for notice in notices:
            self._window.notices.show(notice, actions=choose if has_tiers and "tiers" in notice else None)

"""The state that all views share. They read its attributes, and change it only through its methods."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor

from qabrowser import summary
from qabrowser.meeting import Analysis, Transcript
from qabrowser.summary import Exchange, Filter
from qabrowser.ui.appearance import current_theme
from qabrowser.ui.positions import locate
from qabrowser.ui.search import Finder, Search
from qabrowser.ui.theme import Theme

if TYPE_CHECKING:
    from qabrowser.audio import Recording
    from qabrowser.document import Change, Document


class Selection(NamedTuple):
    utterances: tuple[int, ...] = ()
    current: int | None = None
    """The keyboard's cursor."""
    question: int | None = None
    """The active question. It stays while the cursor moves over sentences that have no label."""


class Session(QObject):
    meeting_changed = Signal()
    document_changed = Signal()
    analysis_changed = Signal()
    recording_changed = Signal()
    filter_changed = Signal()
    shown_changed = Signal()
    selection_changed = Signal()
    search_changed = Signal()
    following_changed = Signal()
    theme_changed = Signal()
    state_changed = Signal()
    """After any of the signals above, and when playback starts or stops."""
    playhead_moved = Signal()
    play_requested = Signal(float, object)
    seek_requested = Signal(float)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.playing = False
        self._forget()

    def _forget(self) -> None:
        self.path: Path | None = None
        self.document: Document | None = None
        self.analysis: Analysis | None = None
        self.change: Change | None = None
        """The edit that led to this analysis, if one did."""
        self.recording: Recording | None = None
        self.exchanges: Sequence[Exchange] = ()
        self.shown: Sequence[Exchange] = ()
        self.filter = Filter()
        self.selection = Selection()
        self.search = Search()
        self.playhead: float | None = None
        self.following = True
        self._finder = Finder()
        self._asking: dict[int, Exchange] = {}
        self._speaker_order: dict[str, int] = {}

    @property
    def transcript(self) -> Transcript | None:
        return self.analysis.transcript if self.analysis else None

    @property
    def theme(self) -> Theme:
        return current_theme()

    def speaker_colour(self, speaker: str | None) -> QColor:
        return self.theme.speaker(self._speaker_order.get(speaker or ""))

    # The meeting

    def begin(self, path: Path | None, transcript: Transcript | None) -> None:
        """Show another meeting, still without labels, or none at all."""
        self._forget()
        self.path = path
        self._take(None if transcript is None else Analysis.unlabelled(transcript))
        self._tell("meeting", "document", "recording", "analysis", "filter", "shown", "selection", "search")
        self.following_changed.emit()
        self.playhead_moved.emit()

    def show_transcript(self, transcript: Transcript) -> None:
        """Show a transcript that is still growing."""
        self._show(Analysis.unlabelled(transcript))

    def set_document(self, document: "Document | None") -> None:
        self.document = document
        if document is None:
            self._tell("document")
        else:
            document.subscribe(self._follow_edit)
            self._show(document.analysis, None, "document")

    def refresh(self) -> None:
        """Show the document's analysis, if it is not the one shown. Edits are followed without this."""
        if self.document is not None and self.document.analysis is not self.analysis:
            self._show(self.document.analysis)

    def set_recording(self, recording: "Recording | None") -> None:
        if recording is not self.recording:
            self.recording = recording
            self._tell("recording")

    def _follow_edit(self, change: "Change") -> None:
        self._show(change.after, change)

    def _show(self, analysis: Analysis, change: "Change | None" = None, *also: str) -> None:
        before, selection, search = self.transcript, self.selection, self.search
        self.change = change
        self._take(analysis)
        if before is not None and before is not analysis.transcript:
            self.selection = self._carried_over(selection, before, change)
            self.search = self._finder.find(analysis.transcript, search.text).near(search.position)
            if change and not {self.filter.asked_by, self.filter.answered_by, self.filter.person} <= {
                None,
                *analysis.transcript.speakers,
            }:
                self.set_filter(replace(self.filter, asked_by=None, answered_by=None, person=None))
        self.selection = self.selection._replace(question=self._active(self.selection.current))
        moved = ["selection"] if self.selection != selection else []
        self._tell("analysis", "shown", *moved, *(["search"] if self.search != search else []), *also)

    def _take(self, analysis: Analysis | None) -> None:
        if analysis is not None and analysis.transcript is not self.transcript:
            self._speaker_order = {name: order for order, name in enumerate(analysis.transcript.people)}
        self.analysis = analysis
        self.exchanges = summary.exchanges(analysis) if analysis and analysis.questions else ()
        self.shown = self.filter.apply(self.exchanges)
        self._asking = {q.utterance: exchange for exchange in self.exchanges for q in exchange.questions}

    def _carried_over(self, selection: Selection, before: Transcript, change: "Change | None") -> Selection:
        after = self.transcript
        if selection.current is None or not after:
            return Selection()
        if change is None:
            current = locate(after, before[selection.current].anchor, selection.current)
            return Selection() if current is None else Selection((current,), current)
        return Selection(
            tuple(sorted({change.moved(position) for position in selection.utterances})),
            change.moved(selection.current),
            None if selection.question is None else change.moved(selection.question),
        )

    # Exchanges and the selection

    def set_filter(self, wanted: Filter) -> None:
        if wanted != self.filter:
            self.filter = wanted
            self.shown = wanted.apply(self.exchanges)
            self._tell("filter", "shown")

    def exchange_at(self, position: int) -> Exchange | None:
        """The exchange that an utterance asks in, or else the latest that it answers in."""
        if position in self._asking or self.analysis is None:
            return self._asking.get(position)
        answered = self.analysis.answered_by.get(position)
        return self._asking.get(answered[-1].utterance) if answered else None

    @property
    def selected_exchange(self) -> Exchange | None:
        return None if self.selection.question is None else self._asking.get(self.selection.question)

    @property
    def selected_exchanges(self) -> list[Exchange]:
        """Those that the selected utterances belong to, in spoken order."""
        active = self.selected_exchange
        found = {
            exchange.position: exchange
            for position in self.selection.utterances
            if (exchange := active if active and position in active.answers else self.exchange_at(position))
        }
        return [found[position] for position in sorted(found)]

    def select(
        self, positions: Iterable[int], current: int | None = None, question: int | None = None
    ) -> None:
        utterances = tuple(sorted(set(positions)))
        if current is None and utterances:
            current = utterances[0]
        if question not in self._asking:
            question = self._active(current, is_range=len(utterances) > 1) if utterances else None
        selection = Selection(utterances, current, question)
        if selection != self.selection:
            self.selection = selection
            self._tell("selection")

    def select_exchange(self, exchange: Exchange) -> None:
        self.select(exchange.asked, exchange.position, exchange.position)

    def _active(self, current: int | None, is_range: bool = True) -> int | None:
        """The active question once the cursor is here. Extending a range never takes it elsewhere."""
        active = self.selected_exchange
        if current is None:
            return None
        if active and (is_range or (current in active.answers and current not in self._asking)):
            return self.selection.question
        if current in self._asking:
            return current
        if exchange := self.exchange_at(current):
            return exchange.asked[-1]
        return self.selection.question if active else None

    # Search

    def find(self, text: str, near: int = 0) -> None:
        """Mark the utterances with these words, go to the first from `near` on, and narrow the list."""
        if self.transcript is not None:
            self._go_to_hit(self._finder.find(self.transcript, text).near(near))
            self.set_filter(replace(self.filter, words=text.strip()))

    def prepare_search(self) -> None:
        """Fold the texts that the first keystroke would. It is a job's work, and changes nothing."""
        if (transcript := self.transcript) is not None:
            self._finder.texts(transcript)
            Filter(words="any", include_procedural=True).apply(self.exchanges)

    def step_to_hit(self, step: int) -> None:
        """Go to the next hit after the cursor, or with a negative step to the one before it."""
        self._go_to_hit(self.search.beyond(self.selection.current, step))

    def _go_to_hit(self, search: Search) -> None:
        self.search = search
        if search.position is not None:
            self.set_following(not self.playing)
            self.select([search.position])
        self._tell("search")

    # Sound

    def play(self, start: float, end: float | None = None) -> None:
        self.set_following(True)
        self.play_requested.emit(start, end)

    def play_utterances(self, positions: Iterable[int]) -> None:
        utterances = [self.transcript[position] for position in positions] if self.transcript else []
        if times := [time for u in utterances for time in (u.start, u.end) if time is not None]:
            self.play(min(times), max(times))

    def play_exchange(self, exchange: Exchange) -> None:
        if stretch := summary.heard(exchange):
            self.play(*stretch)

    def seek(self, seconds: float) -> None:
        self.set_following(True)
        self.seek_requested.emit(seconds)

    def set_playhead(self, seconds: float | None) -> None:
        if seconds != self.playhead:
            self.playhead = seconds
            self.playhead_moved.emit()

    def set_playing(self, playing: bool) -> None:
        if playing != self.playing:
            self.playing = playing
            self.set_following(self.following or playing)
            self._tell()

    def set_following(self, following: bool) -> None:
        if following != self.following:
            self.following = following
            self._tell("following")

    def _tell(self, *parts: str) -> None:
        for part in (*parts, "state"):
            getattr(self, f"{part}_changed").emit()

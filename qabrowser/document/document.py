"""An open meeting. Every change to it goes through `Document.apply`."""

import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from qabrowser.document.change import Change
from qabrowser.document.draft import Draft, Edit
from qabrowser.document.options import Options
from qabrowser.document.origin import Origin
from qabrowser.document.overlay import Overlay
from qabrowser.document.proposer import Proposer
from qabrowser.document.saver import Saver
from qabrowser.meeting import Analysis, Transcript
from qabrowser.meeting.corrections import Correction, Corrections
from qabrowser.progress import Progress, unreported

if TYPE_CHECKING:
    from qabrowser.audio import Recording
    from qabrowser.document.opening import Opening


class _Step(NamedTuple):
    """What puts the corrections back as they were."""

    name: str
    corrections: Mapping[int, Correction | None]
    speakers: Mapping[str, str]
    focus: int | None

    def shifted(self, seconds: float) -> "_Step":
        return self._replace(corrections={a: c and c.shifted(seconds) for a, c in self.corrections.items()})


class History(NamedTuple):
    """What can be undone and redone, without the rest of the document."""

    footing: object
    offset: float
    done: tuple[_Step, ...]
    undone: tuple[_Step, ...]


class Document:
    """For one thread at a time, apart from `warm`."""

    def __init__(
        self,
        opening: "Opening",
        origin: Origin,
        overlay: Overlay,
        proposer: Proposer | None,
        saver: Saver,
        notices: list[str],
        unplaced: list[str],
    ) -> None:
        self.opening = opening
        self.saver = saver
        self.notices = tuple(notices)
        self.unplaced = tuple(unplaced)
        """The given names and corrected utterances that a changed transcript has no place for."""
        self._origin = origin
        self._overlay = overlay
        self._proposer = proposer
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._listeners: list[Callable[[Change], None]] = []

    @property
    def analysis(self) -> Analysis:
        return self._overlay.analysis

    @property
    def transcript(self) -> Transcript:
        return self.analysis.transcript

    @property
    def corrections(self) -> Corrections:
        return self._overlay.corrections

    @property
    def path(self) -> Path | None:
        return self.opening.path

    @property
    def options(self) -> Options:
        return self.opening.options

    @property
    def recording(self) -> "Recording | None":
        return self.opening.recording

    @property
    def recordings(self) -> tuple[Path, ...]:
        return self.opening.recordings

    @property
    def offset(self) -> float:
        return self.opening.offset

    @property
    def sources(self) -> tuple[Path, ...]:
        """The files that an export must never replace."""
        opening = self.opening
        named = (opening.path, opening.opened, *opening.recordings, *opening.recording_candidates)
        return tuple(dict.fromkeys(filter(None, (*named, self.saver.state.path))))

    @property
    def undo_name(self) -> str | None:
        return self._done[-1].name if self._done else None

    @property
    def redo_name(self) -> str | None:
        return self._undone[-1].name if self._undone else None

    @property
    def history(self) -> History | None:
        if not self._done and not self._undone:
            return None
        return History(self._footing(), self.offset, tuple(self._done), tuple(self._undone))

    def resume(self, history: History) -> None:
        """Go on with the history of an earlier opening, if the meeting is as that left it."""
        # A corrections file that is opened on its own no longer knows what the corrections replaced.
        if self.opening.saved is None and history.footing == self._footing():
            shift = self.offset - history.offset
            self._done, self._undone = (
                [step.shifted(shift) if shift else step for step in steps]
                for steps in (history.done, history.undone)
            )

    def position_of(self, word_id: int) -> int:
        """Where the utterance is that has, or once had, this word as its anchor."""
        overlay = self._overlay
        if word_id in overlay.basis.places or word_id in self.corrections.utterances:
            return overlay.position_of(word_id)
        # A word that a person typed has no place of its own, and may have been deleted again.
        holding = (
            a for a, c in self.corrections.utterances.items() if any(w.id == word_id for w in c.words or ())
        )
        return next(map(overlay.position_of, holding), 0)

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        self._listeners.append(listener)

    def apply(self, edit: Edit) -> Change | None:
        """Make an edit as one step that can be undone. One that fails leaves the document as it was."""
        analysis, corrections = self.analysis, self.corrections
        draft = Draft(self._overlay, self._proposer)
        try:
            edit.run(draft)
        except BaseException:
            if draft.touched:
                self._overlay.update(
                    {a: corrections.utterances.get(a) for a in draft.touched}, corrections.speakers
                )
            raise
        old, new = corrections.utterances, self.corrections.utterances
        changed = {anchor: old.get(anchor) for anchor in draft.touched if old.get(anchor) != new.get(anchor)}
        if not changed and corrections.speakers == self.corrections.speakers:
            self._overlay.analysis = analysis
            return None
        self._done.append(_Step(edit.name, changed, corrections.speakers, draft.focus))
        self._undone.clear()
        return self._changed(self._done[-1], analysis)

    def undo(self) -> Change | None:
        return self._reverse(self._done, self._undone)

    def redo(self) -> Change | None:
        return self._reverse(self._undone, self._done)

    def warm(self, progress: Progress = unreported) -> None:
        """Do now, on any thread, what the first edit and its save would otherwise wait for."""
        progress(0.0, "Preparing for edits")
        _ = self._overlay.basis.places
        if self._proposer:
            self._proposer.prepare(progress)
        progress(1.0, "Preparing for edits")
        self.saver.prepare()

    def close(self) -> None:
        """Wait for the last save, and let others have the corrections file and the recording."""
        self._listeners.clear()
        self.saver.close()
        self.opening.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _footing(self) -> object:
        """All that the steps rest on: the words, their cut, the method, and the corrections without times."""
        return (
            self.saver.state.path,
            self._origin.words_digest,
            self._origin.proposer,
            [(utterance.anchor, utterance.speaker) for utterance in self._overlay.basis.utterances],
            self.corrections.shifted(-math.inf),
        )

    def _reverse(self, steps: list[_Step], opposite: list[_Step]) -> Change | None:
        if not steps:
            return None
        step, analysis, now = steps.pop(), self.analysis, self.corrections
        current = {anchor: now.utterances.get(anchor) for anchor in step.corrections}
        opposite.append(step._replace(corrections=current, speakers=now.speakers))
        self._overlay.update(step.corrections, step.speakers)
        return self._changed(step, analysis)

    def _changed(self, step: _Step, before: Analysis) -> Change:
        self.saver.schedule(self.analysis, self.corrections)
        change = Change(step.name, before, self.analysis, step.focus)
        for listener in self._listeners:
            listener(change)
        return change

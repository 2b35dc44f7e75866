"""The method's part in an edit: the likeliest answer to one question, given what the person has said."""

import threading
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from qabrowser.document.overlay import Overlay
from qabrowser.meeting import Question, Transcript
from qabrowser.progress import Progress, unreported

if TYPE_CHECKING:
    from qabrowser.analysis import Scores

# The method sees only this many utterances around the question, so an edit costs the same in any meeting.
CONTEXT = 16
REACH = 200


class Proposer:
    def __init__(
        self,
        method: str,
        transcript: Transcript,
        stored: Callable[[], "Scores | None"] = lambda: None,
    ) -> None:
        """`stored` gives the scores of the transcript's utterances, if they were computed before."""
        self._method = method
        self._transcript = transcript
        self._stored = stored
        self._scores: Scores | None = None
        self._preparing = threading.Lock()
        self._scoring = False

    def prepare(self, progress: Progress = unreported) -> "Scores":
        from qabrowser.analysis import load_method

        with self._preparing:
            method = load_method(self._method)
            self._scores = self._scores or self._stored()
            if self._scores is None:
                self._scoring = True
                try:
                    self._scores = method.score(self._transcript, None, progress)
                finally:
                    self._scoring = False
            return self._scores

    def link(
        self, overlay: Overlay, position: int, included: Collection[int], excluded: Collection[int]
    ) -> Question | None:
        """None while another thread is still reading the meeting, since the window cannot wait for that."""
        from qabrowser.analysis import Clamp, load_method, take

        if self._scoring:
            return None
        transcript = overlay.analysis.transcript
        first, stop = max(0, position - CONTEXT), min(position + REACH, len(transcript))
        scores = take(self.prepare(), [key[0] for key in overlay.keys[first:stop]])
        clamp = Clamp(*({n - first for n in part if position < n < stop} for part in (included, excluded)))
        nearby = transcript.with_utterances(transcript.utterances[first:stop])
        linked = load_method(self._method).link(nearby, scores, position - first, clamp)
        return replace(linked, utterance=position, answers=tuple(n + first for n in linked.answers))

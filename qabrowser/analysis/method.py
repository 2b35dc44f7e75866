"""What every method of finding questions and answers provides."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from qabrowser.meeting import Analysis, Question, Transcript
from qabrowser.progress import Progress

if TYPE_CHECKING:
    import numpy as np

Scores = dict[str, "np.ndarray"]
"""A method's slow work. Every array has one row for each utterance, so that `take` can regroup it."""

FinalRise = Callable[[float, float], bool | None]
"""Whether the speech between two times ends on a rising pitch. None where it cannot be told."""


class Clamp(NamedTuple):
    """The positions that a person has put into a question's answer, and those taken out of it."""

    included: Collection[int] = ()
    excluded: Collection[int] = ()


def take(scores: Scores, positions: Sequence[int]) -> Scores:
    """Scores for a transcript that was cut anew, given the old position of each new utterance."""
    return {name: rows.take(positions, axis=0) for name, rows in scores.items()}


class Method(Protocol):
    def sentences(self, transcript: Transcript, progress: Progress) -> Transcript:
        """The same words, cut into sentences."""

    def score(self, transcript: Transcript, final_rise: FinalRise | None, progress: Progress) -> Scores:
        """The slow step, worth caching."""

    def decode(self, transcript: Transcript, scores: Scores) -> Analysis:
        """The quick step: questions, answers and labels for the whole meeting."""

    def link(self, transcript: Transcript, scores: Scores, position: int, clamp: Clamp) -> Question:
        """The utterance at `position` taken as a question, with its best answer under the clamp.

        It takes a few milliseconds however long the meeting is, so it can follow every edit.
        """

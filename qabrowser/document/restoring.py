"""Laying saved corrections over a new analysis, whatever has changed in between."""

from dataclasses import replace

from qabrowser.document.basis import Basis
from qabrowser.document.carrying import by_own_speakers, carry_over, is_numbered
from qabrowser.document.draft import Draft
from qabrowser.document.origin import Origin
from qabrowser.document.overlay import Overlay
from qabrowser.document.proposer import Proposer
from qabrowser.document.saved import Saved
from qabrowser.meeting import Analysis, Label, Status, Utterance, clock
from qabrowser.meeting.corrections import Corrections

_LONGEST_QUOTE = 45


def restore(overlay: Overlay, saved: Saved, origin: Origin, proposer: Proposer | None) -> list[str]:
    """Put the corrections in the overlay, and describe those that could not be placed."""
    shift = origin.offset - saved.origin.offset
    corrections, lost = saved.corrections.shifted(shift), list[int]()
    same_words = saved.origin.words_digest == origin.words_digest and _fits(corrections, overlay)
    unchanged = same_words and not _renumbered(saved, overlay.basis)
    if not unchanged:
        corrections, lost = carry_over(corrections, saved.basis().transcript.shifted(shift), overlay.basis)
    overlay.update(corrections.utterances, corrections.speakers)
    if not unchanged or saved.origin.proposer != origin.proposer or _cut_anew(overlay):
        _propose_again(Draft(overlay, proposer))
    unplaced, names = set(lost), set(corrections.speakers.values())
    return [
        *(
            f"the name “{new}” for {old}"
            for old, new in saved.corrections.speakers.items()
            if new not in names
        ),
        *(_quoted(utterance) for utterance in saved.analysis.transcript if utterance.anchor in unplaced),
    ]


def without_proposals(analysis: Analysis) -> Analysis:
    """What a person who works blind may see."""
    questions = tuple(
        replace(
            question,
            answers=question.answers if question.answer_status is Status.CONFIRMED else (),
            confidence=None,
            answer_confidence=None,
        )
        for question in analysis.questions
        if question.status is Status.CONFIRMED
    )
    labels = tuple(Label(None, None, old.act, old.reviewed, old.note, old.tag) for old in analysis.labels)
    return Analysis(analysis.transcript, questions, labels)


def _fits(corrections: Corrections, overlay: Overlay) -> bool:
    """False for a file that was changed by hand and so names words that the transcript lacks."""
    places, corrected = overlay.basis.places, corrections.utterances
    return all(
        all(n in places for n in correction.source)
        and all(n in places or n in corrected for n in correction.answer.named)
        for correction in corrected.values()
    )


def _renumbered(saved: Saved, basis: Basis) -> bool:
    """Whether a name that was given to a numbered voice would now go to other words."""
    corrections = saved.corrections
    return any(map(is_numbered, corrections.speakers)) and any(
        corrections.speaker(basis.utterances[basis.places[utterance.anchor][0]].speaker) != utterance.speaker
        for utterance in by_own_speakers(saved.analysis.transcript, corrections)
        if utterance.anchor in basis.places
    )


def _cut_anew(overlay: Overlay) -> bool:
    """Whether a proposed sentence is no utterance any more. Only a person's choices fix their boundaries."""
    transcript = overlay.analysis.transcript
    proposed = (n for c in overlay.corrections.utterances.values() for n in c.answer.proposed)
    return any(transcript[overlay.position_of(anchor)].anchor != anchor for anchor in proposed)


def _propose_again(draft: Draft) -> None:
    overlay = draft.overlay
    undecided = [c for c in overlay.corrections.utterances.values() if c.question and not c.answer.decided]
    draft.put([replace(c, answer=draft.decoded(overlay.position_of(c.anchor), c.answer)) for c in undecided])


def _quoted(utterance: Utterance) -> str:
    text = utterance.text
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE].rstrip() + "…"
    return f"“{text}”" if utterance.start is None else f"{clock(utterance.start)} “{text}”"

"""Carrying corrections over to a transcript that has changed since they were made."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby

from qabrowser.document.basis import Basis
from qabrowser.document.matching import match_words, share_enough
from qabrowser.meeting import Transcript, Utterance, Word
from qabrowser.meeting.corrections import Correction, Corrections

# An utterance takes in up to this many new words at either end. More than that is another utterance.
_LONGEST_ADDITION = 4


def carry_over(corrections: Corrections, old: Transcript, basis: Basis) -> tuple[Corrections, list[int]]:
    """The corrections that found their words again, and the anchors of those that did not."""
    carrier = _Carrier(old, basis)
    placed = {anchor: carrier.place(correction) for anchor, correction in corrections.utterances.items()}
    anchors = {anchor: (new.anchor,) if new else () for anchor, new in placed.items()}
    carried = {}
    for new in filter(None, placed.values()):
        # What was only proposed is proposed again, by the method.
        answer = replace(new.answer, proposed=frozenset()).renamed(anchors)
        carried[new.anchor] = replace(new, answer=answer)
    speakers = carrier.renamed(corrections)
    return Corrections(carried, speakers), [anchor for anchor, new in placed.items() if not new]


def is_numbered(speaker: str) -> bool:
    """Whether a recogniser may have counted it off, as "Turn 3", "SPEAKER_01" or "Speaker B"."""
    return re.search(r"(\d|\b[A-Z])$", speaker) is not None


def by_own_speakers(transcript: Transcript, corrections: Corrections) -> Iterator[Utterance]:
    """The utterances that a person has not given to another speaker."""
    for utterance in transcript:
        correction = corrections.utterances.get(utterance.anchor)
        if correction is None or correction.speaker is None:
            yield utterance


def _reach(word_ids: Sequence[int]) -> int:
    return max(word_ids) - min(word_ids)


def _in_file_order(transcript: Transcript) -> list[Word]:
    return sorted([word for utterance in transcript for word in utterance.words], key=lambda word: word.id)


class _Carrier:
    def __init__(self, old: Transcript, basis: Basis) -> None:
        self._old, self._basis = old, basis
        words = _in_file_order(old), _in_file_order(basis.analysis.transcript)
        matched = match_words(*words)
        self._ids = matched if share_enough(len(matched), *words) else {}
        self._taken = set(self._ids.values())
        self._typed = count(min(0, *basis.places) - 1, -1)

    def place(self, correction: Correction) -> Correction | None:
        found = [self._ids[word_id] for word_id in correction.source if word_id in self._ids]
        if 2 * len(found) <= len(correction.source) - (len(correction.source) == 2):
            return None
        # In a passage that was replaced, common words turn up by chance, far apart.
        if _reach(found) > 2 * (_reach(correction.source) + _LONGEST_ADDITION):
            return None
        source = tuple(found) if correction.rank else tuple(self._with_additions(found))
        spoken = self._basis.joined(source)
        words = correction.words
        if words and not correction.rank and " ".join(word.text for word in words) == spoken.text:
            words = None
        elif words:
            words = tuple(
                w._replace(id=self._ids[w.id] if w.id in self._ids else next(self._typed)) for w in words
            )
        span = correction.span
        if span and spoken.start is not None and spoken.end is not None and not correction.rank:
            span = span if span[0] <= spoken.end and spoken.start <= span[1] else None
        return replace(correction, source=source, words=words, span=span)

    def renamed(self, corrections: Corrections) -> dict[str, str]:
        """Turns and voices are numbered anew in each transcription, so a name for one follows its words."""
        speakers = corrections.speakers if self._ids else {}
        given = {new for old, new in speakers.items() if is_numbered(old)}
        votes: defaultdict[str | None, Counter[str | None]] = defaultdict(Counter)
        for utterance in by_own_speakers(self._old, corrections) if given else ():
            for word in utterance.words:
                if word.id in self._ids:
                    row = self._basis.places[self._ids[word.id]][0]
                    votes[self._basis.utterances[row].speaker][corrections.speaker(utterance.speaker)] += 1
        names = {old: new for old, new in speakers.items() if not is_numbered(old)}
        for voice, counts in votes.items():
            name = counts.most_common(1)[0][0]
            if voice and is_numbered(voice) and name and name != voice and name in given:
                names[voice] = name
        return names

    def _with_additions(self, found: list[int]) -> Iterator[int]:
        """The words found, with the new or respelt ones among and around them."""
        places = self._basis.places
        for row, run in groupby(found, lambda word_id: places[word_id][0]):
            ids, own = [word.id for word in self._basis.utterances[row].words], set(run)
            first, last = min(places[n][1] for n in own), max(places[n][1] for n in own)
            first -= self._additions(ids[:first][::-1])
            last += self._additions(ids[last + 1 :])
            chosen = [
                word_id for word_id in ids[first : last + 1] if word_id in own or word_id not in self._taken
            ]
            self._taken.update(chosen)
            yield from chosen

    def _additions(self, outwards: list[int]) -> int:
        size = next((n for n, word_id in enumerate(outwards) if word_id in self._taken), len(outwards))
        return size if size <= _LONGEST_ADDITION else 0

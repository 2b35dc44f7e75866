"""Paragraphs of speech, with or without `Name:` and times: Google Meet, typed transcripts, plain text."""

import re
from collections import Counter
from collections.abc import Sequence

from qabrowser.formats import limits
from qabrowser.formats.cues import Cue, assemble, join_restarts, settle_clock
from qabrowser.formats.markup import speech, without_markdown
from qabrowser.formats.reading import Reading
from qabrowser.formats.source import Source, quoted
from qabrowser.formats.speakers import (
    DOCUMENT_LABELS,
    merge_typed_labels,
    number_turns,
    speaker_named,
    trusted_labels,
)
from qabrowser.formats.table.delimited import refuse_other_tables
from qabrowser.formats.text.other_documents import (
    is_spoken,
    reads_as_language,
    refuse_chat,
    refuse_jotting,
    refuse_notes,
)
from qabrowser.formats.text.paragraphs import (
    LEADING_TIME,
    SENTENCE_ENDS,
    Paragraph,
    with_names_above,
    with_other_labels,
    with_times_after_labels,
    without_list_marks,
)
from qabrowser.formats.text.preamble import is_not_speech, with_heading
from qabrowser.formats.times import CLOCK, clock_seconds

_INNER_TIME = re.compile(rf"\[({CLOCK})\]|[(#](\d\d?:\d\d:\d\d)(?:\)|-\d#)")
_ANY_TIME = re.compile(r"\A.{0,60}?\d(:\d\d|\.\d\d\.\d\d|\.\d+[\])])|\d:\d\d[\])]\Z")
_TRANSCRIPT_HEADING = re.compile(r"(?i)\W{0,9}((full|meeting) )?transcript(ion)?\W{0,9}")
_NOTES_HEADING = re.compile(r"(?i)\W{0,9}(\w+ )?(summary|notes|details|agenda|action items|next steps)\W*")
_CLOSING = re.compile(rf"(?i)(?:meeting|transcription) ended after ({CLOCK})\W*")


def read(source: Source) -> Reading | None:
    filled = [line for line in map(str.strip, source.lines) if line]
    # An early count, which leaves out lines that may be only a name or a time.
    source.limit(sum(line[-1] not in ":0123456789" for line in filled), limits.UTTERANCES, "utterances")
    refuse_chat(source, filled)
    paragraphs, length = _paragraphs(source.lines)
    paragraphs = with_times_after_labels(with_names_above(with_other_labels(_below_heading(paragraphs))))
    names = _names(paragraphs)
    labels = [paragraph.label for paragraph in paragraphs if paragraph.label in names]
    starts = sum(paragraph.start is not None for paragraph in paragraphs)
    if len(labels) < len(paragraphs) / 2 and not (starts and "\t" in filled[-1]):
        refuse_other_tables(source, filled)
    if not length and all(paragraph.text for paragraph in paragraphs) and starts <= len(paragraphs) / 2:
        refuse_notes(source, [source.lines[paragraph.position] for paragraph in paragraphs], labels)
    paragraphs = paragraphs[_after_fields(paragraphs, labels) :]
    paragraphs = paragraphs[_first_spoken(paragraphs, labels) :]
    said = [paragraph.rest if paragraph.label in names else paragraph.text for paragraph in paragraphs]
    if not reads_as_language(said) and not (labels and any(text.endswith("?") for text in said)):
        return None
    if source.data and not (labels or starts):
        refuse_jotting(source, said)
    cues = _cues(paragraphs, names)
    _notice_unread_times(source, cues)
    merge_typed_labels(cues)
    number_turns(cues)
    if length and cues and cues[0].start is None:
        cues[0].start, cues[0].approximate = 0.0, True  # Meet often leaves out its first mark.
    settle_clock(source, cues, _is_zooms_wall_clock(source, filled, cues))
    join_restarts(source, cues)
    transcript = with_heading(source, source.lines[: paragraphs[0].position], assemble(source, cues, length))
    return Reading(transcript, layout="Google Meet transcript" if length else "Text")


def _paragraphs(lines: Sequence[str]) -> tuple[list[Paragraph], float | None]:
    """Those that may be speech, and the meeting's length if Meet gave it."""
    filled = [(position, text) for position, line in enumerate(lines) if (text := line.strip())]
    front_matter = [n for n, (_, text) in enumerate(filled[:60]) if text == "---"]
    if len(front_matter) > 1 and front_matter[0] == 0 and re.match(r"[a-z_]+:", filled[1][1]):
        del filled[: front_matter[1] + 1]
    if len(filled) > 1 and filled[0][1].startswith("# ") and not _NOTES_HEADING.fullmatch(filled[0][1][:60]):
        del filled[0]
    length, kept = None, []
    for position, marked in filled:
        text = without_markdown(marked)
        if closing := _CLOSING.fullmatch(text[:80]):
            length = clock_seconds(closing[1])
        elif text and not is_not_speech(text):
            kept.append((position, text))
    texts = without_list_marks([text for _, text in kept])
    timed = sum(bool(LEADING_TIME.match(text)) for text in texts) > len(texts) / 3
    return [Paragraph.parsed(at, text, timed) for (at, _), text in zip(kept, texts, strict=True)], length


def _below_heading(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """What follows "Transcript", since notes above it can look just like speech."""
    first, turns, under_notes = 0, Counter[str](), False
    for position, paragraph in enumerate(paragraphs[:-1]):
        if _TRANSCRIPT_HEADING.fullmatch(paragraph.text):
            first, under_notes = position + 1, False
            turns.clear()
        under_notes |= bool(_NOTES_HEADING.fullmatch(paragraph.text[:60]))
        turns.update(trusted_labels([paragraph.label], usual=False) if paragraph.label else ())
        # Once people are talking, the word is a page's header or something that was said.
        if position > 1000 or (not under_notes and turns[paragraph.label] > 1):
            break
    return paragraphs[first:]


def _names(paragraphs: Sequence[Paragraph]) -> set[str]:
    spoken = [paragraph for paragraph in paragraphs if paragraph.text]
    labels = [paragraph.label for paragraph in spoken if paragraph.label]
    alone = sum(bool(paragraph.label) and not paragraph.rest for paragraph in spoken)
    names = trusted_labels(labels, usual=len(labels) > 0.6 * (len(spoken) - alone))
    named = [label for label in labels if label in names]
    # In a long text, a few colons that never recur are only punctuation.
    if len(named) == len(names) < len(spoken) / 4 and not any(p.label in names for p in spoken[:3]):
        return set()
    return names


def _after_fields(paragraphs: Sequence[Paragraph], labels: Sequence[str]) -> int:
    """Where a heading of fields ends, such as `Client: Acme`. They look like turns, but are no sentences."""
    turns, most = Counter(labels), len(labels) / 2
    starts = sum(paragraph.start is not None for paragraph in paragraphs)
    if not labels or (starts <= most and sum(p.text.endswith(SENTENCE_ENDS) for p in paragraphs) <= most):
        return 0
    first = 0
    for position, (_, text, start, end, label, value) in enumerate(paragraphs[:-1]):
        is_hours = starts == 1 and end is not None and not text
        is_turn = (start is not None and not is_hours) or (label in turns and not value)
        if is_turn or len(text) > 100 or re.search(r"[^\w):]$", text) or is_spoken(text):
            break
        once = turns[label] < 2
        is_title = all(word.isupper() or word.istitle() or not word.isalpha() for word in value.split())
        if (
            is_hours
            or re.fullmatch(DOCUMENT_LABELS, label.lower())
            or (value and once and starts > most)
            or (value and is_title and (once or " " in value))
        ):
            first = position + 1
    return first


def _first_spoken(paragraphs: Sequence[Paragraph], labels: Sequence[str]) -> int:
    """Where the speech begins, after any title and notes."""
    turns = Counter(labels)
    named = [n for n, paragraph in enumerate(paragraphs) if paragraph.label in turns]
    timed = [n for n, paragraph in enumerate(paragraphs) if paragraph.start is not None]
    if not named:
        above = paragraphs[: timed[0]] if len(timed) > 1 else []
        titles = all(len(p.text) < 100 and not p.text.endswith((".", "?", "!")) for p in above)
        return len(above) if titles else 0
    first = named[0]
    if any(_NOTES_HEADING.fullmatch(paragraph.text[:60]) for paragraph in paragraphs[:first]):
        first = next((n for n in named if turns[paragraphs[n].label] > 1), first)
    # A time is where speech starts, though the recogniser may not yet know whose.
    return min([first, *timed[:1]])


def _cues(paragraphs: Sequence[Paragraph], names: set[str]) -> list[Cue]:
    cues: list[Cue] = []
    speaker, mark, exact, new_voice = None, None, False, False
    for paragraph in paragraphs:
        text = paragraph.text
        if paragraph.label in names:
            speaker, text = speaker_named(paragraph.label), paragraph.rest
        elif text.startswith(">>"):
            speaker, text, new_voice = None, text.lstrip("> "), True
        if paragraph.start is not None:
            # A time on a line of its own is one of Meet's marks, which come whoever is speaking.
            mark, exact = paragraph.start, bool(paragraph.text) or not names
        runs = _INNER_TIME.split(text)
        for position in range(0, len(runs), 3):
            if position:
                mark, exact = clock_seconds(runs[position - 2] or runs[position - 1]), not runs[0].strip()
            if said := speech(runs[position]):
                cues.append(
                    Cue(said, speaker, mark, None, mark is not None and not exact, new_voice=new_voice)
                )
                mark, new_voice = None, False
        if cues and text and paragraph.end is not None:
            cues[-1].end = paragraph.end
    return cues


def _notice_unread_times(source: Source, cues: Sequence[Cue]) -> None:
    if any(cue.start is not None for cue in cues):
        return
    timed = [cue.text for cue in cues if _ANY_TIME.search(cue.text)]
    if len(timed) > max(2, len(cues) / 3):
        source.notice("has times that were read as speech: write them like “[0:04] Ann: …”", quoted(timed[0]))


def _is_zooms_wall_clock(source: Source, lines: Sequence[str], cues: Sequence[Cue]) -> bool:
    """Zoom's unnamed captions look like elapsed times, except that no recording starts an hour in."""
    if not cues or not all(re.match(r"\d\d:\d\d:\d\d ", line) for line in lines[:20]):
        return False
    return "closed_caption" in source.name or (cues[0].start or 0) >= 3600

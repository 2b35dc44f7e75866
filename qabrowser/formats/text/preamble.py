"""The titles, attendee lists and notes that stand above a transcript, and the notices within it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from qabrowser.formats.markup import without_markdown
from qabrowser.formats.source import Source
from qabrowser.formats.speakers import looks_like_name
from qabrowser.formats.titles import find_date, stamped_title
from qabrowser.meeting import Transcript

_BOILERPLATE = re.compile(
    r"(?i)this (editable )?transcript (was|is) .{0,30}(computer|generated).{0,120}|[-=_*—]{3,}|"
    r"people can also change the text after it was created\.?|transcribed by \S{0,40}otter\.ai\S?"
)
# Somebody may say that "Tom left the meeting", but then a recogniser adds a full stop.
_EVENT = re.compile(
    r"(?P<who>[^:]{1,80}?) ((joined|left) the (meeting|call|conversation)|"
    r"((started|stopped) (transcription|recording)|has (joined|left) the (meeting|call))\.?)"
)
_HEADING = re.compile(
    r"(?i)webvtt.*|(kind|language): ?\S+|x-timestamp-map.*|\W*(transcript|attendees)\W*|(\d+[hms] ?)+"
)


def is_not_speech(line: str) -> bool:
    """Whether the meeting service wrote this line."""
    if len(line) > 200:
        return False
    event = _EVENT.fullmatch(line)
    if event and event["who"] not in ("I", "We", "He", "She", "They", "You"):
        return looks_like_name(event["who"]) or line.endswith("transcription")
    return bool(_BOILERPLATE.fullmatch(line))


def with_heading(source: Source, lines: Sequence[str], transcript: Transcript) -> Transcript:
    """Take the title and date from the lines above the speech, and report any that might be missed."""
    filled = [(number, text) for number, line in enumerate(lines, 1) if (text := without_markdown(line))]
    if filled and filled[0][1].upper().startswith("WEBVTT"):
        # Everything here is WebVTT's own, unless a first cue has lost its timing line.
        filled = [entry for entry in _outside_comments(lines) if not entry[1].isdecimal()]
    top = [text for _, text in filled[:4]]
    title = next(filter(None, map(stamped_title, top)), "")
    if not title and filled and lines[filled[0][0] - 1].startswith("# ") and not _HEADING.fullmatch(top[0]):
        title = top[0][:200]
    unknown = [
        number
        for position, (number, text) in enumerate(filled)
        if not (_HEADING.fullmatch(text[:200]) or is_not_speech(text))
        and not (position < 2 and _is_title(text))
        and not (len(text) < 40 and find_date(text))
        and not (position > 0 and filled[position - 1][1].lower().strip(": ") == "attendees")
    ]
    if unknown:
        where = f"line {unknown[0]}" if len(unknown) == 1 else f"lines {unknown[0]} to {unknown[-1]}"
        source.notice("has text above its transcript that was not read as speech", where)
    return replace(transcript, title=title, date=next(filter(None, map(find_date, top)), None))


def _is_title(text: str) -> bool:
    """`Ann: Morning All` may be a field or a turn, so it is reported."""
    label, _, value = text.partition(": ")
    may_be_turn = value and looks_like_name(label) and not stamped_title(text)
    return len(text) < 100 and not text.endswith((".", "?", "!")) and not may_be_turn


def _outside_comments(lines: Sequence[str]) -> list[tuple[int, str]]:
    kept, opening = [], ""
    for number, line in enumerate(lines, 1):
        opening = (opening or line) if line else ""
        if line and (number == 1 or not opening.upper().startswith(("WEBVTT", "NOTE", "STYLE", "REGION"))):
            kept.append((number, line))
    return kept

"""Turns under a line with a name and a time: Teams, Otter, and Zoom's saved captions."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from qabrowser.formats.cues import Cue, assemble, join_restarts, settle_clock
from qabrowser.formats.escaping import decode_entities
from qabrowser.formats.markup import speech, without_markdown
from qabrowser.formats.reading import Reading
from qabrowser.formats.source import Source
from qabrowser.formats.speakers import could_be_name, looks_like_name, speaker_named
from qabrowser.formats.text.preamble import is_not_speech, with_heading
from qabrowser.formats.times import CLOCK, clock_seconds

_TIME = rf"(?P<time>{CLOCK})"
_ZOOM = re.compile(rf"\[(?P<name>.*)\]\s+{_TIME}")
_HEADINGS = (
    _ZOOM,
    re.compile(rf"(?P<name>\S(?:.*\S)?)(?:\s\s|\t)\s*{_TIME}"),
    re.compile(rf"(?P<name>\S(?:.*\S)?)\s*[\[(]{_TIME}(?: ?[-–] ?{CLOCK})?[\])]:?"),
)
# Speech can look like these too, so their names need more proof.
_LOOSE_HEADINGS = (
    re.compile(rf"(?P<name>\S(?:.*?\S)??)(?:,| [-–|•·])? {_TIME}"),
    re.compile(rf"[\[(@]?{_TIME}[\])]?\s+(?:[-–|] )?(?P<name>[^:]*[^:.?!,…])"),
)
_BARE_TIME = re.compile(rf"(?:(?:\d+ (?:hour|minute|second)s? ?)+)?{_TIME}")
_LONGEST_HEADING = 120


class _Heading(NamedTuple):
    name: str
    start: float | None
    size: int = 1
    """In lines."""


def read(source: Source) -> Reading | None:
    numbered = [(n, text) for n, line in enumerate(source.lines) if (text := without_markdown(line.strip()))]
    lines = [text for _, text in numbered]
    patterns = (*_HEADINGS, *_LOOSE_HEADINGS)
    found = [_headings(lines, pattern) for pattern in patterns]
    headings = max(*found, _stacked_headings(lines), key=len)
    if not headings or _outnumbered(lines, headings):
        return None
    wall_clock = headings is found[0] and all(lines[at].count(":") > 1 for at in headings)
    # Otter leaves a bare time where it has no name, even at the start.
    first = min(headings)
    first = next((at for at in range(first - 1) if re.fullmatch(r"0?0:\d\d", lines[at])), first)
    cues = _turns(lines, first, headings)
    settle_clock(source, cues, wall_clock)
    if not wall_clock:
        join_restarts(source, cues)
    transcript = with_heading(source, source.lines[: numbered[first][0]], assemble(source, cues))
    return Reading(transcript, layout="Zoom captions" if wall_clock else "Timed turns")


def _headings(lines: Sequence[str], pattern: re.Pattern[str]) -> dict[int, _Heading]:
    found = {
        position: _Heading(match["name"].strip(), clock_seconds(match["time"]))
        for position, line in enumerate(lines)
        if len(line) < _LONGEST_HEADING and ":" in line and (match := pattern.fullmatch(line))
    }
    if pattern not in _LOOSE_HEADINGS:
        return {at: heading for at, heading in found.items() if pattern is _ZOOM or _plausible(heading.name)}
    # A heading has speech under it, where `0:04 Okay` has the next time.
    found = {at: heading for at, heading in found.items() if _has_speech_under(lines, at)}
    return _with_proven_names(found)


def _plausible(name: str) -> bool:
    return could_be_name(name) and not re.search(r": |\t|[:,;]$", name)


def _has_speech_under(lines: Sequence[str], position: int) -> bool:
    return position + 1 < len(lines) and not re.match(rf"[\[(]?{CLOCK}", lines[position + 1])


def _with_proven_names(headings: dict[int, _Heading]) -> dict[int, _Heading]:
    counts = Counter(heading.name for heading in headings.values())
    names = {n for n, times in counts.items() if _plausible(n) and (times > 2 or looks_like_name(n))}
    proven = {at: heading for at, heading in headings.items() if heading.name in names}
    return proven if len(proven) > max(1, len(headings) / 2) else {}


def _stacked_headings(lines: Sequence[str]) -> dict[int, _Heading]:
    """A name and a time on lines of their own, as they are copied from the Teams window."""
    times = {
        position: clock_seconds(match["time"])
        for position, line in enumerate(lines)
        if len(line) < 60 and ":" in line and (match := _BARE_TIME.fullmatch(line))
    }
    found = []
    for step in (-1, 1):
        headings = {
            min(at, at + step): _Heading(lines[at + step], start, 2)
            for at, start in times.items()
            if 0 <= at + step < len(lines) and _has_speech_under(lines, max(at, at + step))
        }
        proven = _with_proven_names(headings)
        found.append({at: h for at, h in proven.items() if not h.name.endswith((".", "?", "!"))})
    return max(found, key=len)


def _outnumbered(lines: Sequence[str], headings: dict[int, _Heading]) -> bool:
    """Whether these are chance lines, such as a title with a time, in a transcript of another layout."""
    below = lines[min(headings) :]
    labelled = sum(looks_like_name(line[:100].partition(": ")[0]) for line in below if ": " in line[:100])
    timed = sum(bool(re.match(rf"[\[(]?{CLOCK}[\])]?\s", line)) for line in lines)
    # Speech that ends in its time looks like headings with nothing under them.
    trailing = sum(bool(re.search(rf"[.?!] ?[\[(]{CLOCK}[\])]$", line[-30:])) for line in lines)
    return max(labelled, timed / 2, trailing * 1.5) > len(headings) or len(below) < len(lines) / 50


def _turns(lines: Sequence[str], first: int, headings: dict[int, _Heading]) -> list[Cue]:
    names = {heading.name for heading in headings.values()}
    turns: list[tuple[_Heading, list[str]]] = []
    position = first
    while position < len(lines):
        line = lines[position]
        heading = headings.get(position) or _edited_heading(line, names)
        if heading:
            turns.append((heading, []))
        elif not is_not_speech(line):
            turns[-1][1].append(line)
        position += heading.size if heading else 1
    return [
        Cue(text, speaker_named(decode_entities(heading.name)), heading.start)
        for heading, said in turns
        if (text := speech(" ".join(said)))
    ]


def _edited_heading(line: str, names: set[str]) -> _Heading | None:
    """One that is spaced unlike the others, or has no name."""
    if len(line) >= _LONGEST_HEADING or ":" not in line:
        return None
    if match := _BARE_TIME.fullmatch(line):
        return _Heading("", clock_seconds(match["time"]))
    for pattern in (*_HEADINGS, _LOOSE_HEADINGS[0]):
        match = pattern.fullmatch(line)
        if match and (match["name"] in names or (" " in match["name"] and looks_like_name(match["name"]))):
            return _Heading(match["name"], clock_seconds(match["time"]))
    return None

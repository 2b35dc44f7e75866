"""The times in a table's columns, whatever their spelling and unit."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple
from unicodedata import normalize

from qabrowser.formats.cues import Cue, in_time_order, settle_clock
from qabrowser.formats.source import Source, quoted
from qabrowser.formats.table.columns import Column, Row, plain
from qabrowser.formats.times import DAY, clock_seconds, number, spelled_seconds, time_of_day

_BLANK = ("", "-", "–", "—", "n/a", "na", "nan", "null", "none", "#n/a")
_LONGEST_OVERLAPS = 20
"""Seconds."""


class _Times(NamedTuple):
    values: list[float | None]
    spellings: set[str]


def set_times(
    source: Source, cues: list[Cue], rows: Sequence[Row], columns: dict[str, Column], keep_order: bool
) -> None:
    if "start" not in columns and "end" not in columns:
        return
    cells: dict[str, list[str]] = {
        role: [normalize("NFKC", row.cells[columns[role].position]).lower().strip("[]() ") for row in rows]
        for role in ("start", "end", "duration")
        if role in columns
    }
    headings = {role: plain(columns[role].heading) for role in cells}
    if "end" not in cells:
        ranges = [re.split(r"(?<=\d) ?(?:-->|[-–—]) ?(?=\d+:\d)", cell) for cell in cells["start"]]
        if any(len(pair) == 2 and clock_seconds(pair[0]) is not None for pair in ranges):
            cells |= {"start": [pair[0] for pair in ranges], "end": ["".join(pair[1:2]) for pair in ranges]}
            headings["end"] = headings["start"]
    thousands = _thousands_mark(cells)
    times = {role: _column(source, cells[role], headings[role], rows, thousands) for role in cells}
    nothing: list[float | None] = [None] * len(rows)
    starts, ends, durations = (
        times[r].values if r in times else nothing for r in ("start", "end", "duration")
    )
    for cue, start, end, duration in zip(cues, starts, ends, durations, strict=True):
        cue.start = start
        cue.end = start + duration if end is None and start is not None and duration is not None else end
    if _was_sorted(cues):
        if keep_order:
            source.notice("is not in time order, and its rows were read as they stand: sort it by “start”")
        else:
            cues[:] = in_time_order(cues)
    spellings = set().union(*(column.spellings for role, column in times.items() if role != "duration"))
    if (scale := _scale(cues, spellings)) != 1:
        for cue in cues:
            cue.start = None if cue.start is None else round(cue.start * scale, 3)
            cue.end = None if cue.end is None else round(cue.end * scale, 3)
    elif spellings <= {"whole", "decimal"} and _too_fast(cues):
        source.notice("has times too close together to be seconds: write them like “1:05”")
    since_1970 = any(1e9 < (cue.start or 0) < 5e9 for cue in cues[:1])
    if since_1970 or spellings & {"time of day", "m:ss", "h:mm:ss", "h:mm:00"}:
        settle_clock(source, cues, "time of day" in spellings)


def _was_sorted(cues: Sequence[Cue]) -> bool:
    """By something other than time. Overlaps go back only a little, and a clock that restarts only once."""
    starts = [cue.start for cue in cues if cue.start is not None]
    back = [before - after for before, after in pairwise(starts) if after < before]
    if len(starts) < max(len(cues), 4) or sum(back) < _LONGEST_OVERLAPS:
        return False
    if len(back) > (len(starts) - 1) / 3 and sum(back) > max(starts) - min(starts):
        return True  # By its text or the like.
    speakers = [speaker for speaker, _ in groupby(cue.speaker for cue in cues)]
    changes = [(a.start or 0) > (b.start or 0) for a, b in pairwise(cues) if a.speaker != b.speaker]
    by_speaker = len(speakers) == len(set(speakers)) < len(cues) and 0 < sum(changes) == len(back)
    return by_speaker or starts == sorted(starts, reverse=True)


def _too_fast(cues: Sequence[Cue]) -> bool:
    """For anyone to have said these words in these times."""
    starts = [cue.start for cue in cues if cue.start is not None]
    words = sum(cue.size for cue in cues[:-1])
    return len(starts) > 3 and words > 30 and max(starts) - min(starts) < 0.03 * words


def _thousands_mark(columns: dict[str, list[str]]) -> str:
    """Whether `1,203` or `1.203` is over a thousand here, as the table's other numbers show."""
    numbers = "\n".join(cell for cells in columns.values() for cell in cells if ":" not in cell)
    decimal = {
        mark
        for mark in ",."
        if re.search(
            rf"(?m)[{mark}](\d{{1,2}}|\d{{4,}})$|(^0|\d{{4}}|[^{mark}\d\n]\d{{3}})[{mark}]\d+$", numbers
        )
    }
    if decimal:
        return "".join({",", "."} - decimal)

    def steps_back(mark: str) -> int:
        in_turn = (cell for row in zip(*columns.values(), strict=True) for cell in row[:2])
        values = [value for cell in in_turn if (value := number(cell, mark)) is not None]
        return sum(after < before for before, after in pairwise(values))

    return min(("", *(mark for mark in ",." if mark in numbers)), key=steps_back)


def _column(
    source: Source, cells: Sequence[str], heading: str, rows: Sequence[Row], thousands: str
) -> _Times:
    unit = 1000 if re.search(r"(?<!ss )(ms|msecs?|millis|milliseconds)$", heading) else 1
    minutes = bool(re.search(r"min(ute)?s?$", heading)) and heading not in ("xmin", "tmin")
    stated = unit > 1 or minutes or re.search(r" (s|secs?|seconds)$", heading)
    if unit > 1 and not thousands:
        thousands = "," if any("," in cell for cell in cells) else "."
    times = _Times([], set())
    unread = []
    for cell, row in zip(cells, rows, strict=True):
        if (value := number(cell, thousands)) is not None:
            value = value * 60 if minutes else value / unit
            spelling = "stated" if stated else "whole" if value.is_integer() else "decimal"
        elif (value := clock_seconds(cell)) is not None:
            spelling = "m:ss" if cell.count(":") == 1 else "h:mm:ss" if value % 60 else "h:mm:00"
        elif (value := spelled_seconds(cell)) is not None:
            spelling = "stated"
        elif (value := time_of_day(cell)) is not None:
            spelling = "time of day"
        elif cell not in _BLANK:
            unread.append(f"{quoted(cell)} in row {row.number}")
        times.values.append(value)
        if value is not None:
            times.spellings.add(spelling)
    if times.spellings == {"m:ss"}:
        _restore_hours(times.values)
    for place in unread:
        source.notice("has a time that cannot be read and was left out", place)
    return times


def _restore_hours(values: list[float | None]) -> None:
    """Excel saves `1:00:03.5` as `00:03.5`, so such times go round every hour."""
    hours, previous = 0, 0.0
    for position, value in enumerate(values):
        if value is not None:
            hours += 3300 < previous < 3600 and value < 300
            previous, values[position] = value, value + hours * 3600


def _scale(cues: Sequence[Cue], spellings: set[str]) -> float:
    """What to multiply by for seconds, where the pace of speech shows that the times are not seconds."""
    paces = [(c.end - c.start) / c.size for c in cues if c.start is not None and c.end is not None]
    if not paces:
        marks, words = [], 0
        for cue in cues:
            if cue.start is not None:
                marks.append((cue.start, words))
            words += cue.size
        paces = [(after - before) / (stop - first) for (before, first), (after, stop) in pairwise(marks)]
    forward = sorted(pace for pace in paces if pace > 0)
    if not forward:
        return 1
    pace = forward[(len(forward) - 1) // 2]
    if spellings <= {"whole", "decimal"}:
        # Recognisers count milliseconds, and spreadsheets count days.
        whole = spellings == {"whole"}
        return 0.001 if pace > (50 if whole else 150) else DAY if pace < 0.0002 else 1
    starts = [cue.start for cue in cues if cue.start is not None]
    too_fast = max(starts) - min(starts) < 0.1 * sum(cue.size for cue in cues[:-1])
    if spellings == {"m:ss"} and too_fast and min(starts) >= 5 * 60 and max(starts) < 24 * 60:
        return 60  # `14:02` is a time of day.
    if spellings == {"h:mm:00"} and len(forward) > 3 and 10 < pace < 60:
        return 1 / 60  # A spreadsheet took `1:09` for nine minutes past one.
    return 1

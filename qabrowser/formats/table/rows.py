"""A table's rows as a transcript, in their order, with any labels."""

import re
from collections.abc import Sequence

from qabrowser.formats import limits
from qabrowser.formats.cues import Cue, assemble
from qabrowser.formats.escaping import cell_text, one_line
from qabrowser.formats.label_fields import FIELDS, Fields, is_question_value, labelled
from qabrowser.formats.markup import speech
from qabrowser.formats.reading import Reading
from qabrowser.formats.source import Source, quoted
from qabrowser.formats.speakers import looks_like_name, merge_typed_labels, speaker_named, trusted_labels
from qabrowser.formats.table.columns import Column, Header, Row
from qabrowser.formats.table.timing import set_times
from qabrowser.formats.times import clock_seconds, number

_DITTOS = ('"', "“", "”", "''", "〃")


def read_rows(source: Source, headings: Sequence[str], header: Header, body: Sequence[Row]) -> Reading:
    """`body` is the rows under the header."""
    source.limit(len(body), limits.UTTERANCES, "utterances")
    rows = _filled(source, headings, header, body)
    columns = _columns(source, header, rows)
    _notice_unknown_headings(source, headings, header, rows)
    has_labels = _has_labels(source, columns, rows)
    # The project's own columns are kept to the letter, so that row numbers and words survive.
    exact = has_labels or {"start", "end", "speaker", "text"} <= {cell.strip().lower() for cell in headings}
    cues = _cues(rows, columns, exact)
    if not exact and "speaker" not in columns:
        _take_names_from_text(cues)
    set_times(source, cues, rows, columns, keep_order=exact)
    if not exact:
        cues = _spoken(cues)
    if not has_labels:
        merge_typed_labels(cues)
    fields = [_fields(row, columns) for row in rows] if has_labels else []
    for cue, labels in zip(cues, fields, strict=False):
        cue.approximate |= labels.get("timing", "").lower() == "approximate"
    transcript = assemble(source, cues)
    analysis = None
    if has_labels:
        analysis = labelled(source, transcript, fields, lambda position: f"row {rows[position].number}")
    return Reading(transcript, analysis, "Table", tiers=tuple(column.heading for column in header["text"]))


def _filled(source: Source, headings: Sequence[str], header: Header, body: Sequence[Row]) -> list[Row]:
    """The rows that hold something, each with a cell for every column."""
    names = [heading.strip() for heading in headings[: limits.COLUMNS]]
    timed = {column.position for role in ("start", "end", "duration") for column in header.get(role, ())}
    said = [column.position for role in ("text", "speaker", "question") for column in header.get(role, ())]
    rows = []
    for line, raw in body:
        cells = [cell.strip() for cell in raw[: len(names)]]
        if cells == names or _is_rule(cells):
            continue
        missing = range(len(cells), len(names))
        if any(cells) and header["text"][0].position in missing:
            source.notice("has a row that stops before its text and was skipped", f"row {line}")
            continue
        cells += [""] * len(missing)
        # A row of units says nothing, and neither does an empty one.
        if not any(cells[position] for position in said) and not re.search(
            r"\d", "".join(cells[n] for n in timed)
        ):
            continue
        if "status" in header and header["status"][0].position in missing:
            cells[header["status"][0].position] = "proposed"
            source.notice("has a row that stops before its status and counts as not reviewed", f"row {line}")
        rows.append(Row(line, cells))
    return rows


def _is_rule(cells: Sequence[str]) -> bool:
    """The line under a Markdown table's header."""
    return sum("-" in cell for cell in cells) > 1 and not "".join(cells).strip("-:")


def _columns(source: Source, header: Header, rows: Sequence[Row]) -> dict[str, Column]:
    """The one column for each role. Names such as `line` and `from` have two meanings, so contents count."""

    def numeric(column: Column) -> bool | None:
        cells = [cell for row in rows[:200] if (cell := row.cells[column.position])]
        numbers = sum(number(cell) is not None or clock_seconds(cell) is not None for cell in cells)
        return numbers > len(cells) / 2 if cells else None

    columns = {}
    for role, named in header.items():
        usable = [column for column in named if any(row.cells[column.position] for row in rows)] or named
        if role == "text":
            columns[role] = _text_column(source, [c for c in usable if not numeric(c)] or usable, rows)
        elif role in ("start", "end"):
            columns[role] = min(usable, key=lambda column: not numeric(column))
        else:
            columns[role] = usable[0]
    if "start" in columns and columns["start"].position == columns.get("speaker", (None,))[0]:
        del columns["speaker" if numeric(columns["start"]) else "start"]
    return columns


def _notice_unknown_headings(
    source: Source, headings: Sequence[str], header: Header, rows: Sequence[Row]
) -> None:
    """Times or names under a heading that says nothing, as one in another language, are not guessed at."""
    known = {column.position for named in header.values() for column in named}
    for position, heading in enumerate(headings[: limits.COLUMNS]):
        cells = [cell for row in rows[:200] if (cell := row.cells[position])]
        if position in known or len(cells) < 2:
            continue
        are_times = all(number(cell) is not None or clock_seconds(cell) is not None for cell in cells)
        if are_times and "start" not in header and not all(map(str.isdecimal, cells)):
            source.notice("has no column named “start”, so its times are not read", quoted(heading))
        elif (
            "speaker" not in header and 1 < len(set(cells)) < len(cells) and all(map(looks_like_name, cells))
        ):
            source.notice("has no column named “speaker”, so its names are not read", quoted(heading))


def _text_column(source: Source, columns: Sequence[Column], rows: Sequence[Row]) -> Column:
    for column in columns:
        if column.heading in source.tiers:
            return column
    rivals = [column for column in columns if column.rank == columns[0].rank]
    if len(rivals) > 1:
        names = quoted(*(column.heading for column in rivals))
        words = [{w for row in rows[:500] for w in row.cells[c.position].lower().split()} for c in rivals]
        if len(set.intersection(*words)) < len(set.union(*words)) / 2:
            raise source.unreadable(
                f"has several columns that could be the speech ({names}): name only the right one “text”"
            )
        source.notice(f"has the speech in several columns ({names}), of which the first was read")
    return rivals[0]


def _has_labels(source: Source, columns: dict[str, Column], rows: Sequence[Row]) -> bool:
    if "question" not in columns:
        return False
    values = [value for row in rows if (value := row.cells[columns["question"].position])]
    if "answers" in columns or any(map(is_question_value, values)):
        return True
    if values:
        source.notice("has a “question” column that holds no labels and was left out")
    return False


def _cues(rows: Sequence[Row], columns: dict[str, Column], exact: bool) -> list[Cue]:
    text_at = columns["text"].position
    speaker_at = columns["speaker"].position if "speaker" in columns else None
    known: dict[str, str | None] = {}
    speaker = None
    cues = []
    for _, cells in rows:
        if speaker_at is not None and (label := cells[speaker_at]) and (exact or label not in _DITTOS):
            if label not in known:
                known[label] = speaker_named(cell_text(label))
            speaker = known[label]
        text = cell_text(cells[text_at])
        cues.append(Cue(one_line(text) if exact else speech(text), speaker))
    return cues


def _take_names_from_text(cues: Sequence[Cue]) -> None:
    """Captions that were put into a table still begin with `Name:`."""
    labelled = [cue.text.partition(": ") for cue in cues]
    labels = [label for label, _, rest in labelled if rest]
    names = trusted_labels(labels, usual=True) if len(labels) > max(1, len(cues) / 2) else set()
    speaker = None
    for cue, (label, _, rest) in zip(cues, labelled, strict=True):
        if rest and label in names:
            speaker, cue.text = speaker_named(label), rest
        cue.speaker = speaker


def _spoken(cues: Sequence[Cue]) -> list[Cue]:
    """Without the rows that have no words. One that holds only a time marks the row after it."""
    spoken, mark = [], None
    for cue in cues:
        if cue.text:
            cue.start = mark if cue.start is None else cue.start
            spoken.append(cue)
        mark = None if cue.text else cue.start
    return spoken


def _fields(row: Row, columns: dict[str, Column]) -> Fields:
    return {
        name: cell_text(cell)
        for name, column in columns.items()
        if name in FIELDS and (cell := row.cells[column.position])
    }

"""Excel workbooks."""

import datetime
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import openpyxl

from qabrowser.formats import limits
from qabrowser.formats.reading import Reading
from qabrowser.formats.source import Source, quoted
from qabrowser.formats.table.columns import HEADER_WITHIN, Row, find_header
from qabrowser.formats.table.rows import read_rows

_SHEET_ROWS = 2**20
_FIRST_DAYS = datetime.datetime(1904, 1, 3)


def read_workbook(source: Source) -> Reading | None:
    """The first sheet that holds a transcript. For a single column, None, once the source has its text."""
    workbook = openpyxl.load_workbook(
        io.BytesIO(source.data), read_only=True, data_only=True, keep_links=False
    )
    sheets = sorted(
        workbook.worksheets, key=lambda s: (s.title not in source.tiers, s.sheet_state != "visible")
    )
    tops = {sheet: list(islice(_rows(sheet), HEADER_WITHIN)) for sheet in sheets}
    found = {sheet: entry for sheet in sheets if (entry := find_header(tops[sheet]))}
    found = found or {sheet: entry for sheet in sheets if (entry := find_header(tops[sheet], alone=True))}
    if not found:
        for sheet, rows in tops.items():
            if rows and all(sum(map(bool, row.cells)) == 1 for row in rows):
                source.set_text("\n".join(" ".join(row.cells) for row in islice(_rows(sheet), limits.LINES)))
                return None
        raise source.other_kind("has no sheet with a column of speech: name one “text” in a header row")
    sheet, *others = found
    if others:
        source.notice(
            f"also has transcripts on sheets that were not read: {quoted(*(s.title for s in others))}"
        )
    position, header = found[sheet]
    headings, *body = islice(_rows(sheet), position, position + limits.UTTERANCES + 2)
    names = headings.cells[: max(n for n, name in enumerate(headings.cells) if name) + 1]
    return read_rows(
        source, names, header, [Row(n, cells + [""] * (len(names) - len(cells))) for n, cells in body]
    )


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # The size that a sheet declares is often wrong.
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _SHEET_ROWS), 1):
        if values and any(cells := [_cell(value) for value in values[: limits.COLUMNS]]):
            yield Row(number, cells)


def _cell(value: Any) -> str:
    """As the cell would stand in a CSV."""
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds(), 3), 60)
        return f"{int(minutes // 60)}:{int(minutes % 60):02}:{seconds:06.3f}"
    if isinstance(value, datetime.datetime) and value < _FIRST_DAYS:
        return value.time().isoformat()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else repr(value)
    # Excel writes a carriage return as `_x000D_`, which openpyxl leaves as it is.
    return "" if value is None else re.sub("_x00[01][0-9A-Fa-f]_", " ", str(value))

"""CSV, TSV and their kin, with any separator."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from qabrowser.formats import limits
from qabrowser.formats.markup import without_markdown
from qabrowser.formats.reading import Reading
from qabrowser.formats.source import Source
from qabrowser.formats.table.columns import HEADER_WITHIN, Row, find_header
from qabrowser.formats.table.rows import read_rows

_SEPARATORS = ",;\t|"
_MOST_BROKEN_QUOTES = 100

csv.field_size_limit(limits.BYTES)


def read(source: Source) -> Reading | None:
    top = list(islice(((n, line) for n, line in enumerate(source.lines, 1) if line.strip()), HEADER_WITHIN))
    named_as_table = source.name.lower().endswith((".csv", ".tsv"))
    found = []
    for separator in _SEPARATORS:
        rows = [Row(n, _split(line[:5000], separator)) for n, line in top]
        if entry := find_header(rows, alone=named_as_table):
            found.append((entry[1], rows[entry[0]], separator, rows[entry[0] + 1 :]))
    if not found:
        return None
    header, headings, separator, sample = max(found, key=lambda entry: (len(entry[0]), len(entry[1].cells)))
    width = len(headings.cells)
    # "Name, time, text" may be somebody's sentence, so the rows below must have columns too.
    if not named_as_table and sum(len(row.cells) > 1 for row in sample) < len(sample) / 2:
        return None
    rows = list(islice(_rows(source, headings.number, separator, width), limits.UTTERANCES + 1))
    text_at = header["text"][0].position
    is_markdown = separator == "|" and not headings.cells[0].strip()
    for row in rows:
        # An Excel that expects another separator has each line in one cell, and quotes some as it saves.
        if len(row.cells) == 1 and len(cells := _split(row.cells[0], separator)) == width:
            row.cells[:] = cells
        if any(cell.strip() for cell in row.cells[width:]):
            if row.cells[text_at].isdecimal() and text_at > 0:
                raise source.unreadable(
                    f"has more cells than columns in row {row.number}: put decimal commas in quotation marks"
                )
            # Text typed without quotes was cut at its commas.
            stop = text_at + len(row.cells) - width + 1
            row.cells[text_at:stop] = [separator.join(row.cells[text_at:stop])]
            if text_at < width - 1:
                source.notice("has a row with extra cells, which were read as its text", f"row {row.number}")
        if is_markdown:
            row.cells[:] = map(without_markdown, row.cells)
    return read_rows(source, headings.cells, header, rows)


def _split(line: str, separator: str) -> list[str]:
    """One line's cells. Quotes that do not enclose a whole cell are part of the text."""
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, strict=True))
    except csv.Error:
        if separator == "\t":
            return line.split(separator)
        return next(csv.reader([line], delimiter=separator))


def _rows(source: Source, first: int, separator: str, width: int) -> Iterator[Row]:
    """The rows from this line on. A quote that is never closed spoils only its own line."""
    lines = source.lines
    # Whisper quotes nothing, so a quotation may open on one of its rows and close on another.
    if separator == "\t" and all(line.count("\t") == width - 1 for line in lines[first:] if line.strip()):
        numbered = enumerate(lines[first:], first + 1)
        yield from (Row(number, _split(line, separator)) for number, line in numbered if line.strip())
        return
    for _ in range(_MOST_BROKEN_QUOTES):
        offset = first
        padded = (f"{line}\n" for line in islice(lines, offset, None))
        reader = csv.reader(padded, delimiter=separator, strict=True)
        try:
            for cells in reader:
                if any(cells):
                    yield Row(first + 1, _requoted(cells, lines[first], separator))
                first = offset + reader.line_num
            return
        except csv.Error:
            if lines[first].count('"') % 2:
                source.notice("has a quotation mark that is never closed", f"row {first + 1}")
            yield Row(first + 1, _split(lines[first], separator))
            first += 1
    raise source.unreadable(f"has too many stray quotation marks to be read as a table, as in row {first}")


def _requoted(cells: list[str], line: str, separator: str) -> list[str]:
    """Allow for a space between a separator and an opening quote, as typists leave."""
    if any(cell.startswith(' "') for cell in cells) and line.count('"') % 2 == 0:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return cells


def refuse_other_tables(source: Source, lines: Sequence[str]) -> None:
    """A table with no known header must not pass for plain speech."""
    sample = [line[:5000] for line in lines[:200]]
    named_as_table = source.name.lower().endswith((".csv", ".tsv"))
    for separator in _SEPARATORS:
        widths = [len(_split(line, separator)) for line in sample]
        usual = max(widths, key=widths.count, default=0)
        tight = sum(bool(re.search(rf"[{separator}]\S", line)) for line in sample) > 0.8 * len(sample)
        regular = widths.count(usual) >= max(0.8 * len(widths), 2)
        if usual > 1 and ((regular and tight) or (named_as_table and (regular or tight))):
            raise source.other_kind(
                "is a table with no column of speech: it needs a header row that names one “text”, "
                "and any others “speaker”, “start” and “end”"
            )

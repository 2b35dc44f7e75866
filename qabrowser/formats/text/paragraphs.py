"""A paragraph of a typed transcript, taken apart into its time, its label and its words."""

import re
from collections import Counter
from typing import NamedTuple

from qabrowser.formats.escaping import decode_entities
from qabrowser.formats.markup import speech
from qabrowser.formats.speakers import looks_like_name, trusted_labels
from qabrowser.formats.text.other_documents import is_spoken
from qabrowser.formats.times import CLOCK, clock_seconds, spelled_seconds, time_of_day
from qabrowser.formats.titles import stamped_title

_HALF_OF_DAY = r"(?: ?(?:[AP]M\b(?! I\b)|pm\b|am(?=[\])]))|am\b)"  # Not "14:02:11 am I late?"
_TIME = rf"(?:\d\d(?:[:;]\d\d){{3}}|{CLOCK}|(?:\d{{1,2}}h ?)?(?:\d{{1,3}}m ?)?\d{{1,5}}(?:\.\d{{1,3}})?s\b)"
_TIMES = rf"(?P<start>{_TIME}{_HALF_OF_DAY}?)(?: ?(?:[-–]|-?->) ?(?P<end>{_TIME}))?"
LEADING_TIME = re.compile(
    rf"(?:(?P<bracket>[\[({{<]) ?|(?=\d+:)){_TIMES}(?(bracket) ?[\])}}>]:?\s*|(?:[:,]?\s+|$))(?:[-–|]\s+)?"
)
_LABELS = (
    re.compile(r"\[(?P<label>[^\[\]]{1,60})\]:?\s+"),
    re.compile(rf"(?P<label>[^\s:][^:]{{0,60}}?)(?:\s{{2,9}}|\t)(?=\d+:){_TIMES}\s+"),
    re.compile(
        r"(?:>>\s*|[-*•]\s+)?(?P<label>\S.{0,99}?)"
        rf"(?:(?:\s?[\[(]|,? (?:[-–|@] )?(?=\d+:)){_TIMES}[\])]?)?\s?[:：](?:\s+|$|(?=[A-Z][a-z' ]))"
    ),
)
_OTHER_LABEL = re.compile(
    rf"([QA])\.\s+|[(<]([^:()<>]{{1,40}})[)>] +|([^:]{{1,40}}?)(?: [-–—|] +|—| (?=[\[(]{CLOCK}[\])] ))"
)
_LIST_MARK = re.compile(r"(?:[-*•–>]|\d{1,5}[.)]?)\s+")
SENTENCE_ENDS = (".", "?", "!", "…")


class Paragraph(NamedTuple):
    position: int
    """Among the file's lines."""
    text: str
    """Without a leading time."""
    start: float | None = None
    end: float | None = None
    label: str = ""
    """What stands before a colon, which may or may not be a name."""
    rest: str = ""

    @classmethod
    def parsed(cls, position: int, line: str, timed: bool) -> "Paragraph":
        """`timed` says that lines usually begin with a time, so one that does is not just saying it."""
        if line.endswith("Transcript") and stamped_title(line):
            return cls(position, line)
        times = LEADING_TIME.match(line)
        text = line[times.end() :] if times else line
        if times and "\t" in text and ":" not in text.partition("\t")[0]:
            text = text.replace("\t", ": ", 1)  # The cells of a table that has no header.
        label = _label(text)
        if times and not (timed or times["bracket"] or label or not text):
            return cls(position, line)
        start, end = _span(times or label)
        if label is None:
            return cls(position, text, start, end)
        return cls(position, text, start, end, decode_entities(label["label"]), text[label.end() :])


def without_list_marks(lines: list[str]) -> list[str]:
    """For turns that are numbered, bulleted or quoted."""
    bare = {n: line[mark.end() :] for n, line in enumerate(lines) if (mark := _LIST_MARK.match(line))}
    turns = {n: text for n, text in bare.items() if _label(text) or LEADING_TIME.match(text)}
    if len(turns) <= max(1, sum(":" in line for line in lines) / 2):
        return lines
    # Unless nearly every line has one, a number that begins a further paragraph was spoken.
    changed = bare if len(bare) > 0.8 * len(lines) else turns
    return [changed.get(n, line) for n, line in enumerate(lines)]


def with_names_above(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Takes a name on a line of its own as a label, where such lines recur between spoken sentences."""
    short = {
        n: p.text
        for n, p in enumerate(paragraphs[:-1])
        if 0 < len(p.text) < 60 and not (p.label or p.text.endswith((*SENTENCE_ENDS, ",")))
    }
    seen, names = Counter(short.values()), trusted_labels(short.values(), usual=False)
    labels: dict[int, str] = {}
    for n, text in short.items():
        # The line under a name is speech, and the one above it may be a title.
        if text in names and n - 1 not in labels and (seen[text] > 1 or short.get(n + 1) not in names):
            labels[n] = text
    counts = Counter(labels.values())
    recurring = sum(times for name, times in counts.items() if times > 1 and looks_like_name(name))
    with_colons = sum(bool(paragraph.label) for paragraph in paragraphs)
    if len(counts) < 2 or recurring <= max(len(labels) / 2, len(paragraphs) / 10, with_colons):
        return paragraphs
    under = [paragraphs[n + 1].text for n in labels]
    if sum(text.endswith(SENTENCE_ENDS) for text in under) <= len(under) / 2 or not is_spoken(
        " ".join(under)
    ):
        return paragraphs
    return [p._replace(label=labels[n]) if n in labels else p for n, p in enumerate(paragraphs)]


def with_times_after_labels(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """`Ann: 10:30 suits me` is speech, unless most turns begin with a time."""
    turns = {n: LEADING_TIME.match(p.rest) for n, p in enumerate(paragraphs) if p.label}
    timed = {n: times for n, times in turns.items() if times and paragraphs[n].start is None}
    if len(timed) <= max(1, 0.6 * len(turns)):
        return paragraphs
    return [
        Paragraph(p.position, p.text, *_span(timed[n]), p.label, p.rest[timed[n].end() :])
        if n in timed
        else p
        for n, p in enumerate(paragraphs)
    ]


def with_other_labels(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Takes `Name - text` and a hearing's `Q. text` as labels, where most paragraphs begin that way."""
    matches = {n: match for n, p in enumerate(paragraphs) if (match := _OTHER_LABEL.match(p.text))}
    labels = {
        n: label for n, match in matches.items() if looks_like_name(label := match[match.lastindex or 0])
    }
    recurring = sum(times for times in Counter(labels.values()).values() if times > 1)
    with_colons = sum(bool(paragraph.label) for paragraph in paragraphs)
    if recurring <= len(paragraphs) / 2 or with_colons >= len(labels) / 2 or len(set(labels.values())) < 2:
        return paragraphs
    return [
        p._replace(label=labels[n], rest=p.text[matches[n].end() :]) if n in labels else p
        for n, p in enumerate(paragraphs)
    ]


def _label(text: str) -> re.Match[str] | None:
    if not re.search("[:：]|^\\[", text[:130]):
        return None
    match = next(filter(None, (pattern.match(text) for pattern in _LABELS)), None)
    return match if match and speech(match[0]) else None


def _span(stated: re.Match[str] | None) -> tuple[float | None, float | None]:
    times = stated.groupdict() if stated else {}
    return _seconds(times.get("start")), _seconds(times.get("end"))


def _seconds(text: str | None) -> float | None:
    if not text:
        return None
    if text[-1] in "Mm":
        return time_of_day(text.lower())
    return spelled_seconds(text) if text[-1] == "s" else clock_seconds(text.replace(";", ":"))

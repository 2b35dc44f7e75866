"""What a search found, written in its order of rank as Markdown or JSON."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from qabrowser.library.records import Hit, named
from qabrowser.meeting import clock
from qabrowser.summary import Outcome, Passage, Quotation, counted
from qabrowser.summary.page import Block, Kind, Run
from qabrowser.summary.summarizing import printable
from qabrowser.summary.writers.markdown import markdown_text

_NO_WORDS = Passage(None, None, False, ())


def as_markdown(hits: Sequence[Hit], folder: Path, words: str, complete: bool) -> str:
    found = counted(len(hits), "exchange")
    tally = f"{found}, best first." if complete else f"The best {found}."
    blocks = [
        Block(Kind.HEADING, [Run(f"Search: {printable(words)}")], 1),
        Block(Kind.ABOUT, [Run(tally if hits else "No exchange matches.")]),
    ]
    return markdown_text(blocks + [block for hit in hits for block in _blocks(hit, folder)])


def as_json(hits: Sequence[Hit], folder: Path) -> str:
    entries = [
        {
            "file": _file(hit, folder),
            "title": hit.meeting.title,
            "date": hit.meeting.day.isoformat() if hit.meeting.dated else None,
            "start": hit.start,
            "asker": hit.asker,
            "question": hit.question.text,
            "answerers": hit.answerers,
            "answer": hit.answer,
            "outcome": hit.outcome,
            "procedural": hit.procedural,
            "note": hit.note.text,
        }
        for hit in hits
    ]
    return json.dumps(entries, ensure_ascii=False, indent=2) + "\n"


def place(hit: Hit) -> str:
    """The meeting, its date and the time in it."""
    time = None if hit.start is None else clock(hit.start, hit.approximate)
    return " · ".join(filter(None, (hit.meeting.title, str(hit.meeting.day) * hit.meeting.dated, time)))


def _blocks(hit: Hit, folder: Path) -> Iterator[Block]:
    yield Block(Kind.ENTRY, [Run(place(hit))], 2)
    yield Block(Kind.QUESTION, _speech(named(hit.asker), hit.question.text))
    if hit.outcome is Outcome.ANSWERED:
        yield Block(Kind.ANSWER, _speech(named(*hit.answerers), hit.excerpt.text))
    else:
        yield Block(Kind.REMARK, [Run(Quotation(hit.outcome, _NO_WORDS).remark)])
        if hit.excerpt.text:
            yield Block(Kind.ASIDE, _speech("Said next: ", hit.excerpt.text))
    if hit.note.text:
        yield Block(Kind.ABOUT, [Run(f"Note: {hit.note.text}")])
    yield Block(Kind.REMARK, [Run(f"From {printable(_file(hit, folder))}")])


def _speech(name: str, text: str) -> list[Run]:
    words = " ".join(text.split())
    return [Run(name.strip(), strong=True), Run(f" {words}")] if name else [Run(words)]


def _file(hit: Hit, folder: Path) -> str:
    return hit.meeting.path.relative_to(folder).as_posix()

"""A meeting's summary as plain values, ready for any writer. Names are replaced here, and only here."""

import datetime
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from qabrowser.meeting import Analysis, QuestionType, Status, Transcript, is_turn
from qabrowser.meeting.exchange import Exchange, Relation
from qabrowser.summary.counts import talk
from qabrowser.summary.filter import Filter, speaker_meant
from qabrowser.summary.fluency import fluent
from qabrowser.summary.grouping import exchanges
from qabrowser.summary.links import web_address
from qabrowser.summary.names import Renaming
from qabrowser.summary.quotation import Passage, Quotation
from qabrowser.summary.quoting import Quoter

# XML cannot hold these, a terminal would obey some, and the last ones reverse the text that follows.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True, kw_only=True)
class Style:
    full: bool = False
    """Keep long answers whole."""
    tidy: bool = False
    """Drop fillers and stutters."""
    rename: Mapping[str, str] = field(default_factory=dict)
    """What to call people instead."""
    anonymize: bool = False
    """Call everybody else Speaker 1, Speaker 2 and so on."""
    link: str = ""
    """The recording's web address."""

    def replacements(self, meetings: Sequence[Sequence[str]]) -> dict[str, str]:
        """For the people of some meetings, each of whom has one number throughout."""
        names = {
            speaker_meant(typed, people): new for people in meetings for typed, new in self.rename.items()
        }
        others = dict.fromkeys(person for people in meetings for person in people if person not in names)
        numbers = {person: f"Speaker {number}" for number, person in enumerate(others, 1)}
        return numbers | names if self.anonymize else names

    def unused_renames(self, transcript: Transcript) -> list[str]:
        """Names to be replaced that neither speak nor are spoken. A typo would leave the real one showing."""
        people, said = transcript.people, "\n".join(utterance.text for utterance in transcript)
        return [
            typed
            for typed in self.rename
            if speaker_meant(typed, people) not in people
            and Renaming(people, {typed: "\0"}).text(said) == said
        ]

    def hides_names_in(self, text: str, people: Sequence[str]) -> bool:
        """Whether a file's name or the like holds a name that is replaced in a meeting of these people."""
        return Renaming(people, self.replacements([people])).text(text, cased=False) != text


@dataclass(frozen=True, slots=True)
class Entry:
    """One exchange of a summary."""

    position: int
    parent: int | None
    relation: Relation | None
    start: float | None
    end: float | None
    approximate: bool
    asker: str | None
    answerers: tuple[str, ...]
    quotation: Quotation
    procedural: bool
    types: tuple[QuestionType, ...]
    question_status: Status
    answer_status: Status
    unsure: bool
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Summary:
    title: str
    date: datetime.date | None
    seconds: float | None
    words: int
    people: tuple[str, ...]
    """Those who talked most come first."""
    entries: tuple[Entry, ...]
    quoted_words: int
    procedural_left_out: int
    selection: str = ""
    """How the exchanges were narrowed down, if they were."""
    tidied: bool = False
    renamed: bool = False
    link: str = ""


class Digest(NamedTuple):
    """The summaries of several meetings, under one heading."""

    title: str
    summaries: Sequence[Summary]


def summaries_in(content: Summary | Digest) -> Sequence[Summary]:
    return content.summaries if isinstance(content, Digest) else [content]


class Verbatim(NamedTuple):
    """A summary with the words and names as they were spoken. It keeps nothing else of its meeting."""

    summary: Summary
    people: tuple[str, ...]
    """In order of first appearance."""
    filter: Filter | None


def summarize(
    analysis: Analysis,
    filter: Filter | None = None,
    style: Style | None = None,
    *,
    chosen: Iterable[Exchange] | None = None,
) -> Summary:
    """The exchanges that pass the filter, or else the chosen ones, quoted in the given style."""
    style = style or Style()
    return styled([verbatim(analysis, filter, style.full, chosen=chosen)], style).summaries[0]


def verbatim(
    analysis: Analysis, filter: Filter | None, full: bool, *, chosen: Iterable[Exchange] | None = None
) -> Verbatim:
    transcript = analysis.transcript
    if chosen is None:
        filter, every = (filter or Filter()).among(transcript.speakers), exchanges(analysis)
        shown, left_out = filter.apply(every), filter.procedural_left_out(every)
    else:
        filter, shown, left_out = None, sorted(chosen, key=lambda e: e.position), 0
    quoter, spoken = Quoter(shown, full), talk(transcript)
    quotations = [quoter.quote(exchange) for exchange in shown]
    summary = Summary(
        title=transcript.title,
        date=transcript.date,
        seconds=transcript.end,
        words=sum(share.words for share in spoken.values()),
        people=tuple(sorted(transcript.people, key=lambda person: -spoken[person].words)),
        entries=tuple(map(_entry, shown, quotations)),
        quoted_words=_quoted_words(quotations),
        procedural_left_out=left_out,
    )
    return Verbatim(summary, transcript.people, filter)


def styled(meetings: Sequence[Verbatim], style: Style, title: str = "", others: Sequence[str] = ()) -> Digest:
    """All at once, since someone who speaks in one meeting may be spoken of in any.

    `others` speak in related meetings that are not shown.
    """
    people = [*(meeting.people for meeting in meetings), others]
    replacements = style.replacements(people)
    editor = _Editor(Renaming(chain.from_iterable(people), replacements), style.tidy)
    summaries = [
        replace(
            summary,
            title=editor.typed(summary.title),
            people=editor.people(summary.people),
            entries=tuple(map(editor.entry, summary.entries)),
            selection="selected" if filter is None else editor.selection(filter),
            tidied=style.tidy,
            renamed=bool(replacements),
            link=web_address(style.link),
        )
        for summary, _, filter in meetings
    ]
    return Digest(editor.typed(title), summaries)


def _entry(exchange: Exchange, quotation: Quotation) -> Entry:
    return Entry(
        position=exchange.position,
        parent=exchange.parent,
        relation=exchange.relation,
        start=exchange.start,
        end=exchange.end,
        approximate=exchange.approximate,
        asker=exchange.asker,
        answerers=exchange.answerers,
        quotation=quotation,
        procedural=exchange.procedural,
        types=exchange.types,
        question_status=_weakest(question.status for question in exchange.questions),
        answer_status=_weakest(question.answer_status for question in exchange.questions),
        unsure=exchange.unsure,
        notes=exchange.notes,
    )


def _quoted_words(quotations: Iterable[Quotation]) -> int:
    """A sentence may be quoted twice, as one question's answer and the next one's lead-in. It counts once."""
    words: dict[int, int] = {}
    for quotation in quotations:
        for passage in (*quotation.preceding, quotation.question, *quotation.answer, *quotation.following):
            for text, _, position in passage.pieces:
                if position is not None:
                    words[position] = max(words.get(position, 0), text.count(" ") + 1)
    return sum(words.values())


@dataclass(frozen=True)
class _Editor:
    renaming: Renaming
    tidy: bool

    def text(self, text: str) -> str:
        return printable(self.renaming.text(text))

    def typed(self, text: str) -> str:
        return printable(self.renaming.text(text, cased=False))

    def speaker(self, name: str | None) -> str | None:
        return None if name is None or is_turn(name) else printable(self.renaming.speaker(name)) or None

    def people(self, names: Iterable[str | None]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for name in map(self.speaker, names) if name))

    def passage(self, passage: Passage) -> Passage:
        pieces = (p._replace(text=self.text(fluent(p.text) if self.tidy else p.text)) for p in passage.pieces)
        return replace(
            passage, speaker=self.speaker(passage.speaker), pieces=tuple(p for p in pieces if p.text)
        )

    def selection(self, filter: Filter) -> str:
        def person(name: str) -> str:
            """A name stays as it was typed in a meeting where that person does not speak."""
            renamed = self.renaming.speaker(name)
            return self.typed(name) if renamed == name else renamed

        return printable(replace(filter.renamed(person), words=self.typed(filter.words)).description)

    def entry(self, entry: Entry) -> Entry:
        quotation = entry.quotation
        return replace(
            entry,
            asker=self.speaker(entry.asker),
            answerers=self.people(entry.answerers),
            quotation=replace(
                quotation,
                preceding=tuple(map(self.passage, quotation.preceding)),
                question=self.passage(quotation.question),
                answer=tuple(map(self.passage, quotation.answer)),
                following=tuple(map(self.passage, quotation.following)),
            ),
            notes=tuple(filter(None, map(self.text, entry.notes))),
        )


def _weakest(statuses: Iterable[Status]) -> Status:
    return Status.PROPOSED if Status.PROPOSED in statuses else Status.CONFIRMED


def printable(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())

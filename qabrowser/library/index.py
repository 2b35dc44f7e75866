"""Every SQL statement of the library. Values only ever reach them as parameters."""

import datetime
import json
import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from qabrowser.library.database import Database
from qabrowser.library.query import Query
from qabrowser.library.records import Hit, Marked, Meeting, State, named
from qabrowser.summary import Exchange, Outcome, Passage, Quoter, Role

_UNSTORABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_OMISSIONS = re.compile(r"\[…\](?: +\[…\])+")
_MARK = "\x01"
_EXCERPT_WORDS = 64
"""The most that FTS5 allows."""
_FIELDS = "path, state, title, day, dated, problem, seconds, people, questions, open, reviewed, reviewable"
_VALUES = ":" + _FIELDS.replace(", ", ", :")
_PUT = f"""INSERT INTO meetings (key, revision, {_FIELDS}) VALUES (:key, :revision, {_VALUES})
    ON CONFLICT (key) DO UPDATE SET (revision, {_FIELDS}) = (:revision, {_VALUES})"""
_FOUND = """JOIN meetings ON meetings.id = exchanges.meeting
    WHERE day BETWEEN :since AND :until AND (:procedural OR NOT procedural)
    AND (:outcomes IS NULL OR outcome IN (SELECT value FROM json_each(:outcomes)))
    AND (:people IS NULL OR asker IN (SELECT value FROM json_each(:people)) OR EXISTS (
        SELECT 1 FROM json_each(answerers) WHERE value IN (SELECT value FROM json_each(:people))))"""
_LISTED = f"SELECT exchanges.id FROM exchanges {_FOUND} ORDER BY day DESC, meeting, exchanges.id LIMIT :most"
# A word in the question counts for more than one in the answer. Scores are negative: the lowest is best.
_RANKED = f"""SELECT exchanges.id FROM words CROSS JOIN exchanges ON exchanges.id = words.rowid {_FOUND}
    AND words MATCH :words
    ORDER BY bm25(words, 3.0, 1.0, 2.0) * (1.0 - 0.5 * procedural), day DESC, exchanges.id LIMIT :most"""
_HITS = "FROM words CROSS JOIN exchanges ON exchanges.id = words.rowid WHERE"
# FTS5 allows `highlight` and `snippet` only beside a MATCH.
_LISTED_HITS = f"""SELECT exchanges.*, question, answer, NULL AS excerpt, note
    {_HITS} words.rowid IN (SELECT value FROM json_each(:ids))"""
# The plus makes it one pass over the matches. Looking each row up would run the whole search for each.
_RANKED_HITS = f"""SELECT exchanges.*, highlight(words, 0, '{_MARK}', '{_MARK}') AS question, answer,
        snippet(words, 1, '{_MARK}', '{_MARK}', ' […] ', {_EXCERPT_WORDS}) AS excerpt,
        highlight(words, 2, '{_MARK}', '{_MARK}') AS note
    {_HITS} words MATCH :words AND +words.rowid IN (SELECT value FROM json_each(:ids))"""


class Index:
    """Meetings are keyed by the path of their best file, within the folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.database = Database(folder)

    def revisions(self) -> dict[Path, str]:
        with self.database.transaction() as db:
            return {
                self._path(key): revision
                for key, revision in db.execute("SELECT key, revision FROM meetings")
            }

    def meetings(self) -> list[Meeting]:
        with self.database.transaction() as db:
            rows = db.execute(
                "SELECT * FROM meetings WHERE state != ? ORDER BY day DESC, key DESC", [State.OTHER]
            )
            return [self._meeting(row) for row in rows]

    def expect(self, meetings: Iterable[Meeting]) -> None:
        """List new meetings, which no revision matches until they are stored."""
        with self.database.transaction(writing=True) as db:
            db.executemany(_PUT, [self._row(meeting.path, "", meeting) for meeting in meetings])

    def store(self, key: Path, revision: str, meeting: Meeting, exchanges: Sequence[Exchange] = ()) -> None:
        """All or nothing, so a process that is killed leaves each meeting either done or still to do."""
        row, quoter = self._row(key, revision, meeting), Quoter((), full=True)
        entries = [_entry(exchange, quoter) for exchange in exchanges]
        with self.database.transaction(writing=True) as db:
            db.execute(_PUT, row)
            number = _clear(db, row["key"])
            for facts, words in entries:
                entry = db.execute(
                    "INSERT INTO exchanges VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", [number, *facts]
                )
                db.execute(
                    "INSERT INTO words (rowid, question, answer, note) VALUES (?, ?, ?, ?)",
                    [entry.lastrowid, *words],
                )

    def forget(self, keys: Iterable[Path]) -> None:
        with self.database.transaction(writing=True) as db:
            for key in keys:
                db.execute("DELETE FROM meetings WHERE id = ?", [_clear(db, self._key(key))])
            # Until its segments are merged, FTS5 keeps the words of deleted rows.
            db.execute("INSERT INTO words (words) VALUES ('optimize')")

    def search(self, query: Query, most: int | None) -> list[Hit]:
        """The best first or, where there are no words to rank by, the newest meeting first."""
        with self.database.transaction() as db:
            ids = _found(db, query, most)
            statement = _RANKED_HITS if query.expression else _LISTED_HITS
            found = db.execute(statement, {"ids": json.dumps(ids), "words": query.expression}) if ids else ()
            rows = {row["id"]: row for row in found}
            wanted = json.dumps([row["meeting"] for row in rows.values()])
            listed = db.execute(
                "SELECT * FROM meetings WHERE id IN (SELECT value FROM json_each(?))", [wanted]
            )
            meetings = {row["id"]: self._meeting(row) for row in listed}
            return [_hit(meetings[rows[number]["meeting"]], rows[number]) for number in ids]

    def anchors(self, query: Query) -> dict[Path, set[int]]:
        """For each meeting, the first words of all its exchanges that the query finds."""
        found: dict[Path, set[int]] = {}
        with self.database.transaction() as db:
            for path, anchor in db.execute(
                """SELECT path, anchor FROM exchanges JOIN meetings ON meetings.id = meeting
                WHERE exchanges.id IN (SELECT value FROM json_each(?))""",
                [json.dumps(_found(db, query, None))],
            ):
                found.setdefault(self._path(path), set()).add(anchor)
        return found

    def _key(self, path: Path) -> bytes:
        """Bytes, since a file's name need not be valid text."""
        return os.fsencode(path.relative_to(self._folder) if path.is_relative_to(self._folder) else path)

    def _path(self, key: bytes) -> Path:
        return self._folder / os.fsdecode(key)

    def _row(self, key: Path, revision: str, meeting: Meeting) -> dict[str, Any]:
        return asdict(meeting) | {
            "key": self._key(key),
            "revision": revision,
            "path": self._key(meeting.path),
            "title": _storable(meeting.title),
            "day": meeting.day.isoformat(),
            "problem": _storable(meeting.problem),
            "people": _names(meeting.people),
        }

    def _meeting(self, row: Mapping[str, Any]) -> Meeting:
        return Meeting(
            self._path(row["path"]),
            State(row["state"]),
            row["title"],
            datetime.date.fromisoformat(row["day"]),
            bool(row["dated"]),
            row["problem"],
            row["seconds"],
            tuple(json.loads(row["people"])),
            *(int(row[count]) for count in ("questions", "open", "reviewed", "reviewable")),
        )


def _clear(db: sqlite3.Connection, key: bytes) -> int | None:
    """Remove a meeting's exchanges, and give its id."""
    number = db.execute("SELECT (SELECT id FROM meetings WHERE key = ?)", [key]).fetchone()[0]
    db.execute("DELETE FROM words WHERE rowid IN (SELECT id FROM exchanges WHERE meeting = ?)", [number])
    db.execute("DELETE FROM exchanges WHERE meeting = ?", [number])
    return number


def _found(db: sqlite3.Connection, query: Query, most: int | None) -> list[int]:
    if query.text.strip() and not query.expression:
        return []
    parameters = {
        "words": query.expression,
        "since": (query.since or datetime.date.min).isoformat(),
        "until": (query.until or datetime.date.max).isoformat(),
        "procedural": query.procedural,
        "outcomes": json.dumps(query.outcomes) if query.outcomes else None,
        "people": _names(query.people) if query.people else None,
        "most": -1 if most is None else min(most, 2**31),
    }
    return [row[0] for row in db.execute(_RANKED if query.expression else _LISTED, parameters)]


def _entry(exchange: Exchange, quoter: Quoter) -> tuple[list[object], list[str]]:
    quotation = quoter.quote(exchange)
    asker = exchange.asker and _storable(exchange.asker)
    facts: list[object] = [
        exchange.anchor,
        exchange.start,
        exchange.approximate,
        asker,
        _names(exchange.answerers),
    ]
    # An answer that the detector missed is most often in what was said next.
    reply = _answer(quotation.answer) or " ".join(named(p.speaker) + p.text for p in quotation.following)
    words = [quotation.question.text, reply, " ".join(exchange.notes)]
    facts += [exchange.outcome, exchange.procedural, json.dumps(list(_asking(quotation.question)))]
    return facts, list(map(_storable, words))


def _answer(passages: Iterable[Passage]) -> str:
    """Without other people's remarks in the middle of it."""
    text = " ".join("[…]" if passage.aside else passage.text for passage in passages)
    return _OMISSIONS.sub("[…]", text)


def _asking(question: Passage) -> Iterator[tuple[int, int]]:
    start = 0
    for piece in question.pieces:
        if piece.role is Role.QUESTION:
            yield start, start + len(piece.text)
        start += len(piece.text) + 1


def _hit(meeting: Meeting, row: Mapping[str, Any]) -> Hit:
    return Hit(
        meeting,
        row["anchor"],
        row["start"],
        bool(row["approximate"]),
        row["asker"],
        tuple(json.loads(row["answerers"])),
        Outcome(row["outcome"]),
        bool(row["procedural"]),
        _marked(row["question"]),
        tuple((start, stop) for start, stop in json.loads(row["asking"])),
        row["answer"] if row["outcome"] == Outcome.ANSWERED else "",
        _marked(row["excerpt"] or _beginning(row["answer"])),
        _marked(row["note"]),
    )


def _beginning(text: str) -> str:
    words = text.split(maxsplit=_EXCERPT_WORDS)
    return " ".join([*words[:-1], "[…]"]) if len(words) > _EXCERPT_WORDS else text


def _marked(highlighted: str) -> Marked:
    text, marks = "", []
    for number, part in enumerate(_OMISSIONS.sub("[…]", highlighted.strip()).split(_MARK)):
        if number % 2:
            marks.append((len(text), len(text) + len(part)))
        text += part
    return Marked(text, tuple(marks))


def _names(names: Iterable[str]) -> str:
    return json.dumps(list(map(_storable, names)))


def _storable(text: str) -> str:
    """Without what SQLite cannot hold, a terminal would obey, or a search would take for its marks."""
    return _UNSTORABLE.sub(" ", text)

"""The index's SQLite file: private, shared safely by threads and processes, and replaced when damaged.

Every operation has a connection of its own. So no connection crosses threads, and between operations
nothing holds the file open, which on Windows would keep anyone from deleting it. Transactions are short,
and the default rollback journal, unlike WAL, also works where the home folder is on a network.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from qabrowser.document.fingerprints import path_digest
from qabrowser.errors import QABrowserError
from qabrowser.storage import user_folder

_SCHEMA = (
    """CREATE TABLE meetings (
        id INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE, path BLOB NOT NULL, revision TEXT NOT NULL,
        state TEXT NOT NULL, title TEXT NOT NULL, day TEXT NOT NULL, dated INTEGER NOT NULL,
        problem TEXT NOT NULL, seconds REAL, people TEXT NOT NULL, questions INTEGER NOT NULL,
        open INTEGER NOT NULL, reviewed INTEGER NOT NULL, reviewable INTEGER NOT NULL)""",
    """CREATE TABLE exchanges (
        id INTEGER PRIMARY KEY, meeting INTEGER NOT NULL, anchor INTEGER NOT NULL, start REAL,
        approximate INTEGER NOT NULL, asker TEXT, answerers TEXT NOT NULL, outcome TEXT NOT NULL,
        procedural INTEGER NOT NULL, asking TEXT NOT NULL)""",
    "CREATE INDEX exchanges_by_meeting ON exchanges (meeting)",
    """CREATE VIRTUAL TABLE words USING fts5 (
        question, answer, note, tokenize = 'porter unicode61 remove_diacritics 2')""",
)
_VERSION = zlib.crc32(repr(_SCHEMA).encode()) >> 1
_PATIENCE = 30.0
_MOST_LIBRARIES = 20
# These say something about the disk or about another process. Any other error is the file's fault.
_NOT_DAMAGE = {
    getattr(sqlite3, f"SQLITE_{name}")
    for name in ("BUSY", "LOCKED", "FULL", "IOERR", "READONLY", "CANTOPEN", "PERM", "NOMEM", "TOOBIG")
}


class IndexLost(QABrowserError):
    """The index is missing or damaged. The next refresh builds it again."""


class Database:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.path = user_folder("cache") / "libraries" / f"{path_digest(folder)}.sqlite3"
        self._damaged = False

    def prepare(self) -> None:
        """Make sure that there is an index, if need be an empty one."""
        try:
            self._create()
        except IndexLost:
            self._create()

    @contextmanager
    def transaction(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        if self.path.exists():
            with self._begun(writing) as connection:
                if _version(connection) == _VERSION:
                    yield connection
                    return
        raise IndexLost(f"The index of {self._folder} has to be built.")

    def _create(self) -> None:
        try:
            if self._damaged:
                _delete(self.path)
                self._damaged = False
            user_folder("cache").joinpath(self.path.parent.name).mkdir(mode=0o700, exist_ok=True)
            # SQLite gives its journal the same permissions. Opening a file that exists would not do:
            # closing it again drops the locks that this process's other threads hold on it.
            with suppress(FileExistsError):
                self.path.touch(mode=0o600, exist_ok=False)
            os.utime(self.path)
        except OSError as error:
            raise self._unusable(error.strerror) from None
        with self._begun(writing=True) as connection:
            if (version := _version(connection)) == 0:
                for statement in _SCHEMA:
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {_VERSION}")
                _delete_least_used(self.path.parent)
            elif version != _VERSION:
                raise sqlite3.DatabaseError("it has another layout")

    @contextmanager
    def _begun(self, writing: bool) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)) as connection:
                connection.row_factory = sqlite3.Row
                connection.execute("PRAGMA secure_delete = ON")
                # A transaction that starts by reading and then writes fails at once if another is writing.
                connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                yield connection
                connection.execute("COMMIT")
        except (sqlite3.DatabaseError, LookupError, TypeError, ValueError) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NOT_DAMAGE:
                raise self._unusable(error) from None
            if "no such module" in str(error):
                raise self._unusable("this Python's SQLite lacks full-text search (FTS5)") from None
            self._damaged = True
            raise IndexLost(f"The index of {self._folder} is damaged: {error}.") from error

    def _unusable(self, cause: object) -> QABrowserError:
        return QABrowserError(f"The index of {self._folder} cannot be kept in {self.path.parent}: {cause}.")


def _version(connection: sqlite3.Connection) -> int:
    return connection.execute("PRAGMA user_version").fetchone()[0]


def _delete(index: Path) -> None:
    """The journal goes first: one left beside a new file would be played back into it."""
    index.with_name(f"{index.name}-journal").unlink(missing_ok=True)
    index.unlink(missing_ok=True)


def _delete_least_used(folder: Path) -> None:
    with suppress(OSError):
        for index in sorted(folder.glob("*.sqlite3"), key=lambda path: -path.stat().st_mtime)[
            _MOST_LIBRARIES:
        ]:
            _delete(index)

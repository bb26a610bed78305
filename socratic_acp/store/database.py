"""Opening the store, and its schema."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from socratic_acp.core.trouble import Trouble

# One script a format version. Append only: a released script never changes.
MIGRATIONS = (
    """
    CREATE TABLE sessions (
        id TEXT PRIMARY KEY, workspace TEXT NOT NULL, cwd TEXT NOT NULL, title TEXT,
        updated REAL NOT NULL
    );
    CREATE INDEX sessions_by_workspace ON sessions (workspace, updated);

    CREATE TABLE journal (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
        kind TEXT NOT NULL, body TEXT NOT NULL
    );
    CREATE INDEX journal_by_session ON journal (session, id);
    CREATE INDEX journal_of_focus ON journal (id) WHERE kind = 'focus';
    CREATE INDEX journal_of_ladder ON journal (id) WHERE kind = 'ladder';

    CREATE TABLE edits (
        id INTEGER PRIMARY KEY AUTOINCREMENT, workspace TEXT NOT NULL, session TEXT NOT NULL,
        path TEXT NOT NULL, state TEXT NOT NULL, touched INTEGER NOT NULL,
        start INTEGER NOT NULL, stop INTEGER NOT NULL, replacement TEXT NOT NULL,
        pre_image BLOB
    );
    CREATE INDEX edits_by_path ON edits (path, id);

    CREATE TABLE tutor_text (
        path TEXT NOT NULL, sentence TEXT NOT NULL, PRIMARY KEY (path, sentence)
    ) WITHOUT ROWID;

    CREATE TABLE evidence (
        id TEXT PRIMARY KEY, workspace TEXT NOT NULL, at REAL NOT NULL,
        note TEXT NOT NULL, section TEXT NOT NULL,
        question_id TEXT NOT NULL, question TEXT NOT NULL, concept TEXT NOT NULL, anchor TEXT,
        words TEXT NOT NULL, verdict TEXT, rung INTEGER NOT NULL, help TEXT NOT NULL,
        judge TEXT NOT NULL, closes INTEGER NOT NULL
    );
    CREATE INDEX evidence_by_note ON evidence (workspace, note, at, concept, section);
    CREATE INDEX evidence_by_concept ON evidence (workspace, concept);

    CREATE TABLE helps (workspace TEXT NOT NULL, concept TEXT NOT NULL, at REAL NOT NULL);
    CREATE INDEX helps_by_concept ON helps (workspace, concept);

    CREATE TABLE visits (
        workspace TEXT NOT NULL, note TEXT NOT NULL, section TEXT NOT NULL,
        PRIMARY KEY (workspace, note, section)
    ) WITHOUT ROWID;

    CREATE TABLE ledger (
        at REAL NOT NULL, session TEXT NOT NULL, purpose TEXT NOT NULL, model TEXT NOT NULL,
        input INTEGER NOT NULL, output INTEGER NOT NULL, cached INTEGER NOT NULL,
        reasoning INTEGER NOT NULL, estimated INTEGER NOT NULL
    );
    CREATE INDEX ledger_by_time ON ledger (at);
    CREATE INDEX ledger_by_session ON ledger (session);

    CREATE TABLE deep_ledger (
        at REAL NOT NULL, session TEXT NOT NULL, book TEXT NOT NULL, outcome TEXT NOT NULL
    );
    CREATE INDEX deep_ledger_by_time ON deep_ledger (at);

    CREATE TABLE facts (
        scope TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, at REAL NOT NULL,
        PRIMARY KEY (scope, name)
    ) WITHOUT ROWID;
    """,
)
BUSY_SECONDS = 30
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """Statements commit as they run: an editor may kill the process at any moment."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.path = home / "store.sqlite3"
        self.news: Trouble | None = None
        """What became of a store that was found damaged, until the reader has been told."""
        self._local = threading.local()

    def run(self, sql: str, values: Sequence[object] = ()) -> sqlite3.Cursor:
        try:
            try:
                return self._connection().execute(sql, values)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                    raise
                self._set_aside()
                return self._connection().execute(sql, values)
        except (sqlite3.Error, OSError) as error:
            news, self.news = self.news, None  # A new store lacks the rows that this one needed.
            raise news or Trouble("store.failed", path=self.path, cause=error) from error

    def _set_aside(self) -> None:
        """Under a name of its own, so that nothing in it is lost."""
        from filelock import FileLock

        with FileLock(self.path.with_suffix(".lock")):
            # Another process may have done so already.
            if self.path.exists() and self.path.stat().st_ino == self._local.inode:
                kept = self.home / f"damaged-{time.time_ns()}.sqlite3"
                for suffix in ("-wal", "-shm", ""):
                    with suppress(FileNotFoundError):
                        Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
                self.news = Trouble("store.damaged", path=kept)
        self._local = threading.local()

    @contextmanager
    def durably(self) -> Iterator[None]:
        """A transaction that survives a power cut too, at the price of an fsync."""
        self.run("PRAGMA synchronous = FULL")
        try:
            with self._connection():
                self.run("BEGIN IMMEDIATE")
                yield
                self.run("COMMIT")
        finally:
            self.run("PRAGMA synchronous = NORMAL")

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            self._local.connection = self._open()
        connection: sqlite3.Connection = self._local.connection
        return connection

    def _open(self) -> sqlite3.Connection:
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        self._local.inode = self.path.stat().st_ino
        if not os.access(self.path, os.W_OK):  # SQLite would open it, and stay read-only for good.
            raise Trouble("store.read_only", path=self.path)
        connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
        if _version(connection) > len(MIGRATIONS):
            raise Trouble("store.newer", path=self.path)
        if _version(connection) < len(MIGRATIONS):
            self._migrate(connection)
        connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")
        return connection

    def _migrate(self, connection: sqlite3.Connection) -> None:
        from filelock import FileLock  # Slow to import, and needed once.

        # Switching to WAL does not wait for other processes, as other statements do.
        with FileLock(self.path.with_suffix(".lock")):
            connection.execute("PRAGMA journal_mode = WAL")
            for done in range(_version(connection), len(MIGRATIONS)):
                connection.executescript(
                    f"BEGIN IMMEDIATE; {MIGRATIONS[done]}; PRAGMA user_version = {done + 1}; COMMIT"
                )


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])

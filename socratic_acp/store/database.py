"""Opening the store, and its schema."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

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
_SETTLING_SECONDS = 1
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


T = TypeVar("T")


class Damaged(Trouble):
    """The store has just been set aside. The next statement begins a new one."""


class Database:
    """Statements commit as they run: an editor may kill the process at any moment."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.path = home / "store.sqlite3"
        self._notice = home / "damaged.notice"
        self._local = threading.local()

    def run(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """All its rows at once, since damage may lie past the first."""
        return self._guarded(lambda connection: connection.execute(sql, values).fetchall())

    def first(self, sql: str, values: Sequence[object] = ()) -> Any:
        """A row, or None."""
        return next(iter(self.run(sql, values)), None)

    def insert(self, sql: str, values: Sequence[object]) -> int:
        """The new row's id."""
        return self._guarded(lambda connection: connection.execute(sql, values).lastrowid or 0)

    def settle(self) -> None:
        """Empty the log into the main file: that is then whole, and what was deleted is gone.

        If some other program keeps reading the store, this is left to the next time.
        """
        self.run(f"PRAGMA busy_timeout = {_SETTLING_SECONDS * 1000}")
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")
        self.run(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    def news(self) -> Trouble | None:
        """What became of a damaged store, whichever process found it. It is given out once."""
        with suppress(OSError):
            kept = self._notice.read_text("utf-8")
            self._notice.unlink()
            return Damaged("store.damaged", path=self.home / kept)
        return None

    def _guarded(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            try:
                return work(self._connection())
            except sqlite3.Error as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if code in _DAMAGE:
                    raise Damaged("store.damaged", path=self._set_aside()) from error
                if code == sqlite3.SQLITE_READONLY:
                    raise Trouble("store.read_only", path=self.path) from error
                raise
        except (sqlite3.Error, OSError) as error:
            raise Trouble("store.failed", path=self.path, cause=error) from error

    def _set_aside(self) -> Path:
        """Under a name of its own, so that nothing in it is lost."""
        from filelock import FileLock

        with FileLock(self.path.with_suffix(".lock")):
            if not self._has_moved():  # Another process may have been quicker.
                kept = self.home / f"damaged-{time.time_ns()}.sqlite3"
                for suffix in ("-wal", "-shm", ""):
                    with suppress(FileNotFoundError):
                        Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
                self._notice.write_text(kept.name, "utf-8")
        vars(self._local).clear()
        return max(self.home.glob("damaged-*.sqlite3"), default=self.home)

    def _has_moved(self) -> bool:
        try:
            return bool(self.path.stat().st_ino != self._local.inode)
        except FileNotFoundError:
            return True

    @contextmanager
    def durably(self) -> Iterator[None]:
        """A transaction that survives a power cut too, at the price of an fsync."""
        self.run("PRAGMA synchronous = FULL")
        try:
            with self._guarded(lambda connection: connection):
                self.run("BEGIN IMMEDIATE")
                yield
                self.run("COMMIT")
        finally:
            self.run("PRAGMA synchronous = NORMAL")

    def _connection(self) -> sqlite3.Connection:
        """This thread's, opened anew if another process has set the store aside."""
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if not connection or (not connection.in_transaction and self._has_moved()):
            connection = self._local.connection = self._open()
        return connection

    def _open(self) -> sqlite3.Connection:
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        vars(self._local).clear()
        self._local.inode = self.path.stat().st_ino
        if not os.access(self.path, os.W_OK):  # SQLite would open it, and stay read-only for good.
            raise Trouble("store.read_only", path=self.path)
        connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, isolation_level=None)
        if _version(connection) > len(MIGRATIONS):
            raise Trouble("store.newer", path=self.path)
        if _version(connection) < len(MIGRATIONS):
            self._migrate(connection)
        for setting in ("synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")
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

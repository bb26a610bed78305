"""The learner record's rows. They outlive the sessions that made them."""

import json
import time
from collections.abc import Collection, Iterable
from dataclasses import asdict
from operator import attrgetter
from pathlib import Path

from socratic_acp.core.learning import Evidence, Row, Verdict
from socratic_acp.core.places import Anchor, Lines
from socratic_acp.store.database import Database

_ROWS = f"SELECT {', '.join(Row._fields)} FROM evidence"
_LATELY = 1_500
"""Rows, in one book."""
_OF_NOTES = "WHERE workspace = ? AND note IN (SELECT value FROM json_each(?))"


class Record:
    """Rows are filed by note, so that they stay with it when it becomes a chapter of a book.

    What was learned with no note in focus is filed under the empty name.
    """

    def __init__(self, database: Database, workspace: str) -> None:
        self._database = database
        self._workspace = workspace

    def keep(self, note: Path | None, evidence: Evidence) -> None:
        """Add a row, or replace the one with the same id when a verdict is revised."""
        question, anchor = evidence.question, evidence.question.anchor
        place = (anchor.path, "\n".join(anchor.headings)) if anchor else (note or "", "")
        self._database.run(
            "REPLACE INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(evidence.id, self._workspace, time.time(), *map(str, place)),
                *(question.id, question.text, question.concept),
                anchor and json.dumps(asdict(anchor), default=str),
                *(evidence.words, evidence.verdict, question.rung, evidence.help),
                *(evidence.judge, evidence.closes),
            ),
        )

    def visit(self, note: Path, headings: Iterable[str]) -> None:
        self._database.run(
            "INSERT OR IGNORE INTO visits VALUES (?, ?, ?)",
            (self._workspace, str(note), "\n".join(headings)),
        )

    def note_help(self, concept: str) -> None:
        """No evidence, since the reader may leave the question. It only delays being solid."""
        self._database.run(
            "INSERT INTO helps VALUES (?, ?, ?)", (self._workspace, concept, time.time())
        )

    def helps(self, concepts: Collection[str]) -> list[tuple[str, float]]:
        return self._database.run(
            "SELECT concept, at FROM helps WHERE workspace = ?"
            " AND concept IN (SELECT value FROM json_each(?))",
            self._of(concepts),
        )

    def others(self) -> list[tuple[Path, "Record"]]:
        keys = (key for key in workspaces(self._database) if key != self._workspace)
        return [(Path(key), Record(self._database, key)) for key in keys]

    def notes(self) -> list[str]:
        sql = "SELECT DISTINCT note FROM {} WHERE workspace = ?1"
        both = f"{sql.format('evidence')} UNION {sql.format('visits')}"
        return [note for (note,) in self._database.run(both, (self._workspace,))]

    def rows(self, notes: Collection[str]) -> list[Row]:
        """Oldest first."""
        rows = self._database.run(f"{_ROWS} {_OF_NOTES}", self._of(notes))
        return sorted(map(Row._make, rows), key=attrgetter("at"))

    def latest(self, note: str, count: int) -> list[Row]:
        sql = (
            f"{_ROWS} WHERE workspace = ? AND note = ? AND anchor NOT NULL ORDER BY at DESC LIMIT ?"
        )
        return list(map(Row._make, self._database.run(sql, (self._workspace, note, count))))

    def rows_on(self, notes: Collection[str], concepts: Collection[str]) -> list[Row]:
        rows = self._database.run(
            f"{_ROWS} INDEXED BY evidence_by_concept {_OF_NOTES}"
            " AND concept IN (SELECT value FROM json_each(?))",
            (*self._of(notes), json.dumps(list(concepts))),
        )
        return sorted(map(Row._make, rows), key=attrgetter("at"))

    def concepts(self, notes: Collection[str]) -> list[tuple[str, str, str]]:
        """Each with a note and a section in which it came up lately. Newest first."""
        sql = (
            "SELECT max(at), concept, note, section FROM (SELECT at, concept, note, section"
            " FROM evidence WHERE workspace = ? AND note = ? ORDER BY at DESC LIMIT ?)"
            " GROUP BY concept, section"
        )
        share = 20 + _LATELY // max(1, len(notes))
        met = (
            row for note in notes for row in self._database.run(sql, (self._workspace, note, share))
        )
        return [row[1:] for row in sorted(met, reverse=True)]

    def visits(self, notes: Collection[str]) -> list[tuple[str, str]]:
        sql = f"SELECT note, section FROM visits {_OF_NOTES}"
        return self._database.run(sql, self._of(notes))

    def anchor(self, row: Row) -> Anchor | None:
        found = self._database.first("SELECT anchor FROM evidence WHERE id = ?", (row.id,))
        if not (found and found[0]):
            return None
        fields = json.loads(found[0])
        typed = {"headings": tuple(fields["headings"]), "lines": Lines(**fields["lines"])}
        return Anchor(**fields | typed | {"path": Path(row.note)})

    def overrule(self, row: Row, verdict: Verdict) -> None:
        """By the reader's word. An answer that was right after all was not told."""
        unaided = row.help == "unaided" or verdict != "right"
        self._database.run(
            "UPDATE evidence SET verdict = ?, help = ?, judge = 'reader', closes = ? WHERE id = ?",
            (verdict, row.help if unaided else "hinted", row.closes or verdict == "right", row.id),
        )

    def delete(self, rows: Iterable[Row]) -> None:
        ids = json.dumps([row.id for row in rows])
        self._database.run(
            "DELETE FROM evidence WHERE id IN (SELECT value FROM json_each(?))", (ids,)
        )
        self._database.settle()

    def erase(self, notes: Collection[str]) -> None:
        with self._database.durably():
            for table in ("evidence", "visits"):
                self._database.run(f"DELETE FROM {table} {_OF_NOTES}", self._of(notes))
        self._database.settle()

    def move(self, old: str, new: Path, into: "Record | None" = None) -> None:
        with self._database.durably():
            for table in ("evidence", "visits"):
                self._database.run(
                    f"UPDATE OR REPLACE {table} SET workspace = ?, note = ?"
                    " WHERE workspace = ? AND note = ?",
                    ((into or self)._workspace, str(new), self._workspace, old),
                )

    def _of(self, notes: Collection[str]) -> tuple[str, str]:
        return self._workspace, json.dumps(list(notes))


def workspaces(database: Database) -> list[str]:
    sql = "SELECT DISTINCT workspace FROM evidence UNION SELECT DISTINCT workspace FROM visits"
    return [workspace for (workspace,) in database.run(sql)]

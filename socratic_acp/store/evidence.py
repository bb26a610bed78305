"""The learner record's rows. They outlive the sessions that made them."""

import json
import time
from dataclasses import asdict
from pathlib import Path

from socratic_acp.core.learning import Evidence
from socratic_acp.store.database import Database


class Record:
    def __init__(self, database: Database, workspace: str) -> None:
        self._database = database
        self._workspace = workspace

    def keep(self, book: Path | None, evidence: Evidence) -> None:
        """Add a row, or replace the one with the same id when a verdict is revised."""
        question = evidence.question
        anchor = question.anchor and json.dumps(asdict(question.anchor), default=str)
        self._database.run(
            "REPLACE INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(evidence.id, self._workspace, str(book or ""), time.time()),
                *(question.id, question.text, question.concept, anchor),
                *(evidence.words, evidence.verdict, question.rung, evidence.help),
                *(evidence.judge, evidence.closes),
            ),
        )

    def concepts(self, book: Path | None, count: int) -> list[str]:
        """The names most recently used for this book's ideas."""
        rows = self._database.run(
            "SELECT concept FROM evidence WHERE workspace = ? AND book = ?"
            " GROUP BY concept ORDER BY max(at) DESC LIMIT ?",
            (self._workspace, str(book or ""), count),
        )
        return [concept for (concept,) in rows]

"""The lines that the tutor wrote into notes. Kept for good: none may pass for the author's."""

from collections.abc import Iterable
from pathlib import Path

from socratic_acp.core.text import well_formed
from socratic_acp.store.database import Database


class TutorLines:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, path: Path, lines: Iterable[str]) -> None:
        for line in lines:
            self._database.run("REPLACE INTO tutor_lines VALUES (?, ?)", (str(path), line))

    def of(self, path: Path) -> frozenset[str]:
        """Those of notes that are gone count too: this one may be one of them, renamed."""
        known = self._database.run("SELECT DISTINCT path FROM tutor_lines").fetchall()
        return frozenset(
            line
            for (name,) in known
            if name == well_formed(str(path)) or not Path(name).exists()
            for (line,) in self._database.run(
                "SELECT line FROM tutor_lines WHERE path = ?", (name,)
            )
        )

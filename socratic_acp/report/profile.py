"""One book's record, read from the store. These calls block."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path

from socratic_acp.core.ids import new_id
from socratic_acp.core.learning import Evidence, Question, Row, Verdict
from socratic_acp.core.places import Anchor
from socratic_acp.core.trouble import Trouble
from socratic_acp.notes import disk
from socratic_acp.notes.anchors import resolve
from socratic_acp.notes.book import Book
from socratic_acp.notes.files import parsed
from socratic_acp.notes.note import Note
from socratic_acp.report.filing import notes_of, standings_of
from socratic_acp.store.evidence import Record
from socratic_acp.teaching import mastery
from socratic_acp.teaching.coverage import Cell, coverage
from socratic_acp.teaching.mastery import Standing

_MOST_CHAPTERS_OPENED = 30
"""Past this, the map shows chapters and not the headings inside them."""


class Profile:
    def __init__(self, record: Record, book: Book | None) -> None:
        """With no book: what was learned outside any."""
        self.book = book
        self.today = date.fromtimestamp(time.time())
        self._record = record
        self._filed_under = notes_of(record, book)
        self._notes: dict[Path, Note | None] = {}

    @cached_property
    def concepts(self) -> list[Standing]:
        return standings_of(self._record, self._record.rows(self._filed_under))

    @cached_property
    def due(self) -> list[Standing]:
        return mastery.due_by(self.today, self.concepts)

    @cached_property
    def coverage(self) -> list[list[Cell]]:
        if not (book := self.book):
            return []
        opened = book.chapters if len(book.chapters) <= _MOST_CHAPTERS_OPENED else ()
        notes = {note.path: note for c in opened if (note := self._note(c.path))}
        return coverage(book, notes, self._record.visits(self._filed_under), self.concepts)

    def anchor_of(self, concept: Standing) -> Anchor | None:
        """The passage of the last mistake, or else the last on which it was asked."""
        rows = filter(None, (concept.last_mistake, *reversed(concept.rows[-5:])))
        return next(filter(None, map(self._record.anchor, rows)), None)

    def is_gone(self, concept: Standing) -> bool:
        if not (anchor := self.anchor_of(concept)):
            return False
        return not ((note := self._note(anchor.path)) and resolve(anchor, note))

    def _note(self, path: Path) -> Note | None:
        if path not in self._notes:
            self._notes[path] = None
            with suppress(Trouble):
                self._notes[path] = parsed(path, disk.read_text(path))
        return self._notes[path]

    def find(self, name: str, *, exactly: bool = False) -> Standing:
        key = mastery.key_of(name.strip("\"'“”`"))
        keys = [(mastery.key_of(concept.name), concept) for concept in self.concepts]
        found = [concept for other, concept in keys if other == key]
        near = [concept for other, concept in keys if key in other]
        if len(found := found or ([] if exactly else near)) != 1:
            names = "; ".join(concept.name for concept in (near or self.concepts)[:8])
            raise Trouble("profile.which", name=name, names=names or "-")
        return found[0]

    def knows_of(self, name: str) -> bool:
        """A concept, or the id of a row."""
        key = mastery.key_of(name)
        return any(key in mastery.key_of(c.name) for c in self.concepts) or any(
            self._rows_named(name)
        )

    def mark_known(self, name: str) -> str:
        concept = self.find(name)
        mark = Question(new_id(), "", concept.name, anchor=self.anchor_of(concept))
        note = Path(concept.rows[-1].note) if concept.rows[-1].note else None
        self._record.keep(note, Evidence(mark.id, mark, "", None, "unaided", "reader", False))
        return concept.name

    def forget(self, name: str) -> str:
        concept = self.find(name, exactly=True)
        self._record.delete(concept.rows)
        return concept.name

    def dispute(self, which: str, verdict: Verdict | None) -> Row:
        """`which` is a row's id or a concept. With no verdict, the question is struck out."""
        rows = list(self._rows_named(which))
        if len(rows) != 1:
            rows = [row for row in self.find(which).rows if row.question][-1:]
        everything = (row for concept in self.concepts for row in concept.rows)
        attempts = [row for row in everything if rows and row.question_id == rows[0].question_id]
        answers = [row for row in (*attempts, *rows) if row.words]
        if not (answers if verdict else attempts):
            raise Trouble("profile.no_answer_there", name=which)
        if verdict:
            self._record.overrule(answers[-1], verdict)
        else:
            self._record.delete(attempts)
        return rows[0]

    def _rows_named(self, prefix: str) -> Iterator[Row]:
        if len(prefix := prefix.strip("#`")) >= 4:
            yield from (row for c in self.concepts for row in c.rows if row.id.startswith(prefix))

    def erase(self) -> None:
        self._record.erase(self._filed_under)

"""One message from the reader, and everything needed to answer it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from socratic_acp.agent.options import options
from socratic_acp.agent.session import Session
from socratic_acp.agent.transcript import Transcript
from socratic_acp.core.editor import Editor
from socratic_acp.core.events import Said
from socratic_acp.core.learning import Ladder
from socratic_acp.core.places import Focus, Lines
from socratic_acp.core.request import Request
from socratic_acp.core.text import language_of
from socratic_acp.locales import Phrases, phrases_in, system_language
from socratic_acp.notes.book import Book
from socratic_acp.notes.files import NoteFiles
from socratic_acp.notes.inert import defuse
from socratic_acp.notes.note import Note
from socratic_acp.settings import Settings
from socratic_acp.teaching.ladder import Step
from socratic_acp.tools.desk import Desk

Ending = Literal["end_turn", "max_tokens"]


@dataclass(frozen=True)
class Passage:
    """The focus, as it stands in its note now."""

    focus: Focus
    note: Note
    lines: Lines
    placed: bool = True
    """If not, `note` is only the selected text, and its line numbers mean nothing."""

    @property
    def topic(self) -> str:
        return self.topic_at(self.lines)

    def topic_at(self, lines: Lines) -> str:
        return (self.note.heading_path(lines.first) or (Path(self.focus.name).stem,))[-1]


class Turn:
    def __init__(
        self, session: Session, request: Request, editor: Editor, settings: Settings
    ) -> None:
        self.session = session
        self.state = session.state
        self.request = request
        self.settings = settings
        self.editor = Transcript(session, editor)
        self.files = NoteFiles(editor, session.services.database.home / "locks")
        self.passage: Passage | None = None
        self.book: Book | None = None
        self.ladder_before: Ladder = self.state.ladder
        """As it stood before a new selection parked the open question."""
        self.new_passage = False
        self.ending: Ending = "end_turn"

    def option(self, name: str) -> str:
        return options(self.settings, self.state.chosen)[name].current

    @property
    def reader_language(self) -> str | None:
        """What the reader set, or last wrote here or in this workspace."""
        if (chosen := self.settings.config.language) != "auto":
            return chosen
        return self.state.language or self.session.facts.get("language") or system_language()

    @property
    def phrases(self) -> Phrases:
        sample = self.state.focus.text if self.state.focus else ""
        if not sample and self.passage:
            sample = self.passage.note.text[:2000]
        return phrases_in(self.reader_language or language_of(sample))

    @property
    def book_root(self) -> Path | None:
        return self.book.root if self.book else None

    def say(self, text: str) -> None:
        """A paragraph of our own. It may quote a book or a server, and so is defused too."""
        self.editor.new_paragraph()
        self.editor.show(Said(defuse(text)))
        self.editor.new_paragraph()

    def tell(self, key: str, /, **values: object) -> None:
        self.say(self.phrases(key, **values))

    def take(self, step: Step) -> None:
        if step.evidence:
            self.session.record(step.evidence)
            self.session.learner.keep(self.book_root, step.evidence)
        if step.ladder != self.state.ladder:
            self.session.record(step.ladder)

    def desk(self) -> Desk:
        return Desk(
            workspace=self.session.workspace,
            editor=self.editor,
            files=self.files,
            edits=self.session.edits,
            phrases=self.phrases,
            say=self.say,
            may_read=self.may_read,
            editable=self.state.note_in_focus,
        )

    def may_read(self, path: Path) -> bool:
        attached = any(path.is_relative_to(handed) for handed in self.state.attached)
        return attached or bool(self.book and self.book.holds(path))

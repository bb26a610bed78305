"""What a tool has to work with."""

import os
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from socratic_acp.core.chat import Json
from socratic_acp.core.editor import Editor
from socratic_acp.core.events import Action, ActionKind, Panel
from socratic_acp.core.places import Seen
from socratic_acp.core.text import clip
from socratic_acp.locales import Phrases
from socratic_acp.notes.authorship import written_lines
from socratic_acp.notes.excerpt import numbered
from socratic_acp.notes.files import NoteFiles
from socratic_acp.notes.note import Note
from socratic_acp.notes.workspace import Workspace
from socratic_acp.prompts import prompt
from socratic_acp.settings import Settings
from socratic_acp.store.edits import EditHistory
from socratic_acp.store.tutor_text import TutorText
from socratic_acp.tools.reach import Reach


class Refusal(Exception):
    """A call that was not carried out. The message tells the model what to do instead."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(prompt(f"tools.{key}", **values))


class Classroom(Protocol):
    """Either call raises a Refusal when it is out of turn."""

    def show_card(self, title: str, summary: str, card: Panel) -> None: ...

    async def ask(self, question: str, options: Sequence[str]) -> str | None:
        """The answer, if the model is to go on with it now."""


@dataclass
class Desk:
    workspace: Workspace
    editor: Editor
    files: NoteFiles
    edits: EditHistory
    phrases: Phrases
    say: Callable[[str], None]
    tutor_text: TutorText
    reach: Reach
    classroom: Classroom
    settings: Settings
    always_allowed: set[tuple[str, str]]
    """The calls that the reader allowed for the rest of the session."""
    is_tutors: bool = True
    """Whether what is written goes into someone else's book, and must be told from their words."""
    seen: Sequence[Seen] = ()
    """As of the model's last request, so that a read in the same batch does not count."""
    room: int = 0
    """Tokens left for results in the model's window."""
    approved_reads: set[Path] = field(default_factory=set)
    pages: dict[str, Note] = field(default_factory=dict)
    """Those fetched in this turn, so that reading on asks for nothing twice."""

    def resolve(self, path: str) -> Path:
        if self.workspace.forbids(path):
            raise Refusal("forbidden", path=path)
        return self.workspace.resolve(path)

    async def allows(self, card: "Card", tool: str, arguments: str) -> bool:
        """Ask, unless this very call was allowed for good."""
        if (tool, arguments) in self.always_allowed:
            return True
        labels = (self.phrases(f"action.{choice}") for choice in ("allow", "always", "reject"))
        answer = await self.editor.approve_for_good(card.action, *labels)
        if answer == "always":
            self.always_allowed.add((tool, arguments))
        return bool(answer)

    def for_a_title(self, call: str) -> str:
        """Whole, for the one client that shows nothing but the title of what it approves."""
        return call if self.editor.flavour == "obsidian" else clip(call, 100)

    def numbered(self, path: Path, text: str, first: int) -> str:
        """Lines of a note for the model, with a word on any that are not the author's."""
        shown = numbered(text, first)
        if ours := written_lines(text, first, self.tutor_text.of(path)):
            shown += "\n" + prompt("tools.tutors_lines", lines=", ".join(map(str, ours)))
        return shown


class Card:
    """Shows one action as it goes, and never leaves it looking unfinished."""

    def __init__(self, editor: Editor, kind: ActionKind, title: str) -> None:
        self._editor = editor
        self.action = Action(os.urandom(8).hex(), title, kind)

    def update(self, **changes: Any) -> None:
        action = replace(self.action, **changes)
        if action != self.action:
            self.action = action
            self._editor.show(action)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if self.action.status not in ("completed", "failed"):
            self.update(status="failed" if error else "completed")


class Arguments(BaseModel):
    model_config = ConfigDict(defer_build=True, frozen=True)


@dataclass(frozen=True)
class Outcome:
    text: str
    seen: tuple[Seen, ...] = ()
    failed: bool = False
    wrote: bool = False
    last_words: str = ""
    """What the call put to the reader, if the model must now wait for them."""


A = TypeVar("A", bound=Arguments)


@dataclass(frozen=True)
class Tool(Generic[A]):
    name: str
    kind: ActionKind
    arguments: type[A]
    run: Callable[[Desk, A, Card], Awaitable[Outcome]]
    own_schema: Json | None = None
    """For a tool that an outside server describes."""

    @cached_property
    def schema(self) -> Json:
        """Names and types alone: it goes with every request, and some providers allow no more."""
        if self.own_schema:
            return self.own_schema
        full = self.arguments.model_json_schema()
        parameters = _bare(full, full.get("$defs", {}))
        return function_schema(self.name, prompt(f"tools.{self.name}"), parameters)


def function_schema(name: str, description: str, parameters: Json) -> Json:
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def _bare(schema: Json, definitions: Json) -> Json:
    if reference := schema.get("$ref"):
        schema = definitions[reference.rpartition("/")[2]]
    bare: Json = {key: schema[key] for key in ("type", "required") if key in schema}
    if "items" in schema:
        bare["items"] = _bare(schema["items"], definitions)
    if fields := schema.get("properties"):
        bare["properties"] = {name: _bare(field, definitions) for name, field in fields.items()}
    return bare

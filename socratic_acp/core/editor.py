"""What the agent needs of whatever the reader sits in front of."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Protocol

from socratic_acp.core.events import Action, Event

Flavour = Literal["obsidian", "sidebar", "zed", "plain"]
"""`sidebar` is our own Obsidian plugin, and `obsidian` any other."""
Approval = Literal["once", "always"] | None


class Editor(Protocol):
    @property
    def flavour(self) -> Flavour:
        """Which Markdown it renders."""

    def show(self, event: Event) -> None: ...

    async def approve(self, action: Action, yes: str, no: str) -> bool:
        """True only if the reader chose `yes`."""

    async def approve_for_good(self, action: Action, yes: str, always: str, no: str) -> Approval:
        """Like `approve`, with a third choice."""

    async def ask(self, question: str, options: Sequence[str], own_words: str) -> str | None:
        """The answer from a form: empty if declined, None if it was closed or never shown."""

    async def read(self, path: Path) -> str | None:
        """The buffer, unsaved edits included. None if the editor does not serve this file."""

    async def write(self, path: Path, text: str) -> None:
        """Replace a buffer that `read` served."""

"""How far a mode's tools reach without asking."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from socratic_acp.notes.index import Hit


@dataclass(frozen=True)
class Found:
    hit: Hit
    remark: str = ""
    """What the model must know of it, such as that the reader has not got this far."""


@dataclass
class Reach:
    may_read: Callable[[Path], bool]
    search: Callable[[str], Awaitable[list[Found]]]
    may_fetch: Callable[[str], Awaitable[bool]]
    only_editable: Callable[[Path], Path | None]
    """Given a file to be edited, the one that may be: itself, the note in focus, or none."""
    is_other_book: Callable[[Path], bool] = lambda _: False
    other_books_left: int = 0
    """Tokens, for the whole turn."""
    read_other_book: bool = False
    """Since the model's last request."""

    def room_in(self, path: Path, room: int) -> int:
        return min(room, self.other_books_left) if self.is_other_book(path) else room

    def charge(self, path: Path, tokens: int) -> None:
        if self.is_other_book(path):
            self.other_books_left -= tokens
            self.read_other_book = True

"""The notes that a reply may cite, by the names that models give them."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from socratic_acp.core.trouble import Trouble
from socratic_acp.notes.book import Book
from socratic_acp.notes.files import NoteFiles
from socratic_acp.notes.note import Note
from socratic_acp.notes.workspace import Workspace

_MOST_TRIED = 60


@dataclass(frozen=True)
class Citable:
    """A mark must not become a way to learn what a closed file holds."""

    workspace: Workspace
    files: NoteFiles
    focus: Path | None
    book: Book | None
    seen: Collection[Path]
    may_read: Callable[[Path], bool]

    def open(self, name: str) -> Note | None:
        if not name:
            only = next(iter(self.seen)) if len(self.seen) == 1 else None
            return self._read(self.focus or only)
        return next(filter(None, map(self._read, self._meant_by(name))), None)

    def shown(self) -> Iterator[Note]:
        paths = dict.fromkeys(filter(None, (self.focus, *self.seen)))
        return filter(None, map(self._read, islice(paths, _MOST_TRIED)))

    def _meant_by(self, name: str) -> Iterator[Path]:
        if "\0" in name:
            return
        names = (name, f"{name}.md")
        yield from (self.workspace.resolve(spelling) for spelling in names)
        chapters = (chapter.path for chapter in self.book.chapters) if self.book else ()
        for path in (*self.seen, *chapters):
            if path.as_posix().endswith(tuple(f"/{spelling}" for spelling in names)):
                yield path

    def _read(self, path: Path | None) -> Note | None:
        if path and (path == self.focus or path in self.seen or self.may_read(path)):
            with suppress(Trouble):
                return None if self.workspace.forbids(path) else self.files.as_last_read(path)
        return None

"""Reading and writing a note's file. These calls block."""

import glob
import os
import shutil
import stat
import time
from contextlib import suppress
from pathlib import Path

from socratic_acp.core.trouble import Trouble
from socratic_acp.notes.note import Note

MAX_NOTE_MB = 32
_DRAFT_SECONDS = 600


def read_note(path: Path) -> Note:
    return Note(path, read_text(path))


def read_text(path: Path) -> str:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise Trouble("note.not_a_file", name=path.name)
        if status.st_size > MAX_NOTE_MB * 2**20:
            raise Trouble("note.too_large", name=path.name, limit=MAX_NOTE_MB)
        text = path.read_bytes().decode()
    except FileNotFoundError:
        evicted = os.path.lexists(path.with_name(f".{path.name}.icloud"))
        raise Trouble("note.evicted" if evicted else "note.missing", name=path.name) from None
    except UnicodeDecodeError:
        raise Trouble("note.not_utf8", name=path.name) from None
    except OSError as error:
        raise Trouble("note.unreadable", name=path.name, cause=error.strerror) from error
    if "\0" in text:  # UTF-16 without a BOM is valid UTF-8.
        raise Trouble("note.not_utf8", name=path.name)
    return text


def write_text(path: Path, text: str, expected: str | None) -> None:
    """Replace the file whole or not at all, provided that it still holds `expected`.

    With None, provided that there is still no such file.
    """
    draft = path.with_name(f".{path.name[:60]}.{time.time_ns()}.tmp")
    try:
        if expected is None:
            path.parent.mkdir(parents=True, exist_ok=True)
        elif not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise Trouble("note.read_only", name=path.name)
        _sweep_drafts(path)
        try:
            with draft.open("xb") as file:
                if expected is not None:
                    shutil.copymode(path, draft)
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            _expect(path, expected)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Trouble("note.unwritable", name=path.name, cause=error.strerror) from error


def _sweep_drafts(path: Path) -> None:
    """Those of a process that was killed while it wrote."""
    for draft in path.parent.glob(f".{glob.escape(path.name[:60])}.[0-9]*.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def remove(path: Path, expected: str) -> None:
    _expect(path, expected)
    try:
        path.unlink()
    except OSError as error:
        raise Trouble("note.unwritable", name=path.name, cause=error.strerror) from error


def _expect(path: Path, text: str | None) -> None:
    """Editors do not take our lock."""
    if (read_text(path) if os.path.lexists(path) else None) != text:
        raise Trouble("edit.changed", name=path.name)

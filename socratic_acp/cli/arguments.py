"""What the subcommands take from the command line and the keyboard."""

import os
import unicodedata
from pathlib import Path

from socratic_acp import settings
from socratic_acp.core.chat import Json
from socratic_acp.core.places import Lines
from socratic_acp.core.text import printable
from socratic_acp.core.trouble import Trouble
from socratic_acp.notes.note import Note
from socratic_acp.notes.walk import is_note
from socratic_acp.notes.workspace import Workspace


def place_named(given: Path) -> Path:
    """A note or a folder from the command line."""
    workspace = Workspace(Path.cwd(), settings.home())
    path = workspace.resolve(given.expanduser())
    if workspace.forbids(path):
        raise Trouble("focus.forbidden", name=given)
    if not (os.path.isdir(path) or (is_note(path) and os.path.isfile(path))):
        raise Trouble("search.no_such_place", name=given)
    return path


def confirmed(question: str) -> bool:
    """With no one to answer, no."""
    try:
        return is_yes(input(f"{printable(question)}? [y/N] "))
    except EOFError:
        return False


def is_yes(answer: str) -> bool:
    return _folded(answer) in ("y", "yes", "是", "好", "同意")


def is_no(answer: str) -> bool:
    return _folded(answer) in ("", "n", "no", "否", "不", "不要", "拒绝")


def _folded(answer: str) -> str:
    return unicodedata.normalize("NFKC", answer).lower().strip(" .!。")


def selection(note: Note, lines: Lines | None) -> Json:
    """As an editor would send it."""
    uri = note.path.as_uri()
    if not lines:
        return {"type": "resource_link", "name": note.path.name, "uri": uri}
    if lines.first > len(note.lines):
        raise Trouble("cli.past_the_end", name=note.path.name, count=len(note.lines))
    resource = {"uri": f"{uri}#L{lines.first}:{lines.last}", "text": note.excerpt(lines)}
    return {"type": "resource", "resource": resource}

"""list_files: what one folder holds."""

import os
from pathlib import Path

from anyio import to_thread

from socratic_acp.core.text import well_formed
from socratic_acp.notes.book import natural_order
from socratic_acp.notes.workspace import Workspace
from socratic_acp.prompts import prompt
from socratic_acp.tools.desk import Arguments, Card, Desk, Outcome, Refusal, Tool
from socratic_acp.tools.read_file import PathText, obtain_leave

_MOST_LISTED = 200


class List(Arguments):
    path: PathText = "."


async def list_files(desk: Desk, asked: List, card: Card) -> Outcome:
    folder = desk.resolve(asked.path)
    await obtain_leave(desk, folder, card)
    card.update(title=desk.phrases("action.list", name=desk.workspace.name(folder)))
    try:
        listed = await to_thread.run_sync(
            listing, desk.workspace, folder, _MOST_LISTED, abandon_on_cancel=True
        )
    except OSError as error:
        raise Refusal("no_folder", path=asked.path, cause=error.strerror) from None
    return Outcome(listed)


def listing(workspace: Workspace, folder: Path, most: int) -> str:
    """Folders first. This blocks."""
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=lambda e: (not e.is_dir(), natural_order(Path(f"{e.name}.x"))))
    shown = (entry for entry in entries[:most] if not workspace.forbids(entry.path))
    names = [well_formed(entry.name) + "/" * entry.is_dir() for entry in shown]
    if len(entries) > most:
        names.append(prompt("tools.and_more", count=len(entries) - most))
    return "\n".join(names) or prompt("tools.empty_folder")


LIST_FILES = Tool("list_files", "read", List, list_files)

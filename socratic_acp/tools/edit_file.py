"""edit_file: one replacement in text that the model has seen, if the reader approves."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from anyio import to_thread

from socratic_acp.core.places import Seen
from socratic_acp.notes import inert
from socratic_acp.notes.balance import unbalanced
from socratic_acp.notes.note import BOM, Note
from socratic_acp.notes.splice import Splice, apply, fold, matches, replacing
from socratic_acp.notes.walk import is_note
from socratic_acp.prompts import prompt
from socratic_acp.tools.commit import propose
from socratic_acp.tools.desk import Arguments, Card, Desk, Outcome, Refusal, Tool
from socratic_acp.tools.read_file import PathText

# What `\frac`, `\beta`, `\rho`, `\theta` and `\nabla` become when JSON is given one backslash.
_LOST_BACKSLASH = re.compile(
    r"[\x00-\x08\x0b-\x1f]"
    r"|\t(?:ext(?:bf|it|rm)?\{|ilde|(?:heta|imes|au|anh|frac)(?![a-z]))|[$^{]\t|\$[^$\n]*\t(?:op|o)\b"
    r"|\n(?:abla|eq|otin)(?![a-z])"
)


class Edit(Arguments):
    path: PathText
    old_string: str
    new_string: str


async def edit_file(desk: Desk, edit: Edit, card: Card) -> Outcome:
    path = desk.resolve(edit.path)
    desk.reach.check_write(path)
    card.update(title=desk.phrases("action.edit", name=desk.workspace.name(path)))
    old, new = (
        t.removeprefix(BOM).replace("\r\n", "\n") for t in (edit.old_string, edit.new_string)
    )
    if not old or old == new:
        raise Refusal("empty_edit")
    note = await desk.files.read(path)
    if is_note(path):
        reject_lost_backslashes(new, note)
    if not was_seen(desk, path, old):
        reject_lost_backslashes(old, note)
        raise Refusal("unseen")

    plan = partial(_plan, old, new, desk.is_tutors)
    splice = await to_thread.run_sync(plan, note)
    name_plugin_code(desk, card, note, splice)
    line = await propose(desk, card, note, splice, plan)
    if line is None:
        return Outcome(prompt("tools.edit_refused"))
    return Outcome(prompt("tools.edited", line=line), wrote=True)


def _plan(old: str, new: str, strict: bool, note: Note) -> Splice:
    found = matches(note, old)
    if not found:
        raise Refusal("no_match")
    if len(found) > 1:
        raise Refusal("many_matches", lines=", ".join(str(note.line_at(at)) for at in found))
    splice = replacing(note, found[0], old, new)
    if not (strict or is_note(note.path)):
        return splice
    if inert.remote_loads(new) - inert.remote_loads(old):
        splice = Splice(splice.start, splice.stop, inert.images_as_links(splice.replacement))
    check(note, splice, plugins_allowed=not strict)
    return splice


def check(note: Note, splice: Splice, *, plugins_allowed: bool = False) -> None:
    """Send back to the model a change that the reader should not have to catch in a diff."""
    if broken := unbalanced(note, splice):
        raise Refusal(f"unbalanced_{broken}")
    after = apply(note, splice).text
    if not plugins_allowed and inert.plugin_code(after) - inert.plugin_code(note.text):
        raise Refusal("plugin_code")
    if inert.remote_loads(after) - inert.remote_loads(note.text):
        raise Refusal("remote_image")


def reject_lost_backslashes(text: str, note: Note) -> None:
    if any(found not in note.text for found in _LOST_BACKSLASH.findall(text)):
        raise Refusal("lost_backslash")


def name_plugin_code(desk: Desk, card: Card, note: Note, splice: Splice) -> None:
    """In the title, since some clients show nothing else beside a diff."""
    if desk.is_tutors or not is_note(note.path):
        return
    if inert.plugin_code(apply(note, splice).text) - inert.plugin_code(note.text):
        card.update(title=desk.phrases("action.plugin_code", title=card.action.title))


def was_seen(desk: Desk, path: Path, text: str) -> bool:
    wanted, seen = fold(text.strip("\n")), [piece for piece in desk.seen if piece.path == path]
    return any(wanted in fold(stretch) for stretch in _stretches(seen))


def _stretches(seen: Sequence[Seen]) -> Iterator[str]:
    """Each piece by itself, then the pieces joined where they adjoin."""
    lines: dict[int, str] = {}
    for piece in seen:
        yield piece.text
        lines.update(enumerate(piece.text.split("\n"), piece.line))
    if lines:
        yield "".join(lines[n] + ("\n" if n + 1 in lines else "\0") for n in sorted(lines))


EDIT_FILE = Tool("edit_file", "edit", Edit, edit_file)

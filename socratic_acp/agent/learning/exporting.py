"""/export: the conversation or the profile, as a note."""

import os
import re
from collections.abc import Iterator
from itertools import count, groupby

from anyio import to_thread

from socratic_acp.agent.desks import desk_of
from socratic_acp.agent.learning.record import profile_of
from socratic_acp.agent.turn import Turn
from socratic_acp.core.events import Heard, Panel, Said
from socratic_acp.core.places import Focus
from socratic_acp.core.text import clip, escaped
from socratic_acp.core.trouble import Trouble
from socratic_acp.notes.balance import open_fence
from socratic_acp.notes.inert import defuse
from socratic_acp.notes.note import Absent
from socratic_acp.report import markdown, wording
from socratic_acp.tools.commit import propose_whole
from socratic_acp.tools.desk import Card


async def export(turn: Turn) -> None:
    say, session = turn.phrases, turn.session
    profile = await profile_of(session, turn)
    if turn.request.words in ("profile", "档案"):
        title = say("export.profile", title=wording.title(profile, say))
        text = await to_thread.run_sync(markdown.overview, profile, say)
    elif turn.request.words in ("", "conversation", "对话"):
        row = session.directory.find(session.id)
        title = (row and row.title) or say("export.conversation")
        if not (blocks := list(_conversation(turn))):
            raise Trouble("export.nothing")
        text = "\n\n".join([f"# {escaped(title)}", *blocks])
    else:
        raise Trouble("export.how")

    safe = " ".join(re.sub(r"[^\w ()（）-]", " ", title)[:50].split())
    names = (f"Socratic/{profile.today} {safe}{f' {n}' * (n > 1)}.md" for n in count(1))
    name = next(name for name in names if not os.path.lexists(session.workspace.resolve(name)))
    if not session.workspace.admits(name):
        raise Trouble("own.leads_outside")
    with Card(turn.editor, "edit", say("action.create", name=name)) as card:
        absent = Absent(session.workspace.resolve(name))
        made = await propose_whole(desk_of(turn), card, absent, defuse(text) + "\n")
    turn.tell("export.done" if made else "save.declined", name=name)


def _conversation(turn: Turn) -> Iterator[str]:
    """Without thoughts, tool calls and the exports themselves."""
    say, passage = turn.phrases, ""
    entries = (e for e in turn.session.journal if isinstance(e, Heard | Said | Panel | Focus))
    exporting = False
    for spoken, run in groupby(entries, key=lambda entry: isinstance(entry, Said | Panel)):
        if spoken:
            text = "".join(entry.text for entry in run if isinstance(entry, Said | Panel)).strip()
            yield from [say("export.tutor"), f"{text}\n{open_fence(text)}".strip()] * (
                not exporting
            )
            continue
        for entry in run:
            if isinstance(entry, Heard) and not (exporting := entry.command == "export"):
                words = f"/{entry.command} {entry.words}" if entry.command else entry.words
                yield from [say("export.reader"), _quoted(words)] * bool(words)
            elif isinstance(entry, Focus) and entry.text and entry.fingerprint != passage:
                passage = entry.fingerprint
                yield f"> [!quote] {escaped(entry.name)}\n{_quoted(clip(entry.text, 400))}"


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.strip().split("\n"))

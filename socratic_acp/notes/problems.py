"""What in a note would get in the tutor's way."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from socratic_acp.notes.balance import open_details
from socratic_acp.notes.excerpt import LONGEST_SELECTION
from socratic_acp.notes.note import Note
from socratic_acp.notes.outline import FRONT_MATTER

_LONG_WITHOUT_HEADINGS = 200


class Problem(NamedTuple):
    kind: str
    line: int
    serious: bool = False
    """Part of the book is out of the tutor's reach."""


def problems_in(note: Note) -> Iterator[Problem]:
    if not note.text.strip():
        yield Problem("empty", 1)
    yield from _unclosed_fences(note)
    last = note.excerpt(note.blocks[-1].lines).lstrip() if note.blocks else ""
    if last.startswith("<!--") and "-->" not in last:
        yield Problem("comment", note.blocks[-1].first, serious=True)
    if open_details(note.text) > 0:
        yield Problem("details", note.line_at(note.text.lower().rfind("<details")), serious=True)
    if (found := FRONT_MATTER.match(note.text)) and found["yaml"].strip() and not note.front_matter:
        yield Problem("front_matter", 1)
    if not note.headings and len(note.lines) > _LONG_WITHOUT_HEADINGS:
        yield Problem("no_headings", 1)
    if long := [n for n, line in enumerate(note.lines, 1) if len(line) > LONGEST_SELECTION]:
        yield Problem("long_line", long[0])
    if not os.access(note.path, os.W_OK):
        yield Problem("read_only", 1)


def _unclosed_fences(note: Note) -> Iterator[Problem]:
    """A listing that runs to the end of the note, or that swallows the opening of the next."""
    for block in (block for block in note.blocks if block.kind == "code"):
        opening, *rest = (
            re.sub("^ {1,3}", "", line).rstrip()
            for line in note.lines[block.first - 1 : block.last]
        )
        if opening.startswith(("```", "~~~")):
            fence = opening[: len(opening) - len(opening.lstrip(opening[0]))]
            if [line.strip(fence[0]) for line in rest if line.startswith(fence)] != [""]:
                yield Problem("fence", block.first, serious=True)

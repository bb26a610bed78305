"""Whether an edit leaves open something that would swallow the rest of the note."""

import re

from socratic_acp.notes.code import outside_code
from socratic_acp.notes.note import Note
from socratic_acp.notes.splice import Splice, apply

_FENCE_LINE = re.compile(r"^[ \t>]*(?:[-*+] |\d+[.)] )?(`{3,}(?=[^`\n]*$)|~{3,})(.*)$", re.M)


def unbalanced(note: Note, splice: Splice) -> str | None:
    """`fence` or `details` if the edit breaks one. A note that was broken may be mended."""
    after = apply(note, splice)
    if _broken_fences(after.text) > _broken_fences(note.text):
        return "fence"
    if abs(open_details(after.text)) > abs(open_details(note.text)):
        return "details"
    return None


def _broken_fences(text: str) -> int:
    overrun, opener = _follow_fences(text)
    return overrun + bool(opener)


def open_fence(text: str) -> str:
    """The fence that the text ends inside, if any."""
    return _follow_fences(text)[1]


def _follow_fences(text: str) -> tuple[int, str]:
    """How many listings start inside another that nobody closed, and the fence left open."""
    overrun, opener = 0, ""
    for fence, info in _FENCE_LINE.findall(text):
        if not opener:
            opener = fence
        elif fence.startswith(opener):
            if info.strip():
                overrun += 1
            else:
                opener = ""
    return overrun, opener


def open_details(text: str) -> int:
    if not re.search(r"</?details\b", text, re.I):
        return 0
    tags = re.findall(r"<(/?)details\b", outside_code(text), re.I)
    return len(tags) - 2 * tags.count("/")

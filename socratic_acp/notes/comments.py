"""A note less its author's private comments."""

import re

from socratic_acp.core.trouble import Trouble
from socratic_acp.notes.code import code_ranges
from socratic_acp.notes.note import Note

_COMMENT = re.compile(r"%%|<!--")


def without_comments(note: Note) -> str:
    """One that is never closed may be private to the end, or a stray sign: we cannot know."""
    text, position, code = note.text, 0, listings(note.text)
    while opening := _COMMENT.search(text, position):
        start, position = opening.span()
        if not any(first <= start < stop for first, stop in code):
            closer = "%%" if opening[0] == "%%" else "-->"
            if (end := text.find(closer, position)) < 0:
                line = len(note.lines) - text.count("\n", start, len(text) - 1)
                raise Trouble("publish.unclosed", sign=opening[0], name=note.path.name, line=line)
            text, position = text[:start] + text[end + len(closer) :], start
            code = listings(text) if code or "`" in text else code
    return text


def listings(text: str) -> list[tuple[int, int]]:
    """Code spans and fences. An indented paragraph or an admonition is prose to its author."""
    return [
        span
        for span in code_ranges(text)
        if re.match(r"(?:`|~~~)(?![`~]*ad-)", text[span[0] :][:20])
    ]

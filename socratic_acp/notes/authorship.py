"""Telling the author's words from the tutor's.

`written` holds the lines that the tutor's edits put in a note. Its callouts name themselves.
"""

from collections.abc import Set

from socratic_acp.core.places import Lines
from socratic_acp.core.text import letters
from socratic_acp.notes.note import Note
from socratic_acp.notes.splice import Splice, apply

_FEWEST_LETTERS = 4


def lines_written(note: Note, splice: Splice) -> set[str]:
    """The lines that an edit brings in. One that the author has elsewhere stays the author's."""
    after = apply(note, splice)
    touched = after.lines_at(splice.start, splice.new_stop + 1)
    fresh = {line.strip() for line in after.excerpt(touched).split("\n")}
    fresh -= {line.strip() for line in note.lines}
    for callout in (block for block in after.blocks_in(touched) if block.kind == "tutor"):
        fresh -= {line.strip() for line in after.excerpt(callout.lines).split("\n")}
    return {line for line in fresh if len(letters(line)) >= _FEWEST_LETTERS}


def written_lines(text: str, first: int, written: Set[str]) -> list[int]:
    return [n for n, line in enumerate(text.split("\n"), first) if line.strip() in written]


def by_tutor(note: Note, lines: Lines, written: Set[str]) -> bool:
    in_a_callout = any(block.kind == "tutor" for block in note.blocks_in(lines))
    return in_a_callout or bool(written_lines(note.excerpt(lines), lines.first, written))


def authors_only(note: Note, written: Set[str]) -> Note:
    """The note with the tutor's edits blanked, and every line where it was."""
    if not any(line in note.text for line in written):
        return note
    kept = (line * (line.strip() not in written) for line in note.lines)
    return Note(note.path, "\n".join(kept) + "\n")

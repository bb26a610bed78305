"""Telling the author's words from the tutor's.

`written` holds the sentences that the tutor's edits put in a note. Its callouts name themselves.
"""

import re
from collections.abc import Set

from socratic_acp.core.places import Lines
from socratic_acp.core.text import letters
from socratic_acp.notes.note import Note
from socratic_acp.notes.splice import Splice, apply

_FEWEST_LETTERS = 4
_SENTENCE_END = re.compile(r"(?<=[.!?]) +|(?<=[。！？])|\n")


def sentences_written(note: Note, splice: Splice) -> set[str]:
    """Those that an edit brings in or changes. One that the author has elsewhere stays theirs."""
    after = apply(note, splice)
    touched = after.lines_at(splice.start, splice.new_stop + 1)
    callouts = [after.excerpt(b.lines) for b in after.blocks_in(touched) if b.kind == "tutor"]
    return {
        sentence
        for sentence in map(str.strip, _SENTENCE_END.split(after.excerpt(touched)))
        if len(letters(sentence)) >= _FEWEST_LETTERS
        and not any(sentence in text for text in (note.text, *callouts))
    }


def written_lines(text: str, first: int, written: Set[str]) -> list[int]:
    present = [sentence for sentence in written if sentence in text]
    lines = enumerate(text.split("\n"), first) if present else ()
    return [number for number, line in lines if any(sentence in line for sentence in present)]


def in_callout(note: Note, lines: Lines) -> bool:
    return any(block.kind == "tutor" for block in note.blocks_in(lines))


def by_tutor(note: Note, lines: Lines, written: Set[str]) -> bool:
    return in_callout(note, lines) or bool(written_lines(note.excerpt(lines), 1, written))


def authors_only(note: Note, written: Set[str]) -> Note:
    """The note less what the tutor's edits brought in, with every line where it was."""
    text = note.text
    for sentence in sorted(written, key=len, reverse=True):
        text = text.replace(sentence, "")
    return note if text == note.text else Note(note.path, text.removesuffix("\n") + "\n")

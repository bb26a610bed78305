"""Remembering a passage by its words, and finding it again."""

from itertools import islice

from socratic_acp.core.places import Anchor, Lines
from socratic_acp.notes.note import Note

_QUOTED = 120
_CONTEXT = 60
_MOST_CANDIDATES = 5_000


def anchor_at(note: Note, lines: Lines) -> Anchor:
    start, stop = note.offsets(lines)
    return Anchor(
        path=note.path,
        headings=note.heading_path(lines.first),
        opening=note.text[start : min(stop, start + _QUOTED)],
        closing=note.text[max(start, stop - _QUOTED) : stop],
        before=note.text[max(0, start - _CONTEXT) : start],
        after=note.text[stop : stop + _CONTEXT],
        lines=lines,
    )


def resolve(anchor: Anchor, note: Note) -> Lines | None:
    """Where the passage is now, even if it was reworded. None if it is gone."""
    if anchor.lines.last <= len(note.lines) and anchor_at(note, anchor.lines) == anchor:
        return anchor.lines
    if (start := _find(note, anchor, anchor.before, anchor.opening, "")) is not None:
        return _from_start(note, anchor, start)
    if (start := _find(note, anchor, "", anchor.closing, anchor.after)) is not None:
        last = note.line_at(start + len(anchor.closing) - 1)
        return Lines(max(1, last - len(anchor.lines) + 1), last)
    return _between_neighbours(note, anchor)


def _find(note: Note, anchor: Anchor, before: str, quote: str, after: str) -> int | None:
    def likeness(start: int) -> tuple[int, bool, int]:
        line = note.line_at(start)
        stop = start + len(quote)
        context = note.text.endswith(before, 0, start) + note.text.startswith(after, stop)
        return context, note.heading_path(line) == anchor.headings, -abs(line - anchor.lines.first)

    best = max(islice(note.occurrences(quote), _MOST_CANDIDATES), key=likeness, default=None)
    if best is None:
        return None
    context, same_section, _ = likeness(best)
    # With neither its context nor its headings, a short quote is probably some other line.
    return best if context == 2 or same_section or len(quote) >= _CONTEXT else None


def _from_start(note: Note, anchor: Anchor, start: int) -> Lines:
    first = note.line_at(start)
    expected = min(first + len(anchor.lines) - 1, len(note.lines))
    ending = note.excerpt(Lines(max(first, expected - _QUOTED), expected))[-2 * _QUOTED :]
    if anchor.closing in ending:
        return Lines(first, expected)
    end = note.text.find(anchor.closing, start, _reach(note, anchor, first))
    return note.lines_at(start, end + len(anchor.closing)) if end >= 0 else Lines(first, expected)


def _between_neighbours(note: Note, anchor: Anchor) -> Lines | None:
    found = _find(note, anchor, "", anchor.before, "") if anchor.before else 0
    if found is None:
        return None
    start = found + len(anchor.before)
    stop = note.text.find(anchor.after, start, _reach(note, anchor, note.line_at(start)))
    if not anchor.after.strip():
        stop = len(note.text.rstrip())
    if stop < 0 or not note.text[start:stop].strip():
        return None
    lines = note.lines_at(start, stop)
    return lines if len(lines) <= 2 * len(anchor.lines) + 2 else None


def _reach(note: Note, anchor: Anchor, first: int) -> int:
    """How far the passage can plausibly have grown, write-backs included."""
    last = min(first + 2 * len(anchor.lines) + 50, len(note.lines))
    return note.offsets(Lines(first, last))[1] + 1

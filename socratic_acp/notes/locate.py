"""Finding selected text in its note. A wrong place is worse than none."""

from bisect import bisect_right
from itertools import islice

from socratic_acp.core.places import Lines
from socratic_acp.notes.note import Note, occurrences, visible_letters

_END_LETTERS = (32, 16, 8)
_MOST_MATCHES = 10_000


def locate(note: Note, text: str, claimed: Lines | None = None) -> Lines | None:
    """Where the text stands. The editor's `claimed` range only decides between repeats."""
    text = text.replace("\r\n", "\n").strip()
    exact = _exactly(note, text, claimed)
    if exact and (not claimed or any(place.overlaps(claimed) for place in exact)):
        return _choose(exact, claimed)
    wanted = "".join(visible_letters(text))
    rendered = _by_letters(note, wanted)
    if exact and claimed and not any(place.overlaps(claimed) for place in rendered):
        return _choose(exact, claimed)
    return _choose(rendered or _by_both_ends(note, wanted), claimed)


def _exactly(note: Note, text: str, claimed: Lines | None) -> list[Lines]:
    if text and claimed and claimed.first <= len(note.lines):
        start, stop = note.offsets(Lines(claimed.first, claimed.first))
        if (at := note.text.find(text, start, stop + len(text))) >= 0:
            return [note.lines_at(at, at + len(text))]
    starts = islice(note.occurrences(text), _MOST_MATCHES)
    return [note.lines_at(start, start + len(text)) for start in starts]


def _by_letters(note: Note, wanted: str) -> list[Lines]:
    starts = islice(occurrences(note.visible[0], wanted), _MOST_MATCHES)
    return [visible_lines(note, start, start + len(wanted)) for start in starts]


def _by_both_ends(note: Note, wanted: str) -> list[Lines]:
    """Rendering can change the middle beyond recognition, as it does to maths."""
    letters = note.visible[0]
    for size in (size for size in _END_LETTERS if len(wanted) >= 2 * size):
        found = []
        for start in islice(occurrences(letters, wanted[:size]), _MOST_MATCHES):
            end = letters.find(wanted[-size:], start + len(wanted) // 2, start + len(wanted) * 3)
            if end >= 0:
                found.append(visible_lines(note, start, end + size))
        if found:
            return found
    return []


def visible_lines(note: Note, start: int, stop: int) -> Lines:
    """The lines that hold this range of the note's visible letters."""
    ends = note.visible[1]
    return Lines(bisect_right(ends, start) + 1, bisect_right(ends, stop - 1) + 1)


def _choose(places: list[Lines], claimed: Lines | None) -> Lines | None:
    if len(set(places)) > 1 and claimed:
        places = [place for place in places if place.overlaps(claimed)]
    return places[0] if len(set(places)) == 1 else None

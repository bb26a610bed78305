"""Changing one span of a note and not one byte besides."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice

from socratic_acp.notes.note import BOM, Note, occurrences

# Models retype these as their plain cousins. One for one, so that offsets hold.
_FOLD = str.maketrans(
    "‘’‚‛“”„‟‐‑‒–—−\u00a0\u2002\u2003\u2009\u202f\u3000，（）：；！？",
    "''''\"\"\"\"------      ,():;!?",
)
_CONTEXT_WIDTHS = (400, 80, 24)
_DISTINCTIVE = 16
_MOST_COMPARED = 4_000


@dataclass(frozen=True)
class Splice:
    """`note.text[start:stop]` becomes `replacement`."""

    start: int
    stop: int
    replacement: str

    @property
    def new_stop(self) -> int:
        return self.start + len(self.replacement)


def fold(text: str) -> str:
    return text.translate(_FOLD)


def matches(note: Note, old: str, most: int = 20) -> list[int]:
    """Where `old` stands: exactly or, failing that, with look-alike characters folded."""
    exact = list(islice(note.occurrences(old), most))
    return exact or list(islice(occurrences(fold(note.text), fold(old)), most))


def replacing(note: Note, start: int, old: str, new: str) -> Splice:
    """The least change that turns `old`, matched at `start`, into `new`."""
    least = difference(old, new)
    real = note.text[start + least.start : start + least.stop]
    retyped, replacement = old[least.start : least.stop], least.replacement
    if real != retyped and max(len(real), len(replacement)) <= _MOST_COMPARED:
        # What the model meant to keep stays as the author typed it.
        steps = SequenceMatcher(None, retyped, replacement, autojunk=False).get_opcodes()
        replacement = "".join(
            real[a:b] if tag == "equal" else replacement[c:d] for tag, a, b, c, d in steps
        )
    return Splice(start + least.start, start + least.stop, replacement)


def difference(old: str, new: str) -> Splice:
    """The one span in which two texts differ."""
    head = _shared_opening(old, new)
    tail = _shared_opening(old[head:][::-1], new[head:][::-1])
    return Splice(head, len(old) - tail, new[head : len(new) - tail])


def _shared_opening(a: str, b: str) -> int:
    low, high = 0, min(len(a), len(b))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if a[low:middle] == b[low:middle] else (low, middle - 1)
    return low


def apply(note: Note, splice: Splice) -> Note:
    """New lines take the ending of the line that they join."""
    start, stop = _raw_offset(note, splice.start), _raw_offset(note, splice.stop)
    newline = note.raw.find("\n", start)
    if newline < 0:
        newline = note.raw.rfind("\n")
    ending = "\r\n" if note.raw.endswith("\r", 0, max(newline, 0)) else "\n"
    if newline < 0 and "\r" in note.raw:
        ending = "\r"
    replacement = splice.replacement.replace("\n", ending)
    return Note(note.path, note.raw[:start] + replacement + note.raw[stop:])


def _raw_offset(note: Note, offset: int) -> int:
    raw = offset + note.raw.startswith(BOM)
    counted = 0
    # Each CRLF before the offset pushes it on by one, which may bring further ones before it.
    while pairs := note.raw.count("\r\n", counted, raw + 1):
        counted, raw = raw, raw + pairs
    return raw - note.raw.startswith("\r\n", max(raw - 1, 0), raw + 1)


def carry(splice: Splice, then: str, now: str, *, both_sides: bool = False) -> Splice | None:
    """Move a splice made for one version of a text to a later one; None if its span changed.

    The span is known again by its surroundings, which must be unique in both versions.
    """
    if then == now:
        return splice
    # Text typed or cut next to its own likeness could lie anywhere between these two.
    head, tail = _shared_opening(then, now), len(then) - _shared_opening(then[::-1], now[::-1])
    shift = len(now) - len(then)
    if splice.stop < min(head, tail, tail + shift):
        return splice
    if max(tail, head, head - shift) < splice.start:
        return Splice(splice.start + shift, splice.stop + shift, splice.replacement)

    then, now = f"\0{then}\0", f"\0{now}\0"  # The ends of the note are surroundings too.
    start, stop = splice.start + 1, splice.stop + 1
    contexts = [(width, width) for width in _CONTEXT_WIDTHS]
    if not both_sides:
        contexts += [side for width in _CONTEXT_WIDTHS for side in ((width, 0), (0, width))]
        contexts += [(0, 0)] * (stop - start >= _DISTINCTIVE)
    for before, after in contexts:
        lead = min(before, start)
        needle = then[start - lead : stop + after]
        found = list(islice(occurrences(now, needle), 2))
        if len(found) == 1 and len(list(islice(occurrences(then, needle), 2))) == 1:
            at = found[0] + lead
            spans_lines = "\n" in then[start:stop] + splice.replacement
            if not spans_lines or _same_edges(then, start, stop, now, at):
                return Splice(at - 1, at - 1 + stop - start, splice.replacement)
    return None


def _same_edges(then: str, start: int, stop: int, now: str, at: int) -> bool:
    """Words typed onto the edge of a block belong to it, and must not pass to its neighbour."""
    end = at + stop - start
    line_ends = {then[stop], now[end]} <= {"\n", "\0"}
    new_block_follows = now[end - 1] == "\n" and now[end] != ">"
    return then[start - 1] == now[at - 1] and (
        then[stop] == now[end] or line_ends or new_block_follows
    )

"""Finding the span of a splice again after the reader has typed."""

from itertools import islice

from socratic_acp.notes.note import occurrences
from socratic_acp.notes.splice import Splice, shared_opening

_CONTEXT_WIDTHS = (400, 80, 24)
_DISTINCTIVE = 16


def carry(splice: Splice, then: str, now: str, *, both_sides: bool = False) -> Splice | None:
    """Move a splice made for one version of a text to a later one; None if its span changed.

    The span is known again by its surroundings, which must be unique in both versions.
    """
    if then == now:
        return splice
    # Text typed or cut next to its own likeness could lie anywhere between these two.
    head, tail = shared_opening(then, now), len(then) - shared_opening(then[::-1], now[::-1])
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
        if stop - start >= _DISTINCTIVE:
            contexts.append((0, 0))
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

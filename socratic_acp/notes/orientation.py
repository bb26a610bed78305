"""A short outline of what leads up to a place in a note."""

from socratic_acp.core.text import clip
from socratic_acp.core.tokens import tokens
from socratic_acp.notes.note import Note
from socratic_acp.notes.outline import Block


def outline_up_to(note: Note, line: int, budget: int) -> list[str]:
    """The headings over the line, then their earlier siblings, nearest first."""
    branch = note.headings_over(line)
    ranked: list[tuple[int, Block]] = []
    level = start = 0
    for step in branch:
        siblings = [
            heading
            for heading in note.headings
            if start < heading.first <= step.first and level < heading.level <= step.level
        ]
        ranked += enumerate(reversed(siblings))
        level, start = step.level, step.first
    entries = _fitting(ranked, budget)
    return entries if len(entries) > len(branch) else []  # The branch alone says nothing new.


def outline_of(note: Note, budget: int) -> list[str]:
    return _fitting([(heading.level, heading) for heading in note.headings], budget)


def _fitting(ranked: list[tuple[int, Block]], budget: int) -> list[str]:
    chosen = {}
    for _, heading in sorted(ranked, key=lambda candidate: candidate[0]):
        entry = f"{'#' * heading.level} {clip(heading.title, 60)} L{heading.first}"
        if (budget := budget - tokens(entry) - 1) < 0:
            break
        chosen[heading.first] = entry
    return [chosen[line] for line in sorted(chosen)]

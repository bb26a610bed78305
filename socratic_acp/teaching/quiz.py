"""What to ask in a quiz on one section."""

from socratic_acp.core.learning import Item
from socratic_acp.core.places import Lines
from socratic_acp.core.text import letters
from socratic_acp.core.tokens import tokens
from socratic_acp.notes.anchors import anchor_at
from socratic_acp.notes.note import Note
from socratic_acp.notes.outline import Block
from socratic_acp.notes.prose import sentences
from socratic_acp.teaching import cues
from socratic_acp.teaching.book_questions import own_questions, questions_on

QUESTIONS = 5

_OWN_AT_MOST = 3
_FEWEST_TOKENS = 20
_MOST_WEIGHED = 60


def extent(note: Note, heading: Block) -> Lines:
    """A heading with all that stands under it."""
    later = (h.first for h in note.headings if h.first > heading.first and h.level <= heading.level)
    return Lines(heading.first, next(later, len(note.lines) + 1) - 1)


def section_named(note: Note, name: str, near: int) -> Lines | None:
    named = [h for h in note.headings if letters(name) and letters(name) in letters(h.title)]
    named.sort(key=lambda h: (letters(h.title) != letters(name), abs(h.first - near)))
    return extent(note, named[0]) if named else None


def section_at(note: Note, line: int) -> Lines:
    """From within its exercises, the section that they belong to."""
    over = [h for h in note.headings_over(line) if not cues.EXERCISES.search(h.title)]
    return extent(note, over[-1]) if over else note.whole


def items_on(note: Note, section: Lines, asked: set[str]) -> list[Item]:
    """The book's own questions that are not among `asked`, after some on its richest paragraphs."""
    own = sorted(own_questions(note, section), key=lambda question: question.given in asked)
    paragraphs = [
        block.lines
        for block in note.blocks_in(section)
        if block.kind in ("prose", "list") and not any(block.lines.overlaps(q.lines) for q in own)
    ]
    paragraphs = [
        lines
        for lines in paragraphs[:: 1 + len(paragraphs) // _MOST_WEIGHED]
        if _substance(note, lines) >= _FEWEST_TOKENS
    ]
    count = min(len(paragraphs), QUESTIONS - min(len(own), _OWN_AT_MOST))
    size = len(paragraphs)
    stretches = (paragraphs[size * n // count : size * (n + 1) // count] for n in range(count))
    richest = (max(some, key=lambda lines: len(questions_on(note, lines))) for some in stretches)
    return [Item(anchor_at(note, lines)) for lines in richest] + [
        Item(anchor_at(note, question.lines), _topic(note, question.lines), question.given)
        for question in own[: QUESTIONS - count]
    ]


def _substance(note: Note, lines: Lines) -> int:
    """Tokens, less those in which the author only says what is coming."""
    prose = (sentence.text for sentence in sentences(note, lines))
    return sum(tokens(text) for text in prose if not cues.ABOUT_THE_BOOK.search(text))


def _topic(note: Note, lines: Lines) -> str:
    over = [title for title in note.heading_path(lines.first) if not cues.EXERCISES.search(title)]
    return over[-1] if over else note.title

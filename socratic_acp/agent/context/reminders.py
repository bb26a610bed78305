"""What the model is told of the reader's record."""

from socratic_acp.agent.passage import Passage
from socratic_acp.agent.turn import Turn
from socratic_acp.core.text import clip, letters
from socratic_acp.prompts import prompt
from socratic_acp.report.filing import notes_of, standings_of
from socratic_acp.teaching import mastery

_NAMES_SHOWN, _CONCEPTS_NEAR, _MISTAKES_SHOWN = 12, 8, 3


def reminders(turn: Turn, passage: Passage) -> list[str]:
    """A few lines on the concepts met under the same heading, or named in the passage."""
    record = turn.session.learner
    notes = notes_of(record, turn.book)
    if not (met := record.concepts(notes)):
        return []
    here, text = passage.note.heading_path(passage.lines.first), letters(passage.focus.text)
    named = {
        name
        for name in {concept for concept, _, _ in met}
        if len(letters(name)) > 1 and letters(name) in text
    }

    def nearness(concept: str, note: str, section: str) -> int:
        there, same_note = tuple(section.split("\n")), note == str(passage.note.path)
        sibling = there[: max(1, len(here) - 1)] == here[: max(1, len(here) - 1)] or not here
        return 2 * (concept in named or (same_note and there == here)) or (same_note and sibling)

    ranked = sorted(met, key=lambda place: -nearness(*place))
    near = list(dict.fromkeys(place[0] for place in ranked if nearness(*place)))[:_CONCEPTS_NEAR]
    standings = standings_of(record, record.rows_on(notes, near))
    standings.sort(key=lambda standing: near.index(standing.name))
    lines = [line for s in standings if s.status == "shaky" and (line := _weakness(s))]
    lines = lines[:_MISTAKES_SHOWN]
    if solid := [standing.name for standing in standings if standing.status != "shaky"]:
        lines.append(prompt("lessons.solid", names="; ".join(solid)))
    names = list(dict.fromkeys(place[0] for place in ranked))[:_NAMES_SHOWN]
    return [*lines, prompt("tutor.concepts", names="; ".join(names))]


def _weakness(concept: mastery.Standing) -> str:
    if row := concept.last_mistake:
        question, words = clip(row.question, 100), clip(row.words, 120)
        return prompt("lessons.mistake", concept=concept.name, question=question, words=words)
    if row := next((row for row in reversed(concept.rows) if row.help != "unaided"), None):
        return prompt("lessons.told", concept=concept.name, question=clip(row.question, 100))
    return ""

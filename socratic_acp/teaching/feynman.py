"""The Feynman loop: explain, have it taught back, judge, and re-explain the gap once."""

from dataclasses import replace

from socratic_acp.core.learning import Evidence, Lesson, Verdict

MOST_CARDS = 2
"""Each is followed by one question."""
MOST_ASIDES = 2


def may_explain(lesson: Lesson) -> bool:
    return lesson.stage == "gap"


def explained(lesson: Lesson) -> Lesson:
    """Whether by a card or in plain words."""
    return replace(lesson, stage="explained", cards=lesson.cards + (lesson.stage == "gap"))


def may_ask(lesson: Lesson) -> bool:
    return lesson.stage in ("explained", "gap")


def asked(lesson: Lesson, text: str) -> Lesson:
    question = replace(lesson.question, text=text, rung=explained(lesson).cards)
    return replace(explained(lesson), stage="asked", question=question)


def set_aside(lesson: Lesson) -> Lesson:
    """The reader spoke of something else. That is no evidence, and cannot go on for ever."""
    return (
        left(lesson) if lesson.asides == MOST_ASIDES else replace(lesson, asides=lesson.asides + 1)
    )


def left(lesson: Lesson) -> Lesson:
    return replace(lesson, stage="over")


def judged(
    lesson: Lesson, evidence_id: str, words: str, verdict: Verdict | None
) -> tuple[Lesson, Evidence]:
    """With no verdict, the reader was stuck. An answer just after a card is never unaided."""
    closes = verdict == "right" or lesson.cards == MOST_CARDS
    told = closes and verdict != "right"
    evidence = Evidence(
        evidence_id, lesson.question, words, verdict, "told" if told else "hinted", "model", closes
    )
    return replace(lesson, stage="over" if closes else "gap"), evidence

"""The hint ladder: where each exchange leaves the open question, and the evidence it gives."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from socratic_acp.core.learning import Evidence, Help, Judge, Ladder, Question, Verdict
from socratic_acp.core.places import Anchor
from socratic_acp.core.text import clip
from socratic_acp.teaching.margin import MarginNote

TOLD = 3
"""Rungs: 0 ask, 1 point to where to look, 2 narrow the question, 3 explain fully."""
MOST_IN_A_ROW = 3
MOST_PARKED = 10

Move = Literal["ask", "explain", "examples", "hint", "tell", "words", "own", "put"]
"""`own` is a command of the reader's own; `put` words a question that code has already opened."""

_QUESTION = re.compile(r"(?:^|(?<=[.!?] )|(?<=[。！？]))((?:(?![.!?] )[^。！？\n])+[?？])", re.M)


@dataclass(frozen=True)
class Exchange:
    """One message from the reader, and the tutor's reply."""

    id: str
    move: Move
    words: str
    reply: str
    note: MarginNote | None
    anchor: Anchor | None
    topic: str
    """Names the concept if the note does not."""
    new_passage: bool = False
    concept: str = ""
    """The concept under review, which the model may not rename."""


@dataclass(frozen=True)
class Step:
    ladder: Ladder
    evidence: Evidence | None = None


def advance(ladder: Ladder, exchange: Exchange) -> Step:
    note = exchange.note or MarginNote()
    if exchange.new_passage and not (ladder.open and _answers(exchange, note)):
        ladder = park(ladder)
    if exchange.move != "words":
        ladder = replace(ladder, last_attempt=None)  # The reader has let the verdict stand.
    step = _respond(replace(ladder, follow_ups=()), exchange, note)
    ladder = step.ladder
    if not ladder.open and _puts_a_question(ladder, exchange, note):
        question = Question(
            id=exchange.id,
            text=question_in(exchange.reply),
            concept=exchange.concept or note.concept or exchange.topic,
            key=note.key,
            anchor=exchange.anchor,
        )
        ladder = ask(ladder, question)
    if not ladder.open:
        ladder = replace(ladder, follow_ups=note.next[:2], in_a_row=0)
    return Step(ladder, step.evidence)


def needs_note(ladder: Ladder, exchange: Exchange) -> bool:
    """Whether the exchange answered or asked a question, so that a missing note is a loss."""
    if exchange.move != "words":
        return exchange.move == "ask"
    return bool(ladder.open) or (bool(exchange.anchor) and exchange.reply.endswith(("?", "？")))


def _answers(exchange: Exchange, note: MarginNote) -> bool:
    return (
        exchange.move == "words"
        and note.reader in ("answer", None)
        and bool(note.verdict_on(exchange.words))
    )


def _respond(ladder: Ladder, exchange: Exchange, note: MarginNote) -> Step:
    reader = note.reader if exchange.move == "words" else None
    if reader == "dispute" and (attempt := ladder.last_attempt):
        verdict = note.verdict_on(attempt.words) or note.verdict_on(exchange.words)
        return revise(ladder, attempt, verdict, "model") if verdict else Step(ladder)
    if not (question := ladder.open):
        return Step(ladder)
    if exchange.move == "tell":
        return tell(ladder, question, exchange.id)
    if exchange.move == "hint" or reader == "stuck":
        return climb(ladder, question, exchange.id)
    if exchange.move in ("explain", "examples", "own") or reader == "question":
        return Step(helped(ladder))
    if _answers(exchange, note):
        return _judge(ladder, question, exchange, note.verdict)
    return Step(ladder)


def _judge(ladder: Ladder, question: Question, exchange: Exchange, verdict: Verdict | None) -> Step:
    attempt = Evidence(
        exchange.id, question, exchange.words, verdict, help_on(question), "model", closes=False
    )
    if verdict == "right":
        ladder, attempt = replace(ladder, open=None), replace(attempt, closes=True)
    elif verdict == "partial" and not question.partly_answered:
        ladder = replace(ladder, open=replace(question, partly_answered=True))
    else:
        ladder = climb(ladder, question, exchange.id).ladder
        if not ladder.open:
            attempt = replace(attempt, help="told", closes=True)
    return Step(replace(ladder, last_attempt=attempt), attempt)


def _puts_a_question(ladder: Ladder, exchange: Exchange, note: MarginNote) -> bool:
    if exchange.move == "ask":
        return True
    # Careless models fill in every field, whether or not they asked anything.
    asks = (note.concept or note.key) and re.search("[?？]", exchange.reply)
    return bool(asks) and exchange.move not in ("hint", "tell") and ladder.in_a_row < MOST_IN_A_ROW


def question_in(reply: str) -> str:
    """The reply's last paragraph that asks, with the sentences that set the question up."""
    paragraphs = reply.strip().split("\n\n")
    asking = next((p for p in reversed(paragraphs) if re.search("[?？]", p)), paragraphs[-1])
    questions = _QUESTION.findall(asking[-2000:])
    return clip(questions[-1] if len(asking) > 400 and questions else asking, 400)


def ask(ladder: Ladder, question: Question) -> Ladder:
    return replace(ladder, open=question, in_a_row=ladder.in_a_row + 1, follow_ups=())


def park(ladder: Ladder) -> Ladder:
    """Set the open question aside, and start afresh."""
    return Ladder(
        parked=(*ladder.parked, ladder.open)[-MOST_PARKED:] if ladder.open else ladder.parked
    )


def skip(ladder: Ladder) -> Ladder:
    return Ladder(parked=ladder.parked)


def helped(ladder: Ladder) -> Ladder:
    return replace(ladder, open=ladder.open and replace(ladder.open, helped=True))


def climb(ladder: Ladder, question: Question, evidence_id: str) -> Step:
    if question.rung + 1 == TOLD:
        return tell(ladder, question, evidence_id)
    return Step(replace(ladder, open=replace(question, rung=question.rung + 1)))


def tell(ladder: Ladder, question: Question, evidence_id: str) -> Step:
    """Being told closes a question. Its row is what makes the concept due for a re-test."""
    told = Evidence(
        evidence_id, replace(question, rung=TOLD), "", None, "told", "code", closes=True
    )
    return Step(replace(ladder, open=None, last_attempt=None), told)


def revise(ladder: Ladder, attempt: Evidence, verdict: Verdict, judge: Judge) -> Step:
    """Replace a verdict: a model's once, the reader's own at will. Hints heard stay heard."""
    attempt = replace(attempt, verdict=verdict, judge=judge)
    if verdict == "right":
        attempt = replace(attempt, help=help_on(attempt.question), closes=True)
        if ladder.open and ladder.open.id == attempt.question.id:
            ladder = replace(ladder, open=None)
    return Step(replace(ladder, last_attempt=attempt if judge == "reader" else None), attempt)


def help_on(question: Question) -> Help:
    return "hinted" if question.rung or question.helped or question.partly_answered else "unaided"

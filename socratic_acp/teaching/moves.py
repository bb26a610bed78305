"""Telling the model its move. The verdict comes with the reply, so every case is spelled out."""

from collections.abc import Iterator

from socratic_acp.core.learning import Ladder, Question
from socratic_acp.prompts import prompt
from socratic_acp.teaching.ladder import MOST_IN_A_ROW, Move


def instruction(move: Move, ladder: Ladder, *, has_passage: bool, new_passage: bool) -> str:
    question = ladder.open
    if move == "ask":
        return prompt("moves.ask")
    if not question:
        if move != "words":
            return prompt(f"moves.{move}")
        answer = prompt("moves.words" if has_passage else "moves.words_without_passage")
        return "\n".join([answer, *_dispute(ladder)])

    lines = [_standing(question)]
    if move == "hint":
        lines.append(prompt("moves.hint", next_rung=_next_rung(question)))
    elif move == "tell":
        lines.append(prompt("moves.tell", rung=prompt("moves.rung_3")))
    elif move == "words":
        if new_passage:
            lines.append(prompt("moves.new_passage"))
        lines += _cases(ladder, question)
    else:
        lines += [prompt(f"moves.{move}"), prompt("moves.restate")]
    return "\n".join(lines)


def _standing(question: Question) -> str:
    standing = prompt("moves.open", question=question.text)
    if question.key:
        standing += "\n" + prompt("moves.key", key="; ".join(question.key))
    return standing


def _next_rung(question: Question) -> str:
    return prompt(f"moves.rung_{question.rung + 1}")


def _cases(ladder: Ladder, question: Question) -> Iterator[str]:
    yield prompt("moves.right" if ladder.in_a_row < MOST_IN_A_ROW else "moves.right_and_stop")
    if question.rung == 2:
        yield prompt("moves.narrower_right")
    yield prompt("moves.partial_again" if question.partly_answered else "moves.partial")
    yield prompt("moves.wrong", next_rung=_next_rung(question))
    yield prompt("moves.asks_back")
    yield from _dispute(ladder)


def _dispute(ladder: Ladder) -> list[str]:
    attempt = ladder.last_attempt
    return [prompt("moves.dispute")] if attempt and attempt.judge == "model" else []

"""The tutor's turn, with a model."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from socratic_acp.agent import book_tutor, deep
from socratic_acp.agent.briefing import compose
from socratic_acp.agent.desks import desk_of
from socratic_acp.agent.loop import converse
from socratic_acp.agent.models import at_cap, fast_model, main_model
from socratic_acp.agent.offers import offer
from socratic_acp.agent.speaker import Script, Speaker, ask_aside
from socratic_acp.agent.turn import Turn
from socratic_acp.agent.window import Window
from socratic_acp.core.chat import Model, Reply
from socratic_acp.core.learning import Ladder
from socratic_acp.core.trouble import Trouble
from socratic_acp.prompts import prompt
from socratic_acp.teaching import ladder, margin
from socratic_acp.teaching.ladder import Exchange, Move, Step
from socratic_acp.teaching.moves import instruction
from socratic_acp.teaching.reply import Pipeline, defusing
from socratic_acp.tools.desk import Tool
from socratic_acp.tools.dispatch import Dispatcher
from socratic_acp.tools.edit_file import EDIT_FILE
from socratic_acp.tools.fetch import FETCH
from socratic_acp.tools.read_file import READ_FILE
from socratic_acp.tools.search import SEARCH

TOOLS: Sequence[Tool[Any]] = (READ_FILE, SEARCH, EDIT_FILE, FETCH)


async def tutor(turn: Turn, move: Move, words: str) -> None:
    if move in ("hint", "tell") and not turn.state.ladder.open:
        raise Trouble("ladder.nothing_open")
    if (
        not turn.passage
        and move in ("ask", "explain", "examples")
        and not (words and move != "ask")
    ):
        raise Trouble("focus.none")
    if not (model := await main_model(turn)):
        await book_tutor.tutor(turn, move, words)
        deep.after_the_reply(turn, None, "")
        if not turn.state.ladder.open:
            offer(turn, saving=False)
        return

    before = turn.state.ladder
    if move == "ask":
        before = ladder.park(before)
    elif move == "words" and turn.new_passage and turn.ladder_before.open:
        before = turn.ladder_before  # The words may yet answer the question that was parked.
    told = instruction(move, before, has_passage=bool(turn.passage), new_passage=turn.new_passage)
    await make_move(turn, model, move, words, told, before)


async def make_move(
    turn: Turn, model: Model, move: Move, words: str, told: str, before: Ladder
) -> None:
    """One reply of the model's, and the step on the ladder that follows from it."""
    speaker = await speaker_for(turn, model, words, told, heard=True)
    if fast := await fast_model(turn):
        speaker.start_with(await Window.of(turn, fast, speaker.script.system, speaker.script.tools))
    reply = await converse(speaker, Dispatcher(desk_of(turn), TOOLS))
    if move == "ask" and turn.ending == "max_tokens":
        return  # Half a question is none.
    exchange = _exchange(turn, move, words, reply)
    turn.take(ladder.advance(before, exchange))
    if not exchange.note and ladder.needs_note(before, exchange) and not at_cap(turn, "grading"):
        turn.session.run_errand("grading", lambda: _grade(turn, fast or model, before, exchange))
    elif not turn.state.ladder.open:
        offer(turn, saving=bool(turn.ladder_before.open) and not turn.new_passage)
    deep.after_the_reply(turn, model, exchange.reply)


async def speaker_for(turn: Turn, model: Model, words: str, move: str, *, heard: bool) -> Speaker:
    """Every request of the tutor's opens the same way, so that all share the provider's cache."""

    def pipeline() -> Pipeline:
        return Pipeline(margin.MarginCut(), turn.typesetter().checking(), defusing())

    script = Script(
        system=system_prompt(turn.editor.flavour),
        tools=[tool.schema for tool in TOOLS],
        writing_tools=frozenset(tool.name for tool in TOOLS if tool.kind == "edit"),
        compose=partial(compose, turn, words, move),
        pipeline=pipeline if heard else None,
    )
    return Speaker(turn, script, await Window.of(turn, model, script.system, script.tools))


def system_prompt(flavour: str) -> str:
    style = prompt(f"tutor.format_{'obsidian' if flavour in ('obsidian', 'sidebar') else 'plain'}")
    return prompt("tutor.system", format=style, fields=prompt("tutor.fields"))


def _exchange(turn: Turn, move: Move, words: str, reply: Reply) -> Exchange:
    visible, note = margin.split(reply.text)
    passage = turn.passage
    return Exchange(
        id=os.urandom(8).hex(),
        move=move,
        words=words,
        reply=visible,
        note=note,
        anchor=passage.focus.anchor if passage else None,
        topic=passage.topic if passage else "",
        new_passage=turn.new_passage,
    )


async def _grade(turn: Turn, model: Model, before: Ladder, exchange: Exchange) -> None:
    """Fetch the margin note that the reply lacked, and take the step again with it."""
    question = before.open
    text = prompt(
        "tutor.exchange",
        question=question.text if question else "none",
        key="; ".join(question.key) if question and question.key else "not stated",
        words=exchange.words[:2000],
        reply=exchange.reply[-2000:],
    )
    system = prompt("tutor.grader", fields=prompt("tutor.fields"))
    if note := margin.parse(await ask_aside(turn, model, "grading", system, text)):
        step = ladder.advance(before, replace(exchange, note=note))
        turn.take(Step(replace(step.ladder, follow_ups=()), step.evidence))  # Too late to show.

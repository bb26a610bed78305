"""The slash commands."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from socratic_acp.agent import usage, window
from socratic_acp.agent.desks import desk_of
from socratic_acp.agent.learning import lessons, record, rounds
from socratic_acp.agent.learning.exporting import export
from socratic_acp.agent.learning.returning import where
from socratic_acp.agent.models import at_cap, main_model
from socratic_acp.agent.options import NO_MODEL
from socratic_acp.agent.reading.books import choose_book, describe, shelve
from socratic_acp.agent.reading.own_running import manage, report_broken, run_own
from socratic_acp.agent.reading.saving import save
from socratic_acp.agent.reading.taking_up import take_up
from socratic_acp.agent.reading.tutor import tutor
from socratic_acp.agent.setting_up import set_up
from socratic_acp.agent.turn import Turn
from socratic_acp.agent.working import clarifying
from socratic_acp.agent.working.acting import challenge
from socratic_acp.agent.working.publishing import publish
from socratic_acp.agent.working.recall import recall
from socratic_acp.core.trouble import Trouble
from socratic_acp.model.dialects import dialect_of
from socratic_acp.store.ledger import midnight
from socratic_acp.teaching import ladder
from socratic_acp.teaching.ladder import Move
from socratic_acp.tools import undo


@dataclass(frozen=True)
class Command:
    run: Callable[[Turn], Awaitable[None]]
    needs_passage: bool = True
    takes_words: bool = False


async def _move(move: Move, turn: Turn) -> None:
    lesson = turn.state.lesson
    if lesson and move == "hint":
        await lessons.help_out(turn, lesson)
    elif lesson and move == "tell":
        lessons.leave(turn, lesson, told=True)
    elif move == "explain" and _would_learn(turn) and (model := await main_model(turn)):
        await lessons.begin(turn, model, turn.request.words)
    else:
        await tutor(turn, move, turn.request.words)


def _would_learn(turn: Turn) -> bool:
    busy = turn.state.ladder.open or turn.state.lesson
    return turn.option("learn") == "on" and not busy and bool(turn.passage or turn.request.words)


async def _skip(turn: Turn) -> None:
    if turn.state.lesson:
        lessons.leave(turn, turn.state.lesson)
    elif turn.state.intent and not turn.state.round:
        clarifying.drop(turn, turn.state.intent)
    elif turn.state.ladder.open or turn.state.round:
        turn.take(ladder.Step(ladder.skip(turn.state.ladder)))
        turn.tell("round.skipped" if turn.state.round else "ladder.skipped")
    else:
        raise Trouble("ladder.nothing_open")


async def _next(turn: Turn) -> None:
    offered, choice = turn.state.ladder.follow_ups, turn.request.words or "1"
    if not offered and not turn.request.words and not turn.state.ladder.open:
        await tutor(turn, "ask", "")
    elif not offered:
        raise Trouble("ladder.no_follow_ups")
    elif choice.isdecimal() and len(choice) == 1 and 1 <= int(choice) <= len(offered):
        turn.say(f"**{offered[int(choice) - 1]}**")
        await tutor(turn, "words", offered[int(choice) - 1])
    else:
        raise Trouble("ladder.no_such_follow_up", count=len(offered))


async def _step(direction: str, turn: Turn) -> None:
    focus = turn.state.note_in_focus
    if turn.request.words == "skip":
        turn.say(undo.pass_over(desk_of(turn), direction, focus))
    elif turn.request.words:
        raise Trouble("undo.one_at_a_time", command=direction)
    else:
        turn.say(await undo.step(desk_of(turn), direction, focus))


async def _compact(turn: Turn) -> None:
    before = turn.state.history.tokens
    if not turn.state.history.messages:
        raise Trouble("compact.nothing")
    window.compact(turn)
    turn.tell("compact.done", before=before, after=turn.state.history.tokens)


async def _usage(turn: Turn) -> None:
    ledger = turn.session.ledger
    periods = {
        "session": ledger.totals(session=turn.session.id),
        "today": ledger.totals(since=midnight()),
    }
    turn.say(usage.report(periods, turn.settings.config, turn.phrases))
    if outcomes := ledger.deep_outcomes(turn.session.id):
        turn.say(usage.deep_report(outcomes, turn.phrases))


async def _status(turn: Turn) -> None:
    say, endpoint, passage = turn.phrases, turn.settings.endpoint, turn.passage
    lines = [say("status.no_model")]
    if endpoint and turn.option("model") != NO_MODEL:
        url = endpoint.model.base_url or say("status.embedded")
        lines = [
            say("status.endpoint", url=url, dialect=dialect_of(endpoint.model)),
            say("status.model", model=turn.option("model"), thinking=turn.option("thinking")),
        ]
        if turn.session.window:
            lines.append(say("doctor.window", tokens=turn.session.window))
        if at_cap(turn, "conversation"):
            lines.append(say("model.capped"))
    lines.append(
        say("status.book", book=describe(turn, turn.book) if turn.book else say("book.none"))
    )
    if passage and passage.placed:
        lines.append(say("status.passage", name=passage.focus.name, lines=passage.lines))
    if question := turn.state.ladder.open:
        lines.append(say("status.question", question=question.text, rung=question.rung))
    lines.append(say("status.home", path=turn.session.services.database.home))
    turn.say("\n".join(f"- {line}" for line in lines))


async def _help(turn: Turn) -> None:
    say = turn.phrases
    turn.tell("help.opening")
    labels = {name: say(f"commands.{name}") for name in COMMANDS}
    labels |= {name: own.label for name, own in turn.session.own_commands.working.items()}
    turn.say("\n".join(f"- `/{name}` {label}" for name, label in labels.items()))


COMMANDS = {
    "ask": Command(partial(_move, "ask"), takes_words=True),
    "explain": Command(partial(_move, "explain"), takes_words=True),
    "examples": Command(partial(_move, "examples"), takes_words=True),
    "hint": Command(partial(_move, "hint")),
    "tell": Command(partial(_move, "tell")),
    "skip": Command(_skip, needs_passage=False),
    "next": Command(_next, takes_words=True),
    "deep": Command(take_up),
    "save": Command(save, takes_words=True),
    "undo": Command(partial(_step, "undo"), needs_passage=False),
    "redo": Command(partial(_step, "redo"), needs_passage=False),
    "book": Command(choose_book, takes_words=True),
    "shelf": Command(shelve, needs_passage=False, takes_words=True),
    "commands": Command(manage, needs_passage=False, takes_words=True),
    "learn": Command(lessons.learn, takes_words=True),
    "quiz": Command(rounds.begin_quiz, takes_words=True),
    "review": Command(rounds.begin_review, needs_passage=False, takes_words=True),
    "profile": Command(record.show_or_correct, needs_passage=False, takes_words=True),
    "where": Command(where, needs_passage=False, takes_words=True),
    "export": Command(export, needs_passage=False, takes_words=True),
    "recall": Command(recall, needs_passage=False, takes_words=True),
    "clarify": Command(clarifying.clarify, takes_words=True),
    "challenge": Command(challenge, takes_words=True),
    "publish": Command(publish, takes_words=True),
    "compact": Command(_compact, needs_passage=False),
    "usage": Command(_usage, needs_passage=False),
    "status": Command(_status),
    "setup": Command(set_up, needs_passage=False, takes_words=True),
    "help": Command(_help, needs_passage=False),
}


def command_of(turn: Turn) -> Command | None:
    name = turn.request.command
    if own := turn.session.own_commands.working.get(name or ""):
        return Command(partial(run_own, own))
    if name and name not in COMMANDS:
        report_broken(turn, again=True)
        raise Trouble("help.unknown", name=name)
    return COMMANDS.get(name or "")

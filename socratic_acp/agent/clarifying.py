"""The intent gate's dialogue: a few questions, then a spec. `desks.py` keeps the gate shut."""

import os
import re
from dataclasses import replace
from itertools import count, zip_longest

from socratic_acp.agent.desks import desk_of, is_spec
from socratic_acp.agent.models import main_model
from socratic_acp.agent.speaking import reply_to
from socratic_acp.agent.turn import Turn
from socratic_acp.agent.tutor import tutor
from socratic_acp.agent.working import work
from socratic_acp.core.intent import Intent
from socratic_acp.core.journal import Chosen
from socratic_acp.core.text import clip
from socratic_acp.core.trouble import Trouble
from socratic_acp.notes.inert import defuse
from socratic_acp.notes.note import Absent
from socratic_acp.prompts import prompt
from socratic_acp.teaching import intent_gate, margin
from socratic_acp.teaching.gestures import wants_to_leave
from socratic_acp.teaching.ladder import question_in
from socratic_acp.teaching.reply import OneQuestion, Pipeline
from socratic_acp.tools.commit import propose_whole
from socratic_acp.tools.desk import Card

_HEADINGS = ("goal", "non_goals", "criteria", "trade_offs", "open_questions")
_NOT_THE_NAME = re.compile(
    r"^.*?(?:\b(?:an?|the) |(?:实现|开发|搭建?|构建|[做搞写弄整])(?:一?[个套款])?)|[,.;，。；].*",
    re.I | re.S,
)


def is_gated(turn: Turn) -> bool:
    """In a tutor's turn, words that answer a question or concern the passage are never a job."""
    words, gate = turn.request.words, turn.settings.config.intent
    if turn.mode == "tutor":
        if turn.state.ladder.open and not re.match(r"(?i)\W*(build me|please|帮我|给我|请)", words):
            return False
        if turn.passage and intent_gate.is_about_the_passage(words):
            return False
    return turn.mode in ("tutor", "agent") and intent_gate.is_vague_build(words, gate)


async def clarify(turn: Turn) -> None:
    """/clarify: of the words given, or else of the reader's last request."""
    earlier = (words for words in reversed(turn.state.asked) if words)
    if not (request := turn.request.words or next(earlier, "")):
        raise Trouble("intent.what")
    await _go_on(turn, Intent(request[:4_000]))


async def begin(turn: Turn) -> None:
    intent = Intent(turn.request.words[:4_000])
    if intent_gate.says_just_do_it(intent.request, turn.settings.config.intent):
        turn.tell("intent.risk")
        await _open(turn, intent, turn.request.words)
    else:
        await _go_on(turn, intent)


async def hear(turn: Turn, intent: Intent, words: str) -> None:
    gate = turn.settings.config.intent
    is_question = words.rstrip().endswith(("?", "？")) and intent_gate.is_question(words)
    if intent_gate.says_just_do_it(words, gate):
        turn.tell("intent.risk")
        await _open(turn, intent, words)
    elif wants_to_leave(words):
        drop(turn, intent)
    elif re.search(r"\binstead\b|改[成做]|换成", words) and intent_gate.is_vague_build(words, gate):
        await _go_on(turn, Intent(words[:4_000]))
    elif intent_gate.states_criteria(words, gate) and not is_question:
        await _open(turn, intent, words)
    elif intent_gate.is_chore(words) or (intent.stage == "rejected" and is_question):
        turn.writes_allowed = intent_gate.is_chore(words)
        await _beside_the_gate(turn, words)
    elif is_question and intent.questions and (model := await main_model(turn)):
        turn.mode = "agent"
        await reply_to(turn, model, words, prompt("working.aside", question=intent.questions[-1]))
    else:
        await _go_on(turn, replace(intent, answers=(*intent.answers, words[:4_000])))


def drop(turn: Turn, intent: Intent) -> None:
    turn.session.record(replace(intent, stage="open"))
    turn.tell("intent.dropped")


async def _beside_the_gate(turn: Turn, words: str) -> None:
    await (work(turn, words) if turn.mode == "agent" else tutor(turn, "words", words))


async def _go_on(turn: Turn, intent: Intent) -> None:
    turn.mode = "agent"  # For its prompt and tools. What may be read stays as it was.
    turn.session.record(intent)
    if len(intent.answers) >= turn.settings.config.intent.questions:
        await _propose_spec(turn, intent)
        return
    number, say = len(intent.answers) + 1, turn.phrases
    question = ""
    if model := await main_model(turn):
        move = prompt(
            "working.clarify",
            request=clip(intent.request, 600),
            opening=prompt("working.acknowledge" if intent.answers else "working.restate"),
            aim=prompt(f"working.aim_{number}"),
        )
        reply = await reply_to(turn, model, turn.request.words, move, one_question=True)
        heard = Pipeline(OneQuestion()).whole(margin.split(reply.text)[0])
        question = question_in(heard) if turn.questions_put or re.search("[?？]", heard) else ""
    elif not intent.answers:
        turn.tell("intent.restate", request=clip(intent.request, 200))
    if any(_specs(turn)):
        await _after_the_spec(turn, intent, approved=True)
        return
    if not question:
        turn.say(question := say(f"intent.question_{number}"))
    turn.session.record(
        intent := replace(intent, questions=(*intent.questions[: number - 1], question))
    )
    if answer := turn.form_answer:
        turn.form_answer, turn.questions_put = None, 0
        await hear(turn, intent, answer)
    elif number == 1:
        turn.tell("intent.how", count=turn.settings.config.intent.questions)


async def _propose_spec(turn: Turn, intent: Intent) -> None:
    say, name = turn.phrases, _spec_name(turn, intent)
    if model := await main_model(turn):
        move = prompt(
            "working.spec",
            path=name,
            request=clip(intent.request, 600),
            headings="; ".join(say(f"intent.{heading}") for heading in _HEADINGS),
            answers=_exchanges(intent),
        )
        await reply_to(turn, model, turn.request.words, move)
    if not _specs(turn):
        path = turn.session.workspace.resolve(name)
        desk = desk_of(turn)
        if not is_spec(turn, path):
            raise Trouble("own.leads_outside")
        with Card(turn.editor, "edit", say("action.create", name=name)) as card:
            await propose_whole(desk, card, Absent(path), defuse(_plain_spec(turn, intent)))
    await _after_the_spec(turn, intent, approved=any(_specs(turn)))


def _specs(turn: Turn) -> list[bool]:
    """For each spec put to the reader in this turn, whether it was written."""
    edits = (action for action in turn.editor.finished if action.diff)
    return [edit.status == "completed" for edit in edits if edit.path and is_spec(turn, edit.path)]


async def _after_the_spec(turn: Turn, intent: Intent, approved: bool) -> None:
    turn.session.record(replace(intent, stage="open" if approved else "rejected"))
    if not approved:
        turn.tell("intent.rejected")
    elif await _is_or_becomes_the_agent(turn):
        turn.tell("intent.agreed")


async def _open(turn: Turn, intent: Intent, words: str) -> None:
    turn.session.record(replace(intent, stage="open"))
    if await _is_or_becomes_the_agent(turn):
        move = prompt(
            "working.go_ahead", request=clip(intent.request, 600), answers=_exchanges(intent)
        )
        await work(turn, words, move)


async def _is_or_becomes_the_agent(turn: Turn) -> bool:
    if turn.option("mode") == "agent":
        return True
    say = turn.phrases
    with Card(turn.editor, "other", say("intent.switch")) as card:
        agreed = await turn.editor.approve(
            card.action, say("intent.switch_yes"), say("intent.switch_no")
        )
        card.update(status="completed" if agreed else "failed")
    if agreed:
        turn.session.record(Chosen("mode", "agent"))
    else:
        turn.tell("intent.stayed")
    return agreed


def _exchanges(intent: Intent) -> str:
    return "\n".join(
        prompt("working.exchange", question=question, answer=answer)
        for question, answer in zip_longest(
            intent.questions[: len(intent.answers)], intent.answers, fillvalue="…"
        )
    )


def _spec_name(turn: Turn, intent: Intent) -> str:
    words = re.findall(r"[^\W_]+", _NOT_THE_NAME.sub("", intent.request).lower())
    stem = "-".join(words[:5])[:40] or "spec"
    names = (f"specs/{stem}{f'-{n}' * (n > 1)}.intent.md" for n in count(1))
    return next(name for name in names if not os.path.lexists(turn.session.workspace.resolve(name)))


def _plain_spec(turn: Turn, intent: Intent) -> str:
    """With no draft from a model: the reader's own answers, each under its heading."""
    say, answers = turn.phrases, [f"- {' '.join(answer.split())}" for answer in intent.answers]
    bodies = {
        "goal": [intent.request],
        "criteria": answers[:2],
        "trade_offs": answers[2:3],
        "open_questions": answers[3:],
    }
    sections = (
        f"## {say(f'intent.{heading}')}\n\n"
        + "\n".join(bodies.get(heading) or [say("intent.unsaid")])
        for heading in _HEADINGS
    )
    return "\n\n".join([f"# {clip(intent.request, 60)}", *sections]) + "\n"

"""One answer from the model, in the turn's mode."""

from collections.abc import Sequence
from functools import partial

from socratic_acp.agent.context.briefing import compose
from socratic_acp.agent.desks import desk_of
from socratic_acp.agent.loop import converse
from socratic_acp.agent.models import fast_model
from socratic_acp.agent.modes import MODES, TEACHING_TOOLS, Tools
from socratic_acp.agent.speaker import Script, Speaker
from socratic_acp.agent.turn import Turn
from socratic_acp.agent.window import Window
from socratic_acp.core.chat import Model, Reply
from socratic_acp.core.places import Seen
from socratic_acp.teaching import margin
from socratic_acp.teaching.reply import OneQuestion, Pipeline, Stage, defusing
from socratic_acp.tools.dispatch import Dispatcher
from socratic_acp.tools.mcp_servers import tools_in


async def reply_to(
    turn: Turn,
    model: Model,
    words: str,
    move: str,
    *,
    seen: Sequence[Seen] = (),
    one_question: bool = False,
) -> Reply:
    """`seen` is what the move itself shows of the notes."""
    speaker = await speaker_for(
        turn, model, words, move, heard=True, seen=seen, one_question=one_question
    )
    if fast := await fast_model(turn):
        speaker.start_with(await Window.of(turn, fast, speaker.script.system, speaker.script.tools))
    return await converse(speaker, Dispatcher(desk_of(turn), tools_of(turn)))


def tools_of(turn: Turn) -> Tools:
    mode = MODES[turn.mode]
    learning = mode.can_teach and (turn.is_teaching or turn.option("learn") == "on")
    teaching = [tool for tool in TEACHING_TOOLS if learning and tool not in mode.tools]
    outside = tools_in(turn.session.mcp_servers) if turn.mode == "agent" else ()
    return [*mode.tools, *teaching, *outside]


async def speaker_for(
    turn: Turn,
    model: Model,
    words: str,
    move: str,
    *,
    heard: bool,
    seen: Sequence[Seen] = (),
    one_question: bool = False,
) -> Speaker:
    """Every request in a mode opens the same way, so that all share the provider's cache."""

    def pipeline() -> Pipeline:
        cuts: list[Stage] = [margin.MarginCut(), *([OneQuestion()] if one_question else ())]
        return Pipeline(*cuts, turn.typesetter().checking(), defusing())

    tools = tools_of(turn)
    script = Script(
        system=MODES[turn.mode].system(turn.editor.flavour),
        tools=[tool.schema for tool in tools],
        writing_tools=frozenset(tool.name for tool in tools if tool.kind in ("edit", "execute")),
        compose=partial(compose, turn, words, move, seen),
        pipeline=pipeline if heard else None,
    )
    return Speaker(turn, script, await Window.of(turn, model, script.system, script.tools))

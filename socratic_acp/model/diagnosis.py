"""Finding out what an endpoint dislikes, by leaving things out in turn."""

from collections.abc import Iterator

from socratic_acp.core.chat import Json
from socratic_acp.model.encoding import without
from socratic_acp.model.faults import ModelFault
from socratic_acp.model.remote import RemoteModel

_ESSENTIAL = {"model", "messages", "stream"}
_STANDARD_IN_A_MESSAGE = {"role", "content", "tool_calls", "tool_call_id"}


async def culprits(model: RemoteModel, body: Json) -> list[str]:
    """The fields to leave out for the request to be taken. Empty if that is not the trouble."""
    suspects = list(_suspects(body))
    for suspect in suspects:
        if await _accepts(model, without(body, {suspect})):
            return [suspect]
    if len(suspects) < 2 or not await _accepts(model, without(body, set(suspects))):
        return []
    # Several are at fault: each is one whose return alone brings the refusal back.
    return [s for s in suspects if not await _accepts(model, without(body, set(suspects) - {s}))]


def _suspects(body: Json) -> Iterator[str]:
    yield from (field for field in body if field not in _ESSENTIAL)
    yield from sorted(
        {key for message in body["messages"] for key in message} - _STANDARD_IN_A_MESSAGE
    )


async def _accepts(model: RemoteModel, body: Json) -> bool:
    try:
        await model.send(body, lambda _: None)
    except ModelFault:
        return False
    return True

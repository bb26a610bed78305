"""Blocking work, kept off the event loop."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from anyio import to_thread

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


async def abandonable(work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """For work that is harmless to leave running: a cancel does not wait for it."""
    return await to_thread.run_sync(work, *arguments, abandon_on_cancel=True)

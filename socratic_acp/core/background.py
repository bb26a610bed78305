"""Work that nobody awaits."""

import logging
from collections.abc import Awaitable, Callable


async def logging_failure(work: Callable[[], Awaitable[None]]) -> None:
    """A failure would otherwise end every session in the process."""
    try:
        await work()
    except Exception:
        logging.exception("a background task failed")

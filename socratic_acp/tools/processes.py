"""A child process, with a time limit and bounded output. Nothing of it is left behind."""

import subprocess
import sys
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

import anyio
from anyio.abc import Process

_KEPT_BYTES = 200_000
_LINGER_SECONDS = 0.2


class Ended(NamedTuple):
    status: int | None
    """None if it ran out of time."""
    output: str
    """With its errors. Of a long one, the opening and the end."""


async def run_to_end(
    command: str | Sequence[str], cwd: Path, seconds: float, env: Mapping[str, str] | None = None
) -> Ended:
    """A string goes to the shell."""
    head, tail, status = bytearray(), bytearray(), None
    process = await anyio.open_process(
        command,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.STDOUT,
        cwd=cwd,
        env=env,
        start_new_session=True,
    )

    async def collect() -> None:
        assert process.stdout
        async for data in process.stdout:
            (head if len(head) < _KEPT_BYTES else tail).extend(data)
            del tail[:-_KEPT_BYTES]

    async with _reaped(process):
        with anyio.move_on_after(seconds):
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(collect)
                status = await _exit_of(process)
                # Something that it left in the background may hold its output open.
                tasks.cancel_scope.deadline = anyio.current_time() + _LINGER_SECONDS
    return Ended(status, (head + tail).decode(errors="replace"))


async def _exit_of(process: Process) -> int:
    """`wait` would also wait for its pipes to close."""
    while process.returncode is None:
        with anyio.move_on_after(0.05):
            await process.wait()
    return process.returncode


@asynccontextmanager
async def _reaped(process: Process) -> AsyncIterator[None]:
    """Its whole group ends with the block."""
    try:
        with nullcontext() if sys.platform == "win32" else _reaper(process.pid):
            yield
    finally:
        with anyio.move_on_after(_LINGER_SECONDS, shield=True):
            if sys.platform == "win32" and process.returncode is None:
                command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                await anyio.run_process(command, stdin=subprocess.DEVNULL, check=False)
            await process.aclose()


def _reaper(group: int) -> "subprocess.Popen[bytes]":
    """Kills the group when its input closes, as that also does if we are killed."""
    command = ["/bin/sh", "-c", f"read _; kill -s KILL -- -{group}"]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
    )

"""A child process, with a time limit and bounded output. Nothing of it is left behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import anyio
from anyio.abc import Process

_KEPT_BYTES = 200_000
_LINGER_SECONDS = 0.2
_CLEANUP_SECONDS = 5
_ON_WINDOWS = sys.platform == "win32"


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
        command if _ON_WINDOWS else _tethered(command),
        stdin=subprocess.DEVNULL if _ON_WINDOWS else subprocess.PIPE,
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

    try:
        with anyio.move_on_after(seconds):
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(collect)
                status = await _exit_of(process)
                # Something that it left in the background may hold its output open.
                tasks.cancel_scope.deadline = anyio.current_time() + _LINGER_SECONDS
    finally:
        with anyio.move_on_after(_CLEANUP_SECONDS, shield=True):
            await _kill_group(process)
        with anyio.move_on_after(_LINGER_SECONDS, shield=True):
            await process.aclose()
    return Ended(status, (head + tail).decode(errors="replace"))


async def _exit_of(process: Process) -> int:
    """`wait` would also wait for its pipes to close."""
    while process.returncode is None:
        with anyio.move_on_after(0.05):
            await process.wait()
    return process.returncode


def _tethered(command: str | Sequence[str]) -> list[str]:
    """Beside it, a watcher kills the group when our pipe closes, as it does if we are killed."""
    watcher = "{ read _ <&3; kill -s KILL 0; } >/dev/null 2>&1"
    script = f'exec 3<&0; ({watcher} &); exec "$@" </dev/null 3<&-'
    words = ["/bin/sh", "-c", command] if isinstance(command, str) else command
    return ["/bin/sh", "-c", script, "sh", *words]


async def _kill_group(leader: Process) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader.pid, signal.SIGKILL)
    elif leader.returncode is None:
        command = ["taskkill", "/F", "/T", "/PID", str(leader.pid)]
        await anyio.run_process(command, stdin=subprocess.DEVNULL, check=False)

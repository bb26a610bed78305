"""Replacing a file whole or not at all. These calls block."""

import glob
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

_DRAFT_SECONDS = 600


def replace_whole(
    path: Path, data: bytes, *, private: bool = False, last_check: Callable[[], None] = lambda: None
) -> None:
    """`last_check` may raise, to leave the file as it is."""
    _sweep_drafts(path)
    draft = path.with_name(f".{path.name[:60]}.{time.time_ns()}.tmp")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if not private and path.exists():
                _copy_metadata(path, draft)
            file.write(data)
            file.flush()
            os.utime(draft)
            os.fsync(file.fileno())
        last_check()
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_metadata(path: Path, draft: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, path.stat().st_uid, path.stat().st_gid)
    shutil.copystat(path, draft)


def _sweep_drafts(path: Path) -> None:
    """Those of a process that was killed while it wrote."""
    for draft in path.parent.glob(f".{glob.escape(path.name[:60])}.[0-9]*.tmp"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()

"""The search indexes of one process."""

import time
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import SimpleNamespace

from anyio import from_thread, to_thread

from socratic_acp.notes.book import Book
from socratic_acp.notes.index import Hit, Index

_REST_SECONDS = 0.04
_resting = SimpleNamespace(until=0.0)


@lru_cache(maxsize=16)
def index_of(home: Path, source: Book | Path) -> Index:
    if isinstance(source, Path):
        return Index(home, source)
    chapters = {str(chapter.path) for chapter in source.chapters}
    return Index(home, source.root, chapters if source.is_folder else None)


def give_way() -> None:
    """A turn has begun. Indexing rests for as long as it takes to reach the model."""
    _resting.until = time.monotonic() + _REST_SECONDS


def _checkpoint() -> None:
    from_thread.check_cancelled()
    if (left := _resting.until - time.monotonic()) > 0:
        time.sleep(left)


async def refresh(index: Index) -> None:
    await to_thread.run_sync(index.refresh, _checkpoint, abandon_on_cancel=True)


async def search(index: Index, words: str, limit: int, wanted: Callable[[Hit], bool]) -> list[Hit]:
    await refresh(index)
    return await to_thread.run_sync(index.search, words, limit, wanted, abandon_on_cancel=True)

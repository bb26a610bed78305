"""The search indexes of one process."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from anyio import from_thread, to_thread

from socratic_acp.notes.book import Book
from socratic_acp.notes.index import Hit, Index


@lru_cache(maxsize=16)
def index_of(home: Path, source: Book | Path) -> Index:
    if isinstance(source, Path):
        return Index(home, source)
    chapters = {str(chapter.path) for chapter in source.chapters}
    return Index(home, source.root, chapters if source.is_folder else None)


async def refresh(index: Index) -> None:
    await to_thread.run_sync(index.refresh, from_thread.check_cancelled, abandon_on_cancel=True)


async def search(index: Index, words: str, limit: int, wanted: Callable[[Hit], bool]) -> list[Hit]:
    await refresh(index)
    return await to_thread.run_sync(index.search, words, limit, wanted, abandon_on_cancel=True)

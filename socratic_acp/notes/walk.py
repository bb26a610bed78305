"""The files under a folder that are ours to look at. These calls block."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from socratic_acp.core.trouble import Trouble

NOTE_SUFFIXES = (".md", ".markdown")
MAX_NOTES = 200_000

_Verdict = Callable[[str], bool | None]
"""Whether one `.gitignore` ignores a path. None if it does not mention it."""


def is_note(path: Path) -> bool:
    return path.suffix.lower() in NOTE_SUFFIXES


def notes_under(folder: Path) -> Iterator[Path]:
    return (Path(entry.path) for entry in note_entries(folder))


def note_entries(folder: Path) -> Iterator[os.DirEntry[str]]:
    notes = (entry for entry in files_under(folder) if entry.name.lower().endswith(NOTE_SUFFIXES))
    yield from islice(notes, MAX_NOTES)
    if next(notes, None):
        raise Trouble("book.too_many", name=folder.name, limit=MAX_NOTES)


def files_under(folder: Path) -> Iterator[os.DirEntry[str]]:
    """Less what is hidden, what `.gitignore` names, and links, which could lead anywhere."""
    pending = [(str(folder), _rules_above(folder))]
    while pending:
        path, rules = pending.pop()
        with suppress(OSError), os.scandir(path) as scan:
            entries = list(scan)
            if any(entry.name == ".gitignore" for entry in entries):
                rules = (_rules_of(Path(path)), *rules)
            for entry in entries:
                if entry.name.startswith(".") or entry.is_symlink():
                    continue
                if entry.is_dir():
                    if entry.name != "node_modules" and not _ignored(entry.path + os.sep, rules):
                        pending.append((entry.path, rules))
                elif not (rules and _ignored(entry.path, rules)):
                    yield entry


def is_among_notes(folder: Path, path: Path) -> bool:
    """Whether `notes_under` would list it."""
    if not (path.is_relative_to(folder) and is_note(path)):
        return False
    rules = _rules_above(folder)
    for name in path.relative_to(folder).parts:
        rules, folder = (_rules_of(folder), *rules), folder / name
        spelled = str(path) if folder == path else f"{folder}{os.sep}"
        if name.startswith(".") or _ignored(spelled, rules):
            return False
    return True


def _ignored(path: str, rules: tuple[_Verdict, ...]) -> bool:
    """The nearest file that mentions the path decides."""
    return next((verdict for rule in rules if (verdict := rule(path)) is not None), False)


def _rules_above(folder: Path) -> tuple[_Verdict, ...]:
    """Up to the top of its repository or vault. The folder itself is never ignored."""
    rules = []
    for inner in (folder, *folder.parents):
        if (inner / ".git").exists() or (inner / ".obsidian").exists():
            break
        rules.append(_rules_of(inner.parent))
    return tuple(rule for rule in rules if not rule(str(folder) + os.sep))


def _rules_of(folder: Path) -> _Verdict:
    try:
        return _compiled(str(folder), (folder / ".gitignore").read_text("utf-8-sig", "replace"))
    except OSError:
        return lambda _: None


@lru_cache(maxsize=256)
def _compiled(folder: str, text: str) -> _Verdict:
    from pathspec import GitIgnoreSpec  # Most vaults have no use for it.

    def valid(line: str) -> bool:
        with suppress(ValueError):
            return bool(GitIgnoreSpec.from_lines([line]))
        return False

    spec = GitIgnoreSpec.from_lines(filter(valid, text.splitlines()))
    start = len(folder.rstrip(os.sep)) + 1
    return lambda path: spec.check_file(path[start:]).include

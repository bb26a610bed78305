"""Leaving no trace of a workspace, except the tokens that it spent."""

from pathlib import Path

from socratic_acp.store.database import Database
from socratic_acp.store.sessions import workspace_key


def forget(database: Database, workspace: Path, since: float) -> None:
    """Older evidence stays: it was taken over from a folder that this one resembled."""
    key = workspace_key(workspace)
    with database.durably():
        for table in ("sessions", "edits", "visits", "helps"):
            database.run(f"DELETE FROM {table} WHERE workspace = ?", (key,))
        database.run("DELETE FROM evidence WHERE workspace = ? AND at >= ?", (key, since))
        database.run("DELETE FROM facts WHERE scope = ?", (key,))
        database.run("DELETE FROM tutor_text WHERE instr(path, ?) = 1", (str(workspace),))
    database.settle()
